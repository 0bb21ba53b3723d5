//! Connect6 on the 19×19 board: one stone, then two a turn, and six or more in line wins.
//!
//! ```
//! use sixfold_rules::{Colour, Game, Outcome, connect6::Position};
//!
//! let game: Position = "j10 i9k9 k10l10 i8k8 m10n10 h7l7 o10".parse()?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Dark)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod notation;
mod position;
#[cfg(test)]
mod tests;
mod turn;

pub use board::Board;
pub use position::Position;
pub use turn::Turn;

pub use crate::point::{Point, SIZE};

/// Stones in line that win.
pub const WINDOW: usize = 6;

/// The four lines through a point, as steps of (row, column).
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
