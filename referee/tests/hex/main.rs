//! Hex's software players, contest entries and GTP.

mod entries;
mod flat;
mod gtp;

use sixfold_rules::hex::{Position, Size};

fn game(cells: usize, moves: &str) -> Position {
    Position::new(Size::new(cells).unwrap()).after(moves).unwrap()
}

fn swap_game(cells: usize, moves: &str) -> Position {
    Position::with_swap_rule(Size::new(cells).unwrap()).after(moves).unwrap()
}
