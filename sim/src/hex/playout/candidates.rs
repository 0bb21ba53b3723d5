//! The best few turns of a position, read from the twin's tree after a search.

use std::cmp::Reverse;

use sixfold_rules::Game;
use sixfold_rules::hex::{Cell, Position, Turn};
use sixfold_rules::wire::FramedGame;

use super::batch::{Batch, Dice};
use super::stones::{Place, Stones, row_and_column};
use super::tree::{Node, Tree};
use super::twin::{HexTwin, value_of};
use crate::Candidate;
use crate::hex::analysis::{LINE_TURNS, insert_swap, tried};

/// Up to `count` turns, the best first, and among them a swap where one is allowed. There are
/// none if the game is over. The search ends early if `stop` says so.
pub fn candidates(
    game: &Position,
    budget: u32,
    count: usize,
    stop: &mut dyn FnMut() -> bool,
) -> Vec<Candidate<Turn>> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let mut found = searched(game, budget, stop);
    let Some(&Candidate { value, proof, .. }) = found.first() else { return found };
    if proof.is_none() {
        let is_new = |turn: &Turn| found.iter().all(|known| known.line[0] != *turn);
        let others = likely_turns(game).filter(is_new).take(count.saturating_sub(found.len()));
        let mut others: Vec<_> = others
            .filter_map(|turn| {
                tried(game, turn, budget, |after, budget| searched(after, budget, stop))
            })
            .collect();
        others.sort_by_key(|other| Reverse(other.value));
        found.extend(others);
    }
    if game.may_swap() {
        insert_swap(&mut found, -value);
    }
    found.truncate(count);
    found
}

/// The turns that a search visits, its choice first.
fn searched(game: &Position, budget: u32, stop: &mut dyn FnMut() -> bool) -> Vec<Candidate<Turn>> {
    let mut tree = Tree::default();
    let choice = HexTwin::new(game.size()).grow(&mut tree, &game.to_search(0, budget).into(), stop);
    let candidate = |node: &Node| {
        let nodes =
            std::iter::successors(Some(node), |node| tree.tried(Some(node)).first().copied());
        let line = nodes.take(LINE_TURNS).filter_map(|node| stone(node.place));
        Candidate { line: line.collect(), value: value_of(node.wins()), proof: None }
    };
    let mut found: Vec<_> = tree.tried(None).into_iter().map(candidate).collect();
    let (value, proof) = (choice.report.value, choice.report.proof);
    if found.is_empty() {
        found.extend(game.turn_from(&choice).map(|turn| Candidate {
            line: vec![turn],
            value,
            proof,
        }));
    }
    found
}

/// The turns that one batch of playouts favours, the best first.
fn likely_turns(game: &Position) -> impl Iterator<Item = Turn> + use<> {
    let stones = Stones::new(game.size(), &game.to_search(0, 0).into());
    let batch = Batch::play(&stones, &stones.bridges(), &mut Dice::new(0));
    batch.candidates.into_iter().filter_map(|candidate| stone(candidate.place))
}

fn stone(place: Place) -> Option<Turn> {
    let (row, column) = row_and_column(place);
    Cell::new(row.into(), column.into()).map(Turn::Stone)
}
