//! How Hex meets the framed protocol. The wire has this module's orientation.

use super::{Cell, Position, Turn};
use crate::wire::{Choice, FramedGame, Search, layout};
use crate::{Colour, Fault, Game, SetUp};

impl FramedGame for Position {
    const WIRE_GAME: u8 = layout::game::HEX;

    fn wire_size(&self) -> u8 {
        self.size().get() as u8
    }

    fn to_search(&self, seed: u16, budget: u32) -> Search {
        let stones = Colour::BOTH.map(|colour| *self.board().rows(colour));
        let opens = self.has_swap_rule() && self.turns().is_empty() && self.setup().is_none();
        let one_stone = !opens && !self.may_swap();
        Search { stones, to_move: self.to_move(), one_stone, seed, budget }
    }

    /// To name the first stone, where a swap is allowed, is to swap.
    fn turn_from(&self, choice: &Choice) -> Result<Turn, Fault> {
        let (row, column) = choice.first;
        let stone = Cell::new(row.into(), column.into()).map(Turn::Stone).ok_or_else(|| {
            Fault::Illegal(format!("row {row}, column {column} (from 0) is off the board"))
        })?;
        Ok(if self.may_swap() && self.turns() == [stone] { Turn::SwapPieces } else { stone })
    }
}
