//! The best few turns of a position, read from the twin's tree after a search.

use std::cmp::Reverse;

use sixfold_rules::hex::{Cell, Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Game, Proof};

use super::batch::{Batch, Dice};
use super::stones::{Place, Stones, row_and_column};
use super::tree::{Node, Tree};
use super::twin::{HexTwin, value_of};
use crate::Candidate;

/// The most turns of a line. The tree is thin beyond them.
const LINE_TURNS: usize = 8;
/// A search often visits only one turn. Each other then gets a search with this part of the budget.
const OTHERS_DIVISOR: u32 = 8;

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
        let mut others: Vec<_> =
            others.filter_map(|turn| tried(game, turn, budget / OTHERS_DIVISOR, stop)).collect();
        others.sort_by_key(|other| Reverse(other.value));
        found.extend(others);
    }
    // Whoever swaps gets the very position that the other player had.
    if game.may_swap() {
        let swap = Candidate { line: vec![Turn::SwapPieces], value: -value, proof: None };
        let place = found.iter().position(|stone| stone.value < swap.value);
        found.insert(place.unwrap_or(found.len()), swap);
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

/// Values a turn by a search for the reply to it.
fn tried(
    game: &Position,
    turn: Turn,
    budget: u32,
    stop: &mut dyn FnMut() -> bool,
) -> Option<Candidate<Turn>> {
    let mut after = game.clone();
    after.play(turn).ok()?;
    let reply = searched(&after, budget, stop).into_iter().next()?;
    let proof = reply.proof.map(|proof| match proof {
        Proof::Win(turns) => Proof::Loss(turns),
        Proof::Loss(turns) => Proof::Win(turns + 1),
    });
    let line = [turn].into_iter().chain(reply.line).take(LINE_TURNS).collect();
    Some(Candidate { line, value: -reply.value, proof })
}

fn stone(place: Place) -> Option<Turn> {
    let (row, column) = row_and_column(place);
    Cell::new(row.into(), column.into()).map(Turn::Stone)
}
