//! A unit's tasks, on boards whose answers are plain to see.

use super::task::Errand;
use super::*;
use crate::connect6::cell::Cell;
use crate::link::bench::{Bench, on_bench, pulse};

fn cell(row: u64, column: u64) -> Cell {
    (row << 5 | column).into()
}

/// Puts these stones of ours on the board of `slot`, and gives it a task.
fn begin(unit: &mut Bench<Unit>, slot: u64, stones: &[(u64, u64)], job: Task) {
    for &(row, column) in stones {
        let point = cell(row, column);
        unit.touch.next = Touch { valid: true, slot: slot.into(), point, us: true, them: false };
        unit.tick();
    }
    unit.touch.next = Touch::default();
    (unit.slot.next, unit.job.next) = (slot.into(), job);
    pulse!(unit.issue);
}

fn finding(unit: &mut Bench<Unit>, slot: u64) -> Finding {
    unit.slot.next = slot.into();
    unit.run(3);
    for _ in 0..2000 {
        if unit.finding.val().done {
            return unit.finding.val();
        }
        unit.tick();
    }
    panic!("the task does not end");
}

#[test]
fn four_lanes_do_four_errands_at_once() {
    let weights = Weights::default();
    let mut unit = on_bench!(Unit::new(&weights));
    let task = |errand, them| Task { errand, them, ..weights.tree.efforts[0].into() };
    let four = [(3, 0), (3, 1), (3, 2), (3, 3)];
    begin(&mut unit, 0, &four, task(Errand::Solve, false));
    begin(&mut unit, 2, &four, task(Errand::Rank, true));
    begin(&mut unit, 5, &[(9, 9), (9, 10), (9, 11), (10, 9), (11, 9)], task(Errand::Prove, false));
    begin(&mut unit, 7, &[(9, 9)], task(Errand::Assess, false));

    let six = finding(&mut unit, 0);
    assert_eq!(
        (six.found, six.turns, six.first, six.second),
        (true, 1.into(), cell(3, 4), cell(3, 5))
    );
    let block = finding(&mut unit, 2);
    assert_eq!((block.found, block.forced, block.first), (true, true, cell(3, 4)));
    let attack = finding(&mut unit, 5);
    assert_eq!((attack.found, attack.turns), (true, 2.into()));
    let quiet = finding(&mut unit, 7);
    assert!(!quiet.found && !quiet.forced && quiet.odds > 128);
    assert_eq!(quiet.scans, 1 + weights.value.channels.len() as u64);
}
