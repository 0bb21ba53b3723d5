//! Where a stone lies, and whose it is.

use sixfold_hdl::connect6::sizes::REACH;
use sixfold_hdl::job::COORDINATE_BITS;
use sixfold_rules::connect6::{Point, SIZE};

const DOWN: u16 = 1 << COORDINATE_BITS;
/// From a cell to the next across, down, down to the right, and down to the left.
pub(super) const STEPS: [u16; 4] = [1, DOWN, DOWN + 1, DOWN - 1];

/// A point as the gateware holds it: the row above the column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub u16);

impl Cell {
    pub const BITS: usize = 2 * COORDINATE_BITS;
    const CODES: usize = 1 << Cell::BITS;
    /// All ones, which is no point of the board.
    pub const NONE: Cell = Cell(Cell::CODES as u16 - 1);
    pub const LIMIT: usize = SIZE << COORDINATE_BITS;

    pub const fn new(row: usize, column: usize) -> Cell {
        Cell((row << COORDINATE_BITS | column) as u16)
    }

    pub const fn row(self) -> usize {
        self.0 as usize >> COORDINATE_BITS
    }

    pub const fn column(self) -> usize {
        (self.0 % DOWN) as usize
    }

    /// Whether it lies on one of a stone's four lines, and within [`REACH`] of it.
    #[inline]
    pub fn is_in_line_with(self, stone: Cell) -> bool {
        static IN_LINE: [bool; Cell::CODES] = {
            let (mut in_line, mut index) = ([false; Cell::CODES], 0);
            while index < 4 * (REACH + 1) {
                in_line[STEPS[index % 4] as usize * (index / 4)] = true;
                index += 1;
            }
            in_line
        };
        IN_LINE[usize::from(self.0.abs_diff(stone.0)) % Cell::CODES]
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Cell {
        Cell::new(point.row(), point.column())
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::new(cell.row(), cell.column()).expect("a cell is on the board")
    }
}

/// The side to move at the root, or its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Us,
    Them,
}

impl Side {
    pub fn other(self) -> Side {
        match self {
            Side::Us => Side::Them,
            Side::Them => Side::Us,
        }
    }

    /// Who lays the stone that follows `depth` stones from the root.
    pub fn at_depth(depth: usize) -> Side {
        if depth & 2 == 0 { Side::Us } else { Side::Them }
    }
}
