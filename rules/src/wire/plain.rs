//! The contest's protocol: a colour byte begins a game, and a stone is four ASCII digits.

use crate::Colour;
use crate::connect6::{Point, Turn};

/// Begins a game in which the board plays dark.
pub const DARK: u8 = b'D';
/// Begins a game in which the board plays light.
pub const LIGHT: u8 = b'L';
/// Two digits of row and two of column, both counted from 1.
pub const STONE_BYTES: usize = 4;
/// Bytes that may stand between stones, and mean nothing.
pub const SEPARATORS: [u8; 3] = *b" \r\n";

/// Who lays the first stone when the board plays dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    /// The board sends its own stone as soon as it has its colour.
    Fpt2011,
    /// The host sends the referee's stone, and the board stays silent until light has played.
    #[default]
    Fpt2012,
}

impl std::str::FromStr for Opening {
    type Err = crate::ParseError;

    fn from_str(text: &str) -> Result<Opening, Self::Err> {
        match text {
            "2011" => Ok(Opening::Fpt2011),
            "2012" => Ok(Opening::Fpt2012),
            _ => Err(crate::ParseError::new(text, "an opening: 2011 or 2012")),
        }
    }
}

/// The byte that begins a game in which the board plays `colour`.
pub const fn colour_byte(colour: Colour) -> u8 {
    match colour {
        Colour::Dark => DARK,
        Colour::Light => LIGHT,
    }
}

/// Two digits for the row and two for the column, each counted from 1.
pub fn encode_stone(point: Point) -> [u8; STONE_BYTES] {
    let (row, column) = (point.row() as u8 + 1, point.column() as u8 + 1);
    [row / 10, row % 10, column / 10, column % 10].map(|digit| b'0' + digit)
}

/// A turn's stones, with nothing between them.
pub fn encode_turn(turn: Turn) -> Vec<u8> {
    turn.stones().flat_map(encode_stone).collect()
}

/// Why four bytes are not a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadStone {
    /// Some byte is not an ASCII digit.
    #[error("a stone is four digits")]
    NotDigits,
    /// The numbers as they were sent.
    #[error("row {row}, column {column} is off the board")]
    OffBoard {
        /// Counted from 1.
        row: u8,
        /// Counted from 1.
        column: u8,
    },
}

/// The reverse of [`encode_stone`].
pub fn decode_stone(bytes: [u8; STONE_BYTES]) -> Result<Point, BadStone> {
    if !bytes.iter().all(u8::is_ascii_digit) {
        return Err(BadStone::NotDigits);
    }
    let digits = bytes.map(|byte| byte - b'0');
    let (row, column) = (10 * digits[0] + digits[1], 10 * digits[2] + digits[3]);
    let from_zero = |number: u8| usize::from(number).checked_sub(1);
    from_zero(row)
        .zip(from_zero(column))
        .and_then(|(row, column)| Point::new(row, column))
        .ok_or(BadStone::OffBoard { row, column })
}
