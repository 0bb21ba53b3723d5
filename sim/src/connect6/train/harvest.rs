//! Lessons from a finished search: from its root, and from every node that it visited often.

use std::collections::BTreeMap;

use sixfold_hdl::connect6::{Weights, tables};
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Colour, Game, Proof};

use super::lessons::{Lesson, Lessons, Verdict};
use crate::connect6::cell::{Cell, Side};
use crate::connect6::grid::Grid;
use crate::connect6::node::{Address, Capacity, ROOT, Tree};
use crate::connect6::scheduler::Searched;
use crate::connect6::stones::Stones;
use crate::connect6::threat::prove;
use crate::train::chance_of;
use crate::visits::narrow;

/// With fewer, a node's visits say little more than its priors did.
const LEAST_VISITS: u32 = 64;
/// Deeper nodes lie on the main line, and repeat what the game's next searches will teach.
const MOST_DEPTH: usize = 4;

struct Harvest<'a> {
    weights: &'a Weights,
    tree: &'a Tree,
    grid: Grid,
    /// Of the side to move at the root.
    chance: Option<f32>,
    lessons: Vec<Lesson>,
}

impl Lessons {
    /// The turns that these games' winners played, from the third turn on. They teach only the priors.
    pub fn of_winners(games: &[(Position, Colour)], weights: &Weights) -> Lessons {
        let (tree, mut lessons) = (&Tree::new(Capacity::default()), Vec::new());
        for (game, winner) in games {
            let mut game = game.clone();
            while let Some(Turn::Two(first, second)) = game.take_back() {
                if game.to_move() == *winner && game.turns().len() >= 2 {
                    let grid = Grid::of(game.board(), *winner);
                    let mut harvest = Harvest { weights, tree, grid, chance: None, lessons };
                    harvest.note_turns(0, &[([first.into(), second.into()], 1)]);
                    lessons = harvest.lessons;
                }
            }
        }
        Lessons(lessons)
    }
}

/// If the root's position makes a lesson, that is the first. It is the only one with a verdict, which
/// has the search's value.
pub(super) fn harvest(grid: &Grid, weights: &Weights, searched: &Searched) -> Vec<Lesson> {
    let Searched { tree, conclusion, .. } = searched;
    let chance = Some(chance_of(conclusion.value));
    let mut harvest = Harvest { weights, tree, grid: grid.clone(), chance, lessons: Vec::new() };
    if let Some(Proof::Win(2..)) = conclusion.proof {
        // The threat search at the root may have found this win, which leaves no trace in the tree.
        harvest.note_turns(0, &[(conclusion.stones, 1)]);
    } else if conclusion.proof != Some(Proof::Win(1)) {
        harvest.visit(ROOT, 0);
    }
    harvest.lessons
}

impl Harvest<'_> {
    /// A node at which a turn starts, and those below it.
    fn visit(&mut self, address: Address, depth: usize) {
        let (tree, mover) = (self.tree, Side::at_depth(depth));
        let good = turns(tree, address).filter(|&(_, end)| is_promising(tree, address, end, mover));
        let visited: Vec<_> =
            good.map(|(stones, end)| (stones, narrow(tree[end].visits))).collect();
        self.note_turns(depth, &visited);

        for (stones, end) in turns(tree, address).filter(|_| depth < MOST_DEPTH) {
            if tree[end].visits >= LEAST_VISITS {
                let [first, second] = stones.map(|cell| self.grid.lay(cell, mover));
                self.visit(end, depth + 2);
                self.grid.lift(&second);
                self.grid.lift(&first);
            }
        }
    }

    /// A turn is the same in either order, so each of its stones is taught as a first stone, and
    /// those of the most visited turn as a second too.
    fn note_turns(&mut self, depth: usize, turns: &[([Cell; 2], u16)]) {
        let both_ways = turns.iter().flat_map(|&([a, b], visits)| [(a, b, visits), (b, a, visits)]);
        if !self.note(depth, tally(both_ways.clone().map(|(first, _, visits)| (first, visits)))) {
            return;
        }
        for laid in
            turns.iter().max_by_key(|(_, visits)| visits).into_iter().flat_map(|best| best.0)
        {
            let seconds = both_ways.clone().filter(|&(first, ..)| first == laid);
            let laid = self.grid.lay(laid, Side::at_depth(depth));
            self.note(depth + 1, tally(seconds.map(|(_, second, visits)| (second, visits))));
            self.grid.lift(&laid);
        }
    }

    /// Makes a lesson of the position on the grid, if a search could ask the network about it.
    /// False if the least threat search wins it.
    fn note(&mut self, depth: usize, choices: Box<[(u16, u16)]>) -> bool {
        let (mover, second) = (Side::at_depth(depth), depth % 2 == 1);
        let mut verdict = None;
        if !second {
            let Weights { attack, tree, .. } = self.weights;
            let (None, scans) = prove(&mut self.grid, mover, attack, tree.efforts[0]) else {
                return false;
            };
            let tension = tables::tension(scans) as u8;
            verdict = self.chance.filter(|_| depth == 0).map(|chance| Verdict { tension, chance });
        }
        if !self.grid.has_threat(mover.other()) && (verdict.is_some() || !choices.is_empty()) {
            let stones = [mover, mover.other()].map(|side| cells_of(self.grid.stones(), side));
            self.lessons.push(Lesson { stones, second, choices, verdict });
        }
        true
    }
}

fn cells_of(stones: &Stones, side: Side) -> Box<[u16]> {
    Point::all()
        .map(Cell::from)
        .filter(|&cell| stones.holds(cell, side))
        .map(|cell| cell.0)
        .collect()
}

/// The turns from a node, each with the node that it ends at.
pub(super) fn turns(tree: &Tree, start: Address) -> impl Iterator<Item = ([Cell; 2], Address)> {
    tree.children(start).flat_map(|(middle, first)| {
        tree.children(middle).map(|(end, second)| ([first.cell, second.cell], end))
    })
}

/// The turn wins if any does, and otherwise is not refuted.
fn is_promising(tree: &Tree, start: Address, end: Address, mover: Side) -> bool {
    tree[end].winner == tree[start].winner.filter(|&winner| winner == mover)
}

/// Each cell once, with all its visits.
fn tally(visits: impl Iterator<Item = (Cell, u16)>) -> Box<[(u16, u16)]> {
    let mut totals = BTreeMap::new();
    for (cell, visits) in visits {
        let total: &mut u16 = totals.entry(cell.0).or_default();
        *total = total.saturating_add(visits);
    }
    totals.into_iter().collect()
}
