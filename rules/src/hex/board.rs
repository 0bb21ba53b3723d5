use std::fmt;
use std::iter::successors;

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
        Colour::BOTH.into_iter().find(|&colour| self.chain(colour).is_some())
    }

    /// A shortest chain of a side's stones that joins its two edges, from the far edge back.
    pub fn chain(&self, colour: Colour) -> Option<Vec<Cell>> {
        let depth = |cell: Cell| [cell.row(), cell.column()][colour.index()];
        let edge = self.size.cells().filter(|&cell| depth(cell) == 0);
        // Breadth first. Each cell has the place of the one that it was reached from.
        let mut reached: Vec<(Cell, Option<usize>)> = edge.map(|cell| (cell, None)).collect();
        let (mut unvisited, mut place) = (*self, 0);
        while let Some(&(cell, _)) = reached.get(place) {
            if unvisited.stone(cell) == Some(colour) {
                if depth(cell) + 1 == self.size.get() {
                    let places = successors(Some(place), |&place| reached[place].1);
                    return Some(places.map(|place| reached[place].0).collect());
                }
                unvisited.set(cell, None);
                reached.extend(cell.neighbours(self.size).map(|next| (next, Some(place))));
            }
            place += 1;
        }
        None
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
