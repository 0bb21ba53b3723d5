use super::{DIRECTIONS, Point, SIZE, WINDOW};
use crate::Colour;

/// Stones on the board, with no history and no rule about whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    rows: [[u32; SIZE]; 2],
}

impl Board {
    /// The colour of the stone on a point, if it has one.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        Colour::BOTH
            .into_iter()
            .find(|colour| self.rows[colour.index()][point.row()] >> point.column() & 1 == 1)
    }

    /// Lays a stone, or with `None` clears the point.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        for colour in Colour::BOTH {
            let row = &mut self.rows[colour.index()][point.row()];
            *row &= !(1 << point.column());
            *row |= u32::from(stone == Some(colour)) << point.column();
        }
    }

    /// One colour's stones: a word a row, with column 0 in the lowest bit.
    pub fn rows(&self, colour: Colour) -> [u32; SIZE] {
        self.rows[colour.index()]
    }

    /// The stones of both sides together.
    pub fn stone_count(&self) -> usize {
        self.rows.as_flattened().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The empty points, row by row.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> + '_ {
        Point::all().filter(|&point| self.stone(point).is_none())
    }

    /// Whether a stone of `colour` on `point` stands in a line of six or more.
    pub fn makes_six(&self, point: Point, colour: Colour) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let run = |sign: isize| {
                (1..)
                    .map_while(|count| point.step(direction, sign * count))
                    .take_while(|&next| self.stone(next) == Some(colour))
                    .count()
            };
            1 + run(1) + run(-1) >= WINDOW
        })
    }
}
