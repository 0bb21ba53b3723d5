//! The best few turns of a position, read from the twin's tree after a search.

use std::cmp::Reverse;

use sixfold_hdl::connect6::sizes::{MEAN_EVEN, ROOT_PASSES};
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Game, Proof, Report};

use super::cell::{Cell, Side};
use super::chooser::{Conclusion, choose_turn, merit};
use super::grid::Grid;
use super::node::{Address, Node, ROOT, Tree, mean_of};
use super::scheduler::search;
use super::task::solve;
use super::walker::{Lane, Walker};
use crate::Candidate;

/// The most turns of a line that is not proven. The tree is thin beyond them.
const LINE_TURNS: usize = 5;
/// The most scans for a lost side's turn in a winning line, where any block will do.
const DEFENCE_BUDGET: u32 = 10_000;
/// The fewest scans for the winner's. A small budget may find a proof by luck, and not again.
const ATTACK_BUDGET: u32 = 100_000;

/// Up to `count` turns, the best first. With `first`, they all begin with that stone, which is
/// not yet on the board. There are none if the game is over. A win that the threat search proves
/// at once stands alone, since no tree is grown then. The search ends early if `stop` says so.
pub fn candidates(
    game: &Position,
    first: Option<Point>,
    budget: u32,
    count: usize,
    stop: &mut dyn FnMut() -> bool,
) -> Vec<Candidate<Turn>> {
    let weights = Weights::default();
    let mut found = searched(game, first, &weights, budget, stop);
    found.truncate(count);
    if let Some(best) = found.first_mut().filter(|best| matches!(best.proof, Some(Proof::Win(_)))) {
        best.line = winning_line(game, best.line[0], &weights, budget, stop);
    }
    found
}

fn searched(
    game: &Position,
    first: Option<Point>,
    weights: &Weights,
    budget: u32,
    stop: &mut dyn FnMut() -> bool,
) -> Vec<Candidate<Turn>> {
    if game.outcome().is_some() || first.is_some_and(|first| game.board().stone(first).is_some()) {
        return Vec::new();
    } else if game.stones_to_lay() == 1 {
        return vec![Candidate { line: vec![Turn::One(Point::CENTRE)], value: 0, proof: None }];
    }
    let grid = Grid::of(game.board(), game.to_move());
    let (conclusion, tree) = match first {
        None => {
            let found = search(&grid, weights, &Profile::default(), 0, budget, stop);
            (found.conclusion, found.tree)
        }
        Some(first) => match quick_win(game, &grid, first, weights, budget) {
            Some(win) => return vec![win],
            None => {
                let tree = search_after(&grid, first.into(), weights, budget, stop);
                (choose_turn(&tree), tree)
            }
        },
    };
    let Conclusion { stones, value, proof } = conclusion;
    let mut others = pairs(&tree, ROOT, Side::Us);
    let chosen = others.iter().position(|pair| pair.has(stones)).map(|place| others.remove(place));
    let mut line = chosen.map_or(vec![turn(stones)], |pair| pair.line(&tree));
    line[0] = turn(stones);
    let best = Candidate { line, value, proof };
    [best].into_iter().chain(others.iter().map(|pair| pair.candidate(&tree))).collect()
}

/// A second stone that makes six, or that the threat search's own win pairs with `first`.
fn quick_win(
    game: &Position,
    grid: &Grid,
    first: Point,
    weights: &Weights,
    budget: u32,
) -> Option<Candidate<Turn>> {
    let mut board = *game.board();
    board.set(first, Some(game.to_move()));
    let sixth = board.empty_points().find(|&point| board.makes_six(point, game.to_move()));
    let (second, turns) = sixth.map(|sixth| (sixth, 1)).or_else(|| {
        let win = solve(&mut grid.clone(), weights, ROOT_PASSES[0].effort(budget)).0?;
        let place = win.stones.iter().position(|&stone| stone == first.into())?;
        Some((win.stones[1 - place].into(), win.turns))
    })?;
    let line = vec![Turn::Two(first, second)];
    Some(Candidate { line, value: Report::CERTAIN, proof: Some(Proof::Win(turns)) })
}

/// Grows a tree whose root has one child. No gateware does this, so one lane is enough.
fn search_after(
    grid: &Grid,
    first: Cell,
    weights: &Weights,
    budget: u32,
    stop: &mut dyn FnMut() -> bool,
) -> Tree {
    let profile = Profile::default();
    let (mut walker, mut lane) = (Walker::new(grid, weights, &profile, 0), Lane::new(grid));
    walker.commit_to(first);
    let mut scans = 0_u32;
    while !(walker.decided()
        || walker.answerable() && (scans >= budget || stop())
        || walker.draining() && !lane.is_exposed() && !walker.sweep())
    {
        walker.serve(&mut lane);
        scans = scans.saturating_add(lane.task.as_ref().map_or(1, |task| task.scans));
    }
    walker.into_tree()
}

/// A winning turn, and turns of both sides after it. It stops short if a proof is not found again.
pub(super) fn winning_line(
    game: &Position,
    turn: Turn,
    weights: &Weights,
    budget: u32,
    stop: &mut dyn FnMut() -> bool,
) -> Vec<Turn> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    let mut play = |game: &mut Position, budget| {
        let best = searched(game, None, weights, budget, stop).into_iter().next()?;
        game.play(best.line[0]).ok().map(|()| best.proof)
    };
    let start = game.turns().len();
    let mut is_proven = game.play(turn).is_ok();
    while is_proven {
        line = game.turns()[start..].to_vec();
        is_proven = play(&mut game, budget.min(DEFENCE_BUDGET)).is_some()
            && matches!(play(&mut game, budget.max(ATTACK_BUDGET)), Some(Some(Proof::Win(_))));
    }
    line
}

fn turn([first, second]: [Cell; 2]) -> Turn {
    Turn::Two(first.into(), second.into())
}

/// A turn in the tree: two stones, and the node of the second.
struct Pair {
    stones: [Cell; 2],
    end: Address,
}

/// The turns of `side` from a node, its best first.
fn pairs(tree: &Tree, from: Address, side: Side) -> Vec<Pair> {
    let after = |(address, first): (Address, &Node)| {
        let first = first.cell;
        tree.children(address).map(move |(end, second)| Pair { stones: [first, second.cell], end })
    };
    let mut all: Vec<_> = tree.children(from).flat_map(after).collect();
    all.sort_by_key(|pair| Reverse(merit(&tree[pair.end], side)));
    all
}

impl Pair {
    fn has(&self, [one, other]: [Cell; 2]) -> bool {
        self.stones.contains(&one) && self.stones.contains(&other)
    }

    fn line(&self, tree: &Tree) -> Vec<Turn> {
        let (mut line, mut end) = (vec![turn(self.stones)], self.end);
        while line.len() < LINE_TURNS
            && let Some(next) = pairs(tree, end, Side::at_depth(2 * line.len())).first()
        {
            line.push(turn(next.stones));
            end = next.end;
        }
        line
    }

    fn candidate(&self, tree: &Tree) -> Candidate<Turn> {
        let node = &tree[self.end];
        let (value, proof) = match node.winner.filter(|_| !node.presumed) {
            Some(Side::Us) => (Report::CERTAIN, Some(Proof::Win(node.distance))),
            Some(Side::Them) => (-Report::CERTAIN, Some(Proof::Loss(node.distance))),
            None => ((node.winner.map_or(node.mean, mean_of) as i16 - MEAN_EVEN as i16) >> 2, None),
        };
        Candidate { line: self.line(tree), value, proof }
    }
}
