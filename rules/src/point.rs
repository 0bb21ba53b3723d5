use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// Rows, and columns, on the board.
pub const SIZE: usize = 19;

/// A point on the board. It is spelt as a column letter, `i` included, and a row from 1: `j10`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Point {
    row: u8,
    column: u8,
}

impl Point {
    /// `j10`, where Connect6 usually begins.
    pub const CENTRE: Point = Point { row: 9, column: 9 };

    /// The point at a row and column counted from 0, if that is on the board.
    pub const fn new(row: usize, column: usize) -> Option<Point> {
        if row < SIZE && column < SIZE {
            Some(Point { row: row as u8, column: column as u8 })
        } else {
            None
        }
    }

    /// Every point, row by row.
    pub fn all() -> impl Iterator<Item = Point> {
        (0..SIZE as u8).flat_map(|row| (0..SIZE as u8).map(move |column| Point { row, column }))
    }

    /// Counted from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// Counted from 0, which is `a`.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The point's place in [`Point::all`].
    pub const fn index(self) -> usize {
        self.row() * SIZE + self.column()
    }

    /// The point `count` steps away, if that is on the board.
    pub fn step(self, (rows, columns): (isize, isize), count: isize) -> Option<Point> {
        Point::new(
            self.row().checked_add_signed(rows * count)?,
            self.column().checked_add_signed(columns * count)?,
        )
    }

    fn parse(text: &str) -> Option<Point> {
        let (letter, digits) = text.as_bytes().split_first()?;
        let column = letter.to_ascii_lowercase().checked_sub(b'a')?;
        let row = match *digits {
            [ones @ b'0'..=b'9'] => ones - b'0',
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => (tens - b'0') * 10 + (ones - b'0'),
            _ => return None,
        };
        Point::new(row.checked_sub(1)?.into(), column.into())
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Point, ParseError> {
        Point::parse(text).ok_or_else(|| ParseError::new(text, "a point from a1 to s19"))
    }
}

impl TryFrom<String> for Point {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Point, ParseError> {
        text.parse()
    }
}

impl From<Point> for String {
    fn from(point: Point) -> String {
        point.to_string()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
