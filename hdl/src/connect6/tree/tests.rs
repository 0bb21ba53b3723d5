//! The tree's blocks, and the whole tree fed with made-up findings.

use super::memory::{Node, Update};
use super::walker::minimax::Minimax;
use super::*;
use crate::connect6::Weights;
use crate::connect6::network::shape::{PAGE, Shape};
use crate::connect6::network::{NetworkWeights, Tables};
use crate::connect6::tables::{self};
use crate::connect6::unit::task::{CANDIDATE_BITS, Finding, Task, TaskKind};
use crate::link::bench::{Bench, on_bench, pulse};
use crate::search::averager::Averager;
use crate::search::puct::Puct;
use crate::search::tables::{log, puct_bonus};

#[test]
fn the_averager_steps_by_the_difference_over_the_visits() {
    let mut averager = on_bench!(Averager::new(0));
    for (mean, result, visits, moved) in [
        (4096, 8000, 1, 8000),
        (4096, 100, 3, 2098),
        (1000, 1006, 4, 1002),
        (8000, 320, 60_000, 7970),
    ] {
        averager.mean.next = mean.into();
        averager.result.next = result.into();
        averager.visits.next = visits.into();
        averager.run(3);
        assert_eq!(averager.moved.val(), moved);
    }
}

#[test]
fn inertia_shortens_every_step_but_the_first() {
    let mut averager = on_bench!(Averager::new(2));
    for (visits, moved) in [(1u16, 5024), (2, 4128), (8, 4032), (64, 4004), (60_000, 4004)] {
        averager.mean.next = 4000.into();
        averager.result.next = 5024.into();
        averager.visits.next = visits.to_bits();
        averager.run(3);
        assert_eq!(averager.moved.val(), moved);
    }
}

#[test]
fn a_mean_is_pulled_an_eighth_of_the_way_to_the_best_child_that_is_not_decided() {
    let mut minimax = on_bench!(Minimax::default());
    for (parent, children, pulled) in [
        (4000u16, [(4800u16, true), (3000, true), (8000, false)], 4100u16),
        (4000, [(100, true), (8000, false), (3195, true)], 3899),
        (4000, [(100, false), (8000, false), (3200, false)], 4000),
        (4000, [(4004, true); 3], 4001),
        (4000, [(3996, true); 3], 4000),
        (0, [(8191, true); 3], 1024),
        (8191, [(0, true); 3], 7167),
    ] {
        pulse!(minimax.restart);
        minimax.parent.next = parent.to_bits();
        for (mean, contends) in children {
            (minimax.mean.next, minimax.contends.next) = (mean.to_bits(), contends);
            minimax.tick();
        }
        minimax.contends.next = false;
        minimax.run(3);
        assert_eq!(minimax.pulled.val(), u64::from(pulled));
        let best = children.iter().filter(|(_, contends)| *contends).map(|&(mean, _)| mean).max();
        assert_eq!(tables::pulled(parent, best.unwrap_or(parent)), pulled);
    }
}

#[test]
fn a_score_is_the_mean_and_the_tables_bonus() {
    let mut puct = on_bench!(Puct::new(70));
    for (parent, visits, surprisal) in
        [(1u16, 0u16, 0u8), (900, 17, 3), (65_535, 65_535, 15), (65_535, 0, 0)]
    {
        puct.parent_visits.next = parent.to_bits();
        puct.visits.next = visits.to_bits();
        puct.surprisal.next = surprisal.to_bits();
        puct.mean.next = 3000.into();
        puct.run(5);
        let bonus = puct_bonus(70, log(parent), surprisal, log(visits.saturating_add(1)));
        assert_eq!(puct.score.val(), 3000 + u64::from(bonus));
    }
}

#[test]
fn the_memory_keeps_its_banks_apart() {
    let mut memory = on_bench!(NodeMemory::new(6 * 2048));
    let addresses = [5, 2048 + 5, 5 * 2048 + 5];
    for address in addresses {
        let node = Node { sibling: address.into(), ..Node::default() };
        memory.write.next = Update { valid: true, address: address.into(), node };
        memory.tick();
    }
    memory.write.next = Update::default();
    let read = addresses.map(|address| {
        memory.read.next = Access { valid: true, address: address.into() };
        memory.run(3);
        memory.arrival.node.val().sibling.to_u64()
    });
    assert_eq!(read, addresses);
}

