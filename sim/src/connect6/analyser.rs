//! The twin as people ask it: for several turns, in mid-turn too, and beyond the board's limits.

use sixfold_hdl::connect6::Design;
use sixfold_hdl::connect6::sizes::ROOT_PASSES;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::record::Record;
use sixfold_rules::{Game, Proof};

use super::Connect6Twin;
use super::analysis::shares;
use super::candidates::read;
use super::cell::Side;
use super::chooser::choose_turn;
use super::evaluator::Evaluator;
use super::grid::Grid;
use super::node::{Capacity, Tree};
use super::scheduler::{Scheduler, Searched};
use super::shared::{Search, Worker};
use super::task::solve;
use super::walker::{Lane, Walker};
use crate::analysis::shared::grow;
use crate::analysis::{Analysed, Analyser, Analysis, Candidate, Room};

/// The most scans for a lost side's turn in a winning line, where any block will do.
const DEFENCE_BUDGET: u32 = 10_000;
/// The fewest scans for the winner's. A small budget may find a proof by luck, and not again.
const ATTACK_BUDGET: u32 = 100_000;

impl Analysed for Position {
    type Design = Design;

    fn analyser(design: &Design) -> Box<dyn Analyser<Position>> {
        Box::new(Connect6Twin { profile: design.profile, weights: design.weights.clone() })
    }
}

impl Analyser<Position> for Connect6Twin {
    fn search(
        &self,
        Record { game, half_turn, .. }: &Record<Position>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis<Turn> {
        let first = half_turn.map(Turn::first);
        let mut found = self.searched(game, first, budget, count, stop);
        self.add_priors(&mut found, game, first);
        self.add_winning_line(&mut found, game, budget, stop);
        Analysis { is_gatewares: first.is_none(), ..found }
    }

    fn go_on(
        &self,
        Record { game, half_turn, .. }: &Record<Position>,
        room: Room,
        count: usize,
        watch: &mut dyn FnMut(Analysis<Turn>) -> bool,
    ) -> Analysis<Turn> {
        let (first, grid) = (half_turn.map(Turn::first), Grid::of(game.board(), game.to_move()));
        let mut found = self.at_once(game, first, u32::MAX).unwrap_or_else(|| {
            let walker = self.walker(&grid, first, Capacity::in_room(room));
            let worker = |_| Worker::new(&grid, &self.profile, &self.weights);
            grow(Search::new(walker, first.is_none(), count), room, worker, &mut |mut so_far| {
                self.add_priors(&mut so_far, game, first);
                watch(so_far)
            })
        });
        self.add_priors(&mut found, game, first);
        self.add_winning_line(&mut found, game, self.profile.budget(&self.weights), &mut || false);
        found
    }
}

impl Connect6Twin {
    fn searched(
        &self,
        game: &Position,
        first: Option<Point>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis<Turn> {
        // The gateware's search of a whole turn begins with the same look for a quick win.
        let is_gatewares = first.is_none() && game.stones_to_lay() == 2;
        if !is_gatewares && let Some(found) = self.at_once(game, first, budget) {
            return found;
        }
        let grid = Grid::of(game.board(), game.to_move());
        let (conclusion, scans, tree) = if is_gatewares {
            let Searched { conclusion, scans, tree, .. } = Scheduler {
                grid: &grid,
                weights: &self.weights,
                profile: &self.profile,
                seed: 0,
                budget,
            }
            .run(stop);
            (conclusion, scans, tree)
        } else {
            let (tree, scans) = self.search_alone(&grid, first, budget, stop);
            (choose_turn(&tree), scans, tree)
        };
        Analysis::new(scans.into(), read(&tree, conclusion, count)).full_if(tree.is_exhausted())
    }

    /// A turn that needs no tree: the game's first, or a quick win that has the stone `first`.
    fn at_once(
        &self,
        game: &Position,
        first: Option<Point>,
        budget: u32,
    ) -> Option<Analysis<Turn>> {
        let only = |turn, proof, scans: u32| {
            Some(Analysis::new(scans.into(), vec![Candidate::new(vec![turn], 0, proof)]))
        };
        if game.stones_to_lay() == 1 {
            return only(Turn::One(Point::CENTRE), None, 0);
        }
        let mut board = *game.board();
        if let Some(first) = first {
            board.set(first, Some(game.to_move()));
            if let Some(sixth) =
                board.empty_points().find(|&at| board.makes_six(at, game.to_move()))
            {
                return only(Turn::Two(first, sixth), Some(Proof::Win(1)), 0);
            }
        }
        let mut grid = Grid::of(game.board(), game.to_move());
        let (win, scans) = solve(&mut grid, &self.weights, ROOT_PASSES[0].effort(budget));
        let (stones, turns) = win.map(|win| (win.stones.map(Point::from), win.turns))?;
        let place = stones.iter().position(|&stone| first.is_none_or(|first| first == stone))?;
        only(Turn::Two(stones[place], stones[1 - place]), Some(Proof::Win(turns)), scans)
    }

    fn walker(&self, grid: &Grid, first: Option<Point>, capacity: Capacity) -> Walker<'_> {
        let mut walker = Walker::new(grid, &self.weights, capacity);
        first.into_iter().for_each(|first| walker.commit_to(first.into()));
        walker
    }

