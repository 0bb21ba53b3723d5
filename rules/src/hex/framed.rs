//! How Hex meets the framed protocol. The wire has this module's orientation.

use super::{Cell, Position, Turn};
use crate::wire::{Choice, FramedGame, Search, layout};
use crate::{Colour, Fault, Game};

impl FramedGame for Position {
    const WIRE_GAME: u8 = layout::game::HEX;

    fn wire_size(&self) -> u8 {
        self.size().get() as u8
    }

    fn to_search(&self, seed: u16, budget: u32) -> Search {
        let stones = Colour::BOTH.map(|colour| *self.board().rows(colour));
        Search { stones, to_move: self.to_move(), one_stone: true, seed, budget }
    }

    fn turn_from(&self, choice: &Choice) -> Result<Turn, Fault> {
        let (row, column) = choice.first;
        Cell::new(row.into(), column.into()).map(Turn::Stone).ok_or_else(|| {
            Fault::Illegal(format!("row {row}, column {column} (from 0) is off the board"))
        })
    }
}
