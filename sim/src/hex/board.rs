//! A position, with what each side's stones join, and the network's view of it.

use sixfold_rules::Colour;
use sixfold_rules::hex::Size;

use crate::Job;

/// A word a row, with column 0 in the lowest bit.
type Rows = [u32; Size::MAX];
/// A row and a column.
pub(super) type Place = (u8, u8);

#[derive(Clone)]
pub(super) struct Board {
    size: usize,
    /// By colour.
    stones: [Rows; 2],
    to_move: Colour,
}

/// One cell, as the side to move sees it.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// Where it really is, however the view is turned.
    pub place: Place,
    /// See [`sixfold_hdl::hex::network::shape::PLANES`].
    pub planes: u8,
    pub empty: bool,
    /// A stone here would join the edges of the side to move, or of the other side.
    pub wins: bool,
    pub blocks: bool,
    pub at_side: bool,
}

impl Board {
    pub fn new(size: Size, job: &Job) -> Board {
        let of = |colour| if colour == job.to_move { job.own } else { job.other };
        Board { size: size.get(), stones: Colour::BOTH.map(of), to_move: job.to_move }
    }

    pub fn empty(size: usize) -> Board {
        Board { size, stones: [[0; Size::MAX]; 2], to_move: Colour::Dark }
    }

    pub fn lay(&mut self, (row, column): Place) {
        self.stones[self.to_move.index()][usize::from(row)] |= 1 << column;
        self.to_move = self.to_move.other();
    }

    /// Every cell in the view's reading order. The side to move joins the view's top and bottom.
    pub fn view(&self, rotated: bool) -> Vec<Sight> {
        let (size, last) = (self.size, self.size - 1);
        let maps = [self.to_move, self.to_move.other()].map(|colour| {
            let [first, second] = [rotated, !rotated].map(|far| self.near(colour, far));
            [self.stones[colour.index()], first, second]
        });
        let sight = |cell: usize| {
            let (down, across) = (cell / size, cell % size);
            let turned = if rotated { (last - down, last - across) } else { (down, across) };
            let (row, column) =
                if self.to_move == Colour::Dark { turned } else { (turned.1, turned.0) };
            let [[own, top, bottom], [other, left, right]] = maps
                .each_ref()
                .map(|side| side.each_ref().map(|rows| rows[row] >> column & 1 == 1));
            let empty = !own && !other;
            let planes =
                [own, other, empty, own && top, own && bottom, other && left, other && right, true];
            Sight {
                place: (row as u8, column as u8),
                planes: planes.iter().rev().fold(0, |bits, &plane| bits << 1 | u8::from(plane)),
                empty,
                wins: top && bottom,
                blocks: left && right,
                at_side: across == 0,
            }
        };
        (0..size * size).map(sight).collect()
    }

    /// The cells that lie along one of a colour's edges, or beside a stone that is joined to it.
    fn near(&self, colour: Colour, far: bool) -> Rows {
        let (stones, full) = (&self.stones[colour.index()], (1 << self.size) - 1);
        let line = if far { self.size - 1 } else { 0 };
        let mut near = [0; Size::MAX];
        match colour {
            Colour::Dark => near[line] = full,
            Colour::Light => near[..self.size].fill(1 << line),
        }
        loop {
            let before = near;
            for row in 0..self.size {
                let wet = near[row] & stones[row];
                near[row] |= (wet << 1 | wet >> 1) & full;
                if row > 0 {
                    near[row - 1] |= (wet | wet << 1) & full;
                }
                if row + 1 < self.size {
                    near[row + 1] |= wet | wet >> 1;
                }
            }
            if near == before {
                return near;
            }
        }
    }
}
