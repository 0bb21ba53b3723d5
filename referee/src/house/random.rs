use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player};

use crate::contest::derive_seed;

/// Lays its stones on empty points chosen at random.
#[derive(Clone, Debug, Default)]
pub struct Random {
    seed: u64,
}

impl Player<Position> for Random {
    fn start(&mut self, _opening: &Position, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, game: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let empty: Vec<Point> = game.board().empty_points().collect();
        let mut rng = turn_rng(self.seed, game);
        let mut stones = empty.choose_multiple(&mut rng, game.stones_to_lay()).copied();
        let first = stones.next().ok_or(Fault::Resigned)?;
        Ok(stones.next().map_or(Turn::One(first), |second| Turn::Two(first, second)).into())
    }
}

/// The chance in one turn. It has no memory, so a turn taken back is played the same again.
pub(crate) fn turn_rng(seed: u64, game: &impl Game) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(derive_seed(seed, game.turns().len() as u64))
}