/// Hands the tree a lane's finding, if it has one, and returns the lane's next task.
fn walk(tree: &mut Bench<Tree>, finding: Option<Finding>) -> Option<Task> {
    tree.walk.resume.next = finding.is_some();
    tree.tasks.finding.next = finding.unwrap_or_default();
    tree.run(2);
    tree.walk.start.next = true;
    tree.tick();
    tree.walk.start.next = false;
    for _ in 0..1000 {
        if tree.walk.done.val() {
            let job = tree.tasks.issue.val().then(|| tree.tasks.job.val());
            tree.tick();
            return job;
        }
        tree.tick();
    }
    panic!("the walk does not end");
}

#[test]
fn a_turn_whose_only_defences_fail_is_a_proven_loss() {
    let mut profile = Profile::SMALL;
    profile.nodes = 256;
    let mut tree = on_bench!(Tree::new(&profile, &Weights::default()));
    tree.max_depth.next = 60.into();
    for _ in 0..3 {
        pulse!(tree.clear);
    }
    let block = |point: u64| Finding {
        found: true,
        forced: true,
        first: point.into(),
        ..Finding::default()
    };
    let refutation = Finding { found: true, turns: 3.into(), ..Finding::default() };
    let asked =
        |job: Option<Task>| job.map(|job| (job.kind, job.them, job.second, job.rank.to_u64()));

    assert_eq!(asked(walk(&mut tree, None)), Some((TaskKind::Rank, false, false, 0)));
    assert_eq!(asked(walk(&mut tree, Some(block(7)))), Some((TaskKind::Rank, false, true, 0)));
    assert_eq!(asked(walk(&mut tree, Some(block(9)))), Some((TaskKind::Assess, true, false, 0)));
    let mut job = walk(&mut tree, Some(refutation));
    assert!(tree.walk.answerable.val() && !tree.walk.decided.val());
    // Neither stone has another candidate.
    for _ in 0..2 {
        assert_eq!(job.map(|job| (job.kind, job.rank.to_u64())), Some((TaskKind::Rank, 1)));
        job = walk(&mut tree, Some(Finding::default()));
    }
    assert!(job.is_none() && tree.walk.decided.val());

    tree.upkeep.halt.next = true;
    tree.run(2);
    tree.upkeep.choose.next = true;
    tree.tick();
    tree.upkeep.choose.next = false;
    assert_eq!(tree.count(60, |tree| tree.upkeep.chosen.val()), 1);
    let Conclusion { first, second, lost, distance, .. } = tree.upkeep.conclusion.val();
    assert_eq!((first, second, lost, distance), (7.into(), 9.into(), true, 3.into()));
}

#[test]
fn a_candidate_on_a_cached_page_needs_no_task() {
    let (mut profile, mut weights) = (Profile::FULL, Weights::default());
    profile.nodes = 256;
    weights.network = Some(NetworkWeights::nearest(&Tables::zeros(Shape::USUAL)));
    let mut tree = on_bench!(Tree::new(&profile, &weights));
    tree.max_depth.next = 60.into();
    for _ in 0..3 {
        pulse!(tree.clear);
    }
    let asked = |job: Option<Task>| job.map(|job| (job.kind, job.second, job.rank.to_u64()));
    let refutation = Finding { found: true, turns: 3.into(), ..Finding::default() };
    let page_from = |cell: u128| {
        (0..PAGE)
            .map(|rank| (cell + rank as u128) << (rank * CANDIDATE_BITS))
            .sum::<u128>()
            .to_bits()
    };

    // Each stone of the first turn takes a pass. Their pages differ, so no turn is a transposition.
    let mut job = walk(&mut tree, None);
    for second in [false, true] {
        assert_eq!(asked(job), Some((TaskKind::Rank, second, 0)));
        tree.tasks.page.next = page_from(if second { 11 } else { 1 });
        job = walk(&mut tree, Some(Finding { has_page: true, ..Finding::default() }));
    }
    // The root's next seven first stones come from its page, so only second stones need a pass.
    let mut first_stones = 1;
    loop {
        assert_eq!(job.map(|job| job.kind), Some(TaskKind::Assess));
        job = walk(&mut tree, Some(refutation));
        if asked(job) == Some((TaskKind::Rank, true, 0)) {
            job = walk(&mut tree, Some(Finding { has_page: true, ..Finding::default() }));
            first_stones += 1;
        } else if job.is_some_and(|job| job.kind == TaskKind::Rank) {
            break;
        }
    }
    assert_eq!((first_stones, asked(job)), (8, Some((TaskKind::Rank, false, 8))));
}