    /// No gateware searches in mid-turn, so one lane is enough.
    fn search_alone(
        &self,
        grid: &Grid,
        first: Option<Point>,
        budget: u32,
        stop: &mut dyn FnMut() -> bool,
    ) -> (Tree, u32) {
        let mut walker = self.walker(grid, first, Capacity::of(&self.profile));
        let mut evaluator = Evaluator::new(&self.profile, &self.weights, 0);
        let (mut lane, mut scans) = (Lane::new(grid), 0_u32);
        while !(walker.decided()
            || walker.answerable() && (scans >= budget || stop())
            || walker.draining() && !lane.is_exposed() && !walker.sweep())
        {
            walker.serve(&mut lane);
            scans = scans.saturating_add(lane.work(&self.weights, &mut evaluator));
        }
        (walker.into_tree(), scans)
    }

    /// A turn's prior is that of its stones in either order. Blocks are not the network's choice.
    fn add_priors(&self, found: &mut Analysis<Turn>, game: &Position, first: Option<Point>) {
        let Some(network) = self.profile.network(&self.weights) else { return };
        if Grid::of(game.board(), game.to_move()).has_threat(Side::Them) {
            return;
        }
        let share = |laid, stone| {
            let mut shares = shares(network, game, laid).into_iter();
            shares.find(|&(point, _)| point == stone).map_or(0.0, |(_, share)| share)
        };
        let in_order = |one, other| share(None, one) * share(Some(one), other);
        for candidate in &mut found.candidates {
            candidate.prior = match candidate.line[0] {
                Turn::One(_) => None,
                Turn::Two(_, second) if first.is_some() => Some(share(first, second)),
                Turn::Two(one, other) => Some(in_order(one, other) + in_order(other, one)),
            };
        }
    }

    /// Follows a proven win with the turns of both sides. It stops short if a proof is not found again.
    fn add_winning_line(
        &self,
        found: &mut Analysis<Turn>,
        game: &Position,
        budget: u32,
        stop: &mut dyn FnMut() -> bool,
    ) {
        let Some(Candidate { line, proof: Some(Proof::Win(_)), .. }) = found.candidates.first_mut()
        else {
            return;
        };
        let mut play = |game: &mut Position, budget| {
            game.outcome().is_none().then_some(())?;
            let best = self.searched(game, None, budget, 1, stop).candidates.pop()?;
            game.play(best.line[0]).ok().map(|()| best.proof)
        };
        let (start, mut game) = (game.turns().len(), game.clone());
        let mut is_proven = game.play(line[0]).is_ok();
        while is_proven {
            *line = game.turns()[start..].to_vec();
            is_proven = play(&mut game, budget.min(DEFENCE_BUDGET)).is_some()
                && matches!(play(&mut game, budget.max(ATTACK_BUDGET)), Some(Some(Proof::Win(_))));
        }
    }
}
