use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::ParseError;

/// The stones of one turn, in the order laid. It is spelt without a gap: `i9k9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The game's first turn, or a last turn whose first stone wins.
    One(Point),
    /// Any other turn.
    Two(Point, Point),
}

impl Turn {
    /// The stone that is laid first.
    pub fn first(self) -> Point {
        match self {
            Turn::One(first) | Turn::Two(first, _) => first,
        }
    }

    /// The stone that is laid second, if there are two.
    pub fn second(self) -> Option<Point> {
        match self {
            Turn::One(_) => None,
            Turn::Two(_, second) => Some(second),
        }
    }

    /// Its one or two stones, in the order laid.
    pub fn stones(self) -> impl Iterator<Item = Point> {
        std::iter::once(self.first()).chain(self.second())
    }
}

impl FromStr for Turn {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Turn, ParseError> {
        let second_letter = text.char_indices().skip(1).find(|(_, c)| c.is_ascii_alphabetic());
        match second_letter {
            Some((at, _)) => Ok(Turn::Two(text[..at].parse()?, text[at..].parse()?)),
            None => Ok(Turn::One(text.parse()?)),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stones().try_for_each(|stone| write!(f, "{stone}"))
    }
}
