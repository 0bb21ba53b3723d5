//! The best few turns of a position, read from the twin's tree after a search.

use sixfold_rules::Game;
use sixfold_rules::hex::{Cell, Position, Turn};
use sixfold_rules::wire::FramedGame;

use super::stones::row_and_column;
use super::tree::{Node, Tree};
use super::twin::{HexTwin, value_of};
use crate::Candidate;

/// The most turns of a line. The tree is thin beyond them.
const LINE_TURNS: usize = 8;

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
    let mut tree = Tree::default();
    let choice = HexTwin::new(game.size()).grow(&mut tree, &game.to_search(0, budget).into(), stop);
    let candidate = |node: &Node| {
        let nodes =
            std::iter::successors(Some(node), |node| tree.tried(Some(node)).first().copied());
        let line = nodes.take(LINE_TURNS).filter_map(|node| {
            let (row, column) = row_and_column(node.place);
            Cell::new(row.into(), column.into()).map(Turn::Stone)
        });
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
    // Whoever swaps gets the very position that the other player had.
    if game.may_swap() {
        let swap = Candidate { line: vec![Turn::SwapPieces], value: -value, proof: None };
        let place = found.iter().position(|stone| stone.value < swap.value);
        found.insert(place.unwrap_or(found.len()), swap);
    }
    found.truncate(count);
    found
}
