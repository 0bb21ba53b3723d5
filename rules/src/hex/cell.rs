use std::fmt;
use std::str::FromStr;

use crate::ParseError;
use crate::connect6::Point;

/// A cell of the largest board, spelt as a Connect6 point is: `c3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(Point);

impl Cell {
    /// The cell at a row and column counted from 0, if the largest board has it.
    pub fn new(row: usize, column: usize) -> Option<Cell> {
        Point::new(row, column).map(Cell)
    }

    /// The cell at `y x` on a board whose first player joins left and right.
    pub fn from_sideways(y: usize, x: usize) -> Option<Cell> {
        Cell::new(x, y)
    }

    /// This cell's `(y, x)` on a board whose first player joins left and right.
    pub const fn sideways(self) -> (usize, usize) {
        (self.column(), self.row())
    }

    /// Counted from 0, at the top.
    pub const fn row(self) -> usize {
        self.0.row()
    }

    /// Counted from 0, which is `a`.
    pub const fn column(self) -> usize {
        self.0.column()
    }

    /// The reflection in the long diagonal, which exchanges the two sides' edges.
    pub fn mirrored(self) -> Cell {
        Cell::new(self.column(), self.row()).expect("the board has as many rows as columns")
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Cell {
        Cell(point)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        cell.0
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Cell, ParseError> {
        text.parse().map(Cell).map_err(|_| ParseError::new(text, "a cell such as c3"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
