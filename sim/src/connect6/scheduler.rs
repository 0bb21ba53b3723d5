//! The order in which the lanes meet the tree. It is fixed by their scans and never by timing,
//! which is why the twin can follow the gateware with no notion of a clock.

use sixfold_hdl::connect6::sizes::ROOT_PASSES;
use sixfold_hdl::connect6::{Profile, Weights};

use super::chooser::{Conclusion, choose_turn};
use super::counter::Counter;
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

/// What is searched, and by which design.
#[derive(Clone, Copy)]
pub(super) struct Scheduler<'a> {
    pub grid: &'a Grid,
    pub weights: &'a Weights,
    pub profile: &'a Profile,
    pub seed: u16,
    pub budget: u32,
}

impl Scheduler<'_> {
    pub fn run(self, hurry: &mut dyn FnMut() -> bool) -> Searched {
        self.count(Counter::default(), hurry)
    }

    fn prover(&self, pass: usize, counter: &mut Counter) -> Option<Prover> {
        let effort = ROOT_PASSES.get(pass)?.effort(self.budget);
        let task = solve(&mut self.grid.clone(), self.weights, effort).into();
        counter.issue(0, &task);
        Some(Prover { pass, task })
    }

    pub fn count(self, mut counter: Counter, hurry: &mut dyn FnMut() -> bool) -> Searched {
        let Scheduler { grid, weights, profile, seed, budget } = self;
        let mut walker = Walker::new(grid, weights, Capacity::of(profile));
        let mut evaluator = Evaluator::new(profile, weights, seed);
        let mut lanes: Vec<Lane> = (0..profile.lanes).map(|_| Lane::new(grid)).collect();
        let mut prover = self.prover(0, &mut counter);
        let (mut hurried, mut turn) = (false, 0);
        let win = loop {
            counter.peek(turn);
            hurried |= turn == 0 && hurry();
            if walker.answerable() && (hurried || counter.has_spent(budget))
                || walker.decided() && prover.is_none()
            {
                break None;
            } else if walker.draining() && !lanes.iter().any(Lane::is_exposed) {
                let has_room = walker.sweep();
                counter.sweep(profile.nodes, walker.tree().room());
                if has_room { continue } else { break None }
            }

            let lane = &mut lanes[turn];
            if let (0, Some(Prover { pass, task })) = (turn, &mut prover) {
                if counter.count(turn, task) {
                    if task.finding.is_some() {
                        break task.finding;
                    }
                    prover = self.prover(*pass + 1, &mut counter);
                }
            } else if lane.task.as_mut().is_none_or(|task| counter.count(turn, task))
                && let Some(walk) = walker.serve(lane)
            {
                counter.walk(walk);
                lane.work(weights, &mut evaluator);
                lane.task.iter().for_each(|task| counter.issue(turn, task));
            }

            // The first pass runs alone, so that a quick win costs no tree.
            if hurried || prover.as_ref().is_none_or(|prover| prover.pass > 0) {
                turn = (turn + 1) % lanes.len();
            }
        };
        let tree = walker.into_tree();
        let conclusion = win.map_or_else(|| choose_turn(&tree), Conclusion::from);
        Searched { conclusion, scans: counter.scans(), hurried, tree }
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
            let (grid, weights, profile) = (&grid, &Weights::default(), &profile);
            let search = Scheduler { grid, weights, profile, seed: 0, budget: 30_000 };
            let tree = search.run(&mut || false).tree;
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
