//! A unit's tasks, on boards whose answers are plain to see.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evaluator::Evaluator;
use super::task::TaskKind;
use super::*;
use crate::connect6::cell::Cell;
use crate::link::bench::{Bench, on_bench, pulse};

fn cell(row: u64, column: u64) -> Cell {
    (row << 5 | column).into()
}

/// Puts these stones of ours on the board of `lane`, and gives it a task.
fn begin(unit: &mut Bench<Unit>, lane: u64, stones: &[(u64, u64)], job: Task) {
    for &(row, column) in stones {
        let point = cell(row, column);
        unit.tasks.stone.next =
            StoneWrite { valid: true, lane: lane.into(), point, us: true, them: false };
        unit.tick();
    }
    unit.tasks.stone.next = StoneWrite::default();
    (unit.lane.next, unit.tasks.job.next) = (lane.into(), job);
    pulse!(unit.tasks.issue);
}

fn finding(unit: &mut Bench<Unit>, lane: u64) -> Finding {
    unit.lane.next = lane.into();
    unit.run(3);
    for _ in 0..2000 {
        if unit.tasks.finding.val().done {
            return unit.tasks.finding.val();
        }
        unit.tick();
    }
    panic!("the task does not end");
}

#[test]
fn four_lanes_do_four_kinds_of_task_at_once() {
    // An unoptimised build copies a unit more often than a test's usual stack allows.
    let thread = std::thread::Builder::new().stack_size(32 << 20);
    thread.name("four_lanes".into()).spawn(run_four_lanes).unwrap().join().unwrap();
}

fn run_four_lanes() {
    let weights = Weights { network: None, ..Weights::default() };
    let mut unit = on_bench!(Unit::new(&Profile::FULL, &weights));
    let task = |kind, them| Task { kind, them, ..weights.tree.efforts[0].into() };
    let four = [(3, 0), (3, 1), (3, 2), (3, 3)];
    begin(&mut unit, 0, &four, task(TaskKind::Solve, false));
    begin(&mut unit, 2, &four, task(TaskKind::Rank, true));
    begin(
        &mut unit,
        5,
        &[(9, 9), (9, 10), (9, 11), (10, 9), (11, 9)],
        task(TaskKind::Prove, false),
    );
    begin(&mut unit, 13, &[(9, 9)], task(TaskKind::Assess, false));

    let six = finding(&mut unit, 0);
    assert_eq!(
        (six.found, six.turns, six.first, six.second),
        (true, 1.into(), cell(3, 4), cell(3, 5))
    );
    let block = finding(&mut unit, 2);
    assert_eq!((block.found, block.forced, block.first), (true, true, cell(3, 4)));
    let attack = finding(&mut unit, 5);
    assert_eq!((attack.found, attack.turns), (true, 2.into()));
    let quiet = finding(&mut unit, 13);
    assert!(!quiet.found && !quiet.forced && quiet.odds > 128);
    assert_eq!(quiet.scans, 1 + weights.value.channels.len() as u64);
}

/// The odds of many values, each checked against plain arithmetic. Four lanes take turns.
fn evaluated(gains: [i8; 4]) -> Vec<u32> {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut weights = Weights::default().value;
    weights.channels.truncate(3);
    weights.channels.iter_mut().for_each(|channel| channel.links = random.random());
    weights.gains = std::array::from_fn(|feature| gains[feature % 4]);
    let expected = |values: [i32; 3], tension: usize| {
        let share = |feature: usize| {
            let inputs = values.iter().zip(&weights.channels);
            let sum: i32 =
                inputs.map(|(x, row)| x.min(&8191) * i32::from(row.links[feature])).sum();
            let sum = (sum >> 6) + i32::from(weights.biases[tension][feature]);
            sum.clamp(0, 8191) * i32::from(weights.gains[feature])
        };
        (((0..16).map(share).sum::<i32>() >> 10) + i32::from(weights.bias) + 128).clamp(0, 255)
    };

    let mut evaluator = on_bench!(Evaluator::new(&weights, 16));
    let mut seen = Vec::new();
    for most in [100, 1000, 9000, 80_000] {
        let values: [[i32; 3]; 4] =
            [(); 4].map(|()| [(); 3].map(|()| random.random_range(0..most)));
        for (channel, lane) in (0..3).flat_map(|channel| (0..4).map(move |lane| (channel, lane))) {
            while !evaluator.port.ready.val() {
                evaluator.tick();
            }
            (evaluator.port.lane.next, evaluator.port.channel.next) =
                ((4 * lane).to_bits(), channel.to_bits());
            evaluator.port.value.next = (values[lane][channel] as u32).to_bits();
            evaluator.port.scans.next = (1 + channel + (2 << (2 * lane))).to_bits();
            pulse!(evaluator.port.start);
            if channel == 2 {
                let odds = evaluator
                    .watch(30, |it| it.port.done.val().then(|| it.port.odds.val().to_u32()));
                assert_eq!(odds, [expected(values[lane], 1 + 2 * lane) as u32]);
                seen.extend(odds);
            }
        }
    }
    seen
}

#[test]
fn the_evaluator_keeps_lanes_apart_and_stops_at_its_limits() {
    assert!(evaluated([13, -17, 9, -11]).contains(&0));
    assert!(evaluated([-13, 17, -9, 11]).contains(&255));
}
