use std::time::Duration;

use rand::seq::IteratorRandom;
use sixfold_rules::hex::{Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Player};

use crate::house::turn_rng;

/// Lays its stone on an empty cell chosen at random.
#[derive(Clone, Debug, Default)]
pub struct Random(u64);

impl Player<Position> for Random {
    fn start(&mut self, _: &Position, _: Colour, seed: u64) -> Result<(), Fault> {
        *self = Random(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let cell = game.board().empty_cells().choose(&mut turn_rng(self.0, game));
        Ok(Turn::Stone(cell.ok_or(Fault::Resigned)?).into())
    }
}
