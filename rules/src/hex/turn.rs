use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::ParseError;

/// One side's go, spelt as in GTP: `c3`, `swap-sides`, `swap-pieces` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A stone is laid in this cell.
    Stone(Cell),
    /// The players exchange colours. The board stays as it is, and light moves next.
    SwapSides,
    /// The first stone is mirrored and becomes light's. Dark moves next.
    SwapPieces,
    /// Nothing is laid. No player may choose it: a referee puts it in place of an illegal turn.
    Pass,
}

impl Turn {
    /// Where the stone goes, if there is one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Turn::Stone(cell) => Some(cell),
            Turn::SwapSides | Turn::SwapPieces | Turn::Pass => None,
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
        } else if text.eq_ignore_ascii_case("pass") {
            Ok(Turn::Pass)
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
            Turn::Pass => f.write_str("pass"),
        }
    }
}
