//! The order in which the lanes meet the tree. It is fixed by their scans and never by timing,
//! which is why the twin can follow the gateware with no notion of a clock.

use sixfold_hdl::connect6::sizes::{QUANTUM, ROOT_PASSES};
use sixfold_hdl::connect6::{Profile, Weights};

use super::chooser::{Conclusion, choose_turn};
use super::evaluator::Evaluator;
use super::grid::Grid;
use super::node::{Capacity, Tree};
use super::task::solve;
use super::threat::Win;
use super::walker::{Lane, Task, Walker};

/// A finished search.
pub(super) struct Searched {
    pub conclusion: Conclusion,
    pub scans: u32,
    pub hurried: bool,
    /// For training, which learns from more than the turn.
    pub tree: Tree,
}

/// The threat search at the root, which has the first lane until its passes are over.
struct Prover {
    pass: usize,
    task: Task<Option<Win>>,
}

impl Prover {
    fn start(pass: usize, grid: &Grid, weights: &Weights, budget: u32) -> Option<Prover> {
        let effort = ROOT_PASSES.get(pass)?.effort(budget);
        Some(Prover { pass, task: solve(&mut grid.clone(), weights, effort).into() })
    }
}

/// Counts up to a quantum of a task's scans. True if that finishes it.
fn charge<T>(task: &mut Task<T>, scans: &mut u32) -> bool {
    let counted = QUANTUM.min(task.scans);
    task.scans -= counted;
    *scans += counted;
    task.scans == 0
}

pub(super) fn search(
    grid: &Grid,
    weights: &Weights,
    profile: &Profile,
    seed: u16,
    budget: u32,
    hurry: &mut dyn FnMut() -> bool,
) -> Searched {
    let mut walker = Walker::new(grid, weights, Capacity::of(profile));
    let mut evaluator = Evaluator::new(profile, weights, seed);
    let mut lanes: Vec<Lane> = (0..profile.lanes).map(|_| Lane::new(grid)).collect();
    let mut prover = Prover::start(0, grid, weights, budget);
    let (mut scans, mut hurried, mut turn) = (0, false, 0);
    loop {
        hurried |= turn == 0 && hurry();
        if walker.answerable() && (hurried || scans >= budget)
            || walker.decided() && prover.is_none()
            || walker.draining() && !lanes.iter().any(Lane::is_exposed) && !walker.sweep()
        {
            let tree = walker.into_tree();
            return Searched { conclusion: choose_turn(&tree), scans, hurried, tree };
        }

        let lane = &mut lanes[turn];
        if let (0, Some(Prover { pass, task })) = (turn, &mut prover) {
            if charge(task, &mut scans) {
                if let Some(conclusion) = task.finding.map(Conclusion::from) {
                    return Searched { conclusion, scans, hurried, tree: walker.into_tree() };
                }
                prover = Prover::start(*pass + 1, grid, weights, budget);
            }
        } else if lane.task.as_mut().is_none_or(|task| charge(task, &mut scans)) {
            walker.serve(lane);
            lane.work(weights, &mut evaluator);
        }

        // The first pass runs alone, so that a quick win costs no tree.
        if hurried || prover.as_ref().is_none_or(|prover| prover.pass > 0) {
            turn = (turn + 1) % lanes.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sixfold_rules::Game;
    use sixfold_rules::connect6::Position;

    use super::*;
    use crate::connect6::node::ROOT;

    #[test]
    fn no_turn_is_in_the_tree_in_both_orders() {
        let game: Position = "j10 i9k9 j8j11".parse().unwrap();
        let grid = Grid::of(game.board(), game.to_move());
        for profile in [Profile::SMALL, Profile::FULL] {
            let tree = search(&grid, &Weights::default(), &profile, 0, 30_000, &mut || false).tree;
            let (mut starts, mut count) = (vec![ROOT], 0);
            while let Some(start) = starts.pop() {
                let mut turns = HashSet::new();
                for (middle, first) in tree.children(start) {
                    for (end, second) in tree.children(middle) {
                        let [one, other] = [first.cell.0, second.cell.0];
                        assert!(turns.insert((one.min(other), one.max(other))), "{profile:?}");
                        starts.push(end);
                    }
                }
                count += turns.len();
            }
            assert!(count > 100, "{profile:?} has only {count} turns");
        }
    }
}
