//! How a game meets the framed protocol.

use super::{Choice, Search, layout};
use crate::connect6::{self, Point, Position, Turn};
use crate::{Colour, Fault, Game};

/// A game that a board can be asked about in frames.
pub trait FramedGame: Game {
    /// The game's number in an Identity: one of [`layout::game`].
    const WIRE_GAME: u8;

    /// Rows, and columns, on the board. A design plays only the size that its Identity gives.
    fn wire_size(&self) -> u8;

    /// The search for the coming turn.
    fn to_search(&self, seed: u16, budget: u32) -> Search;

    /// The turn that a board chose, legal or not. A stone off the board is [`Fault::Illegal`].
    fn turn_from(&self, choice: &Choice) -> Result<Self::Turn, Fault>;
}

impl FramedGame for Position {
    const WIRE_GAME: u8 = layout::game::CONNECT6;

    fn wire_size(&self) -> u8 {
        connect6::SIZE as u8
    }

    fn to_search(&self, seed: u16, budget: u32) -> Search {
        Search {
            stones: Colour::BOTH.map(|colour| self.board().rows(colour)),
            to_move: self.to_move(),
            one_stone: self.stones_to_lay() == 1,
            seed,
            budget,
        }
    }

    fn turn_from(&self, choice: &Choice) -> Result<Turn, Fault> {
        let point = |(row, column): (u8, u8)| {
            Point::new(row.into(), column.into()).ok_or_else(|| {
                Fault::Illegal(format!("row {row}, column {column} (from 0) is off the board"))
            })
        };
        let first = point(choice.first)?;
        Ok(match choice.second {
            Some(second) => Turn::Two(first, point(second)?),
            None => Turn::One(first),
        })
    }
}
