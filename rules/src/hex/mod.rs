//! Hex on a rhombus from 2×2 to 19×19. Dark starts and joins top and bottom; light joins left
//! and right; `a1` is top left.
//!
//! That is how GTP and SGF have it. The AI Wars contest and the `y x` spelling have the first
//! player join left and right, and meet this module through [`Cell::from_sideways`] and
//! [`Cell::sideways`].
//!
//! ```
//! use sixfold_rules::hex::{Position, Size};
//! use sixfold_rules::{Colour, Game, Outcome};
//!
//! let game = Position::new(Size::new(3)?).after("b1 a1 b2 c1 a3")?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Dark)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod framed;
mod notation;
mod playout;
mod position;
mod size;
mod turn;

pub use board::Board;
pub use cell::Cell;
pub use position::Position;
pub use size::{Size, SizeError};
pub use turn::Turn;

/// The six cells that touch a cell, as steps of (row, column), clockwise from the upper left.
pub(crate) const NEIGHBOURS: [(isize, isize); 6] =
    [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];
