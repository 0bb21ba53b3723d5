use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::ParseError;

/// One side's go, spelt as in GTP: `c3`, `swap-sides` or `swap-pieces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Stone(Cell),
    /// The players exchange colours. The board stays as it is, and light moves next.
    SwapSides,
    /// The first stone is mirrored and becomes light's. Dark moves next.
    SwapPieces,
}

impl Turn {
    /// Where the stone goes, unless this is a swap.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Turn::Stone(cell) => Some(cell),
            Turn::SwapSides | Turn::SwapPieces => None,
        }
    }
}

impl From<Cell> for Turn {
    fn from(cell: Cell) -> Turn {
        Turn::Stone(cell)
    }
}

impl FromStr for Turn {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Turn, ParseError> {
        if text.eq_ignore_ascii_case("swap-sides") {
            Ok(Turn::SwapSides)
        } else if text.eq_ignore_ascii_case("swap-pieces") {
            Ok(Turn::SwapPieces)
        } else {
            text.parse().map(Turn::Stone)
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Stone(cell) => cell.fmt(f),
            Turn::SwapSides => f.write_str("swap-sides"),
            Turn::SwapPieces => f.write_str("swap-pieces"),
        }
    }
}
