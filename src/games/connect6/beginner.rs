//! `beginner`: a Connect6 opponent that someone new to the game can beat.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_referee::contest::Entrant;
use sixfold_referee::house::House;
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player};

pub fn entrant() -> Entrant<Position> {
    Entrant::software("beginner", || Beginner {
        house: House::default(),
        rng: ChaCha8Rng::seed_from_u64(0),
    })
}

/// Takes a win. Otherwise it lays the house player's first stone and a second anywhere near, so
/// it blocks a single threat and seldom a double one.
struct Beginner {
    house: House,
    rng: ChaCha8Rng,
}

/// How far the second stone may lie from the first, in rows and in columns.
const REACH: usize = 2;

impl Player<Position> for Beginner {
    fn start(&mut self, opening: &Position, colour: Colour, seed: u64) -> Result<(), Fault> {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
        self.house.start(opening, colour, seed)
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let turn = self.house.choose(game, limit)?.turn;
        let mut after = game.clone();
        let (Turn::Two(first, second), Ok(()), None) = (turn, after.play(turn), after.outcome())
        else {
            return Ok(turn.into());
        };
        let near = game.board().empty_points().filter(|point| {
            let distance =
                point.row().abs_diff(first.row()).max(point.column().abs_diff(first.column()));
            (1..=REACH).contains(&distance)
        });
        Ok(Turn::Two(first, near.choose(&mut self.rng).unwrap_or(second)).into())
    }
}
