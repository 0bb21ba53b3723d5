//! The fixed positions that searches are timed on.

use sixfold_hdl::hex::constants::BATCH;
use sixfold_rules::hex::{Cell, Position, Size};
use sixfold_rules::wire::{Choice, FramedGame};
use sixfold_rules::{Game, connect6};

use crate::Twin;
use crate::hex::HexTwin;

const GAMES: u16 = 5;
const STONES_APART: usize = 8;

/// Openings, middle games, crowded boards and edges, with no quick win in any.
pub(super) fn connect6() -> impl Iterator<Item = connect6::Position> {
    include_str!("connect6.txt").lines().map(|line| line.parse().expect("they are tested"))
}

/// Positions from all stages of the twin's games against itself, each of which needs a search.
pub(super) fn hex(size: Size) -> impl Iterator<Item = Position> {
    (0..GAMES).flat_map(move |seed| {
        // Each game is sampled from a stone later, or all would give the empty board.
        open_positions(size, seed).into_iter().skip(seed.into()).step_by(STONES_APART)
    })
}

/// Leaves out the positions with a forced stone, and those that bridges have settled.
fn open_positions(size: Size, seed: u16) -> Vec<Position> {
    const BUDGET: u32 = 100 * BATCH;
    let (mut game, mut positions) = (Position::new(size), Vec::new());
    while game.outcome().is_none() {
        let job = game.to_search(seed, BUDGET).into();
        let Choice { first: (row, column), report, .. } =
            HexTwin::new(size).search(&job, &mut || false);
        if report.scans == BUDGET {
            positions.push(game.clone());
        }
        let cell = Cell::new(row.into(), column.into()).expect("the twin stays on the board");
        game.play(cell.into()).expect("the twin takes an empty cell");
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_connect6_position_is_a_game_in_progress() {
        assert!(connect6().all(|game| game.outcome().is_none()));
    }
}
