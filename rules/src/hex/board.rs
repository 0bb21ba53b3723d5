use std::fmt;

use super::{Cell, Size};
use crate::Colour;

/// Stones on a board, with no history. It prints as a slanted grid of `+`, `B` and `W`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    size: Size,
    rows: [[u32; Size::MAX]; 2],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        Board { size, ..Board::default() }
    }

    /// The cells along each edge.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of the stone in a cell, if it has one.
    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        let holds = |colour: &Colour| self.rows(*colour)[cell.row()] >> cell.column() & 1 == 1;
        Colour::BOTH.into_iter().find(holds)
    }

    /// Lays, replaces or lifts a stone. A cell off this board is left empty.
    pub fn set(&mut self, cell: Cell, stone: Option<Colour>) {
        let bit = u32::from(self.size.contains(cell)) << cell.column();
        self.rows.iter_mut().for_each(|rows| rows[cell.row()] &= !bit);
        if let Some(colour) = stone {
            self.rows[colour.index()][cell.row()] |= bit;
        }
    }

    /// One side's stones: a word a row, with column 0 in the lowest bit.
    pub fn rows(&self, colour: Colour) -> &[u32; Size::MAX] {
        &self.rows[colour.index()]
    }

    /// The empty cells, row by row.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.stone(cell).is_none())
    }

    /// The side whose stones join its two edges.
    pub fn winner(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.joins_edges(colour))
    }

    fn joins_edges(&self, colour: Colour) -> bool {
        let depth = |cell: Cell| match colour {
            Colour::Dark => cell.row(),
            Colour::Light => cell.column(),
        };
        let mut unvisited = *self;
        let mut frontier: Vec<Cell> = self.size.cells().filter(|&cell| depth(cell) == 0).collect();
        while let Some(cell) = frontier.pop() {
            if unvisited.stone(cell) == Some(colour) {
                if depth(cell) + 1 == self.size.get() {
                    return true;
                }
                unvisited.set(cell, None);
                frontier.extend(cell.neighbours(self.size));
            }
        }
        false
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  ")?;
        ('a'..).take(self.size.get()).try_for_each(|letter| write!(f, " {letter}"))?;
        for cell in self.size.cells() {
            if cell.column() == 0 {
                write!(f, "\n{:width$}", cell.row() + 1, width = cell.row() + 3)?;
            }
            f.write_str(match self.stone(cell) {
                None => " +",
                Some(Colour::Dark) => " B",
                Some(Colour::Light) => " W",
            })?;
        }
        Ok(())
    }
}
