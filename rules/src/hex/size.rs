use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, NEIGHBOURS};
use crate::connect6::Point;

/// The cells along each edge of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Size(u8);

/// A size that no board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a Hex board's size is a number from {} to {}", Size::MIN, Size::MAX)]
pub struct SizeError;

impl Size {
    /// The cells along an edge of the smallest board.
    pub const MIN: usize = 2;
    /// The cells along an edge of the largest board.
    pub const MAX: usize = 19;
    /// The AI Wars contest's board, and the default.
    pub const CONTEST: Size = Size(14);
    /// The board of [`Size::MAX`].
    pub const LARGEST: Size = Size(Size::MAX as u8);

    /// The board with so many cells along an edge, if there is one.
    pub const fn new(cells: usize) -> Result<Size, SizeError> {
        if Size::MIN <= cells && cells <= Size::MAX {
            Ok(Size(cells as u8))
        } else {
            Err(SizeError)
        }
    }

    /// The size as a number.
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// Whether a board of this size has the cell.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.get() && cell.column() < self.get()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let size = self.get();
        (0..size * size).filter_map(move |index| Cell::new(index / size, index % size))
    }
}

impl Cell {
    /// The cells that touch this one on a board of `size`.
    pub fn neighbours(self, size: Size) -> impl Iterator<Item = Cell> {
        NEIGHBOURS
            .into_iter()
            .filter_map(move |step| Point::from(self).step(step, 1).map(Cell::from))
            .filter(move |&cell| size.contains(cell))
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::CONTEST
    }
}

impl TryFrom<usize> for Size {
    type Error = SizeError;

    fn try_from(cells: usize) -> Result<Size, SizeError> {
        Size::new(cells)
    }
}

impl From<Size> for usize {
    fn from(size: Size) -> usize {
        size.get()
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        Size::new(text.parse().map_err(|_| SizeError)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
