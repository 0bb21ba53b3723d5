//! What both Hex twins do to list a position's best turns.

use sixfold_rules::hex::{Position, Turn};
use sixfold_rules::{Game, Proof};

use crate::Candidate;

/// The most turns of a line. The tree is thin beyond them.
pub(super) const LINE_TURNS: usize = 8;
/// A search often visits only one turn. Each other then gets a search with this part of the budget.
const OTHERS_DIVISOR: u32 = 8;

/// Values a turn by a `search` for the replies to it, with a part of the `budget`.
pub(super) fn tried(
    game: &Position,
    turn: Turn,
    budget: u32,
    search: impl FnOnce(&Position, u32) -> Vec<Candidate<Turn>>,
) -> Option<Candidate<Turn>> {
    let mut after = game.clone();
    after.play(turn).ok()?;
    let reply = search(&after, budget / OTHERS_DIVISOR).into_iter().next()?;
    let proof = reply.proof.map(|proof| match proof {
        Proof::Win(turns) => Proof::Loss(turns),
        Proof::Loss(turns) => Proof::Win(turns + 1),
    });
    let line = [turn].into_iter().chain(reply.line).take(LINE_TURNS).collect();
    Some(Candidate { line, value: -reply.value, proof })
}

/// Puts a swap of this `value` before the first stone that is worth less. Whoever swaps gets the
/// very position that the other player had.
pub(super) fn insert_swap(found: &mut Vec<Candidate<Turn>>, value: i16) {
    let place = found.iter().position(|stone| stone.value < value).unwrap_or(found.len());
    found.insert(place, Candidate { line: vec![Turn::SwapPieces], value, proof: None });
}
