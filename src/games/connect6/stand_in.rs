//! `house` in the place of a player that fails, for a GUI that understands no answer but a turn.

use std::time::Duration;

use anyhow::Result;
use sixfold_referee::contest::Entrant;
use sixfold_referee::house::House;
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player, Seat};

/// A seat that always gives a legal turn. If its player could not be seated at all, it is `house`
/// by name as well.
pub fn behind(seat: Result<Seat<Position>>) -> Result<Seat<Position>> {
    match seat {
        Ok(seat) => {
            let player = Box::new(WithStandIn { player: seat.player, failure: None });
            Ok(Seat { player, ..seat })
        }
        Err(why) => {
            log::error!("{why:#}; house plays instead");
            Ok(Entrant::software("house", House::default).seat()?)
        }
    }
}

struct WithStandIn {
    player: Box<dyn Player<Position>>,
    /// Why the player is out of this game.
    failure: Option<Fault>,
}

impl Player<Position> for WithStandIn {
    fn start(&mut self, opening: &Position, colour: Colour, seed: u64) -> Result<(), Fault> {
        self.failure = self.player.start(opening, colour, seed).err();
        Ok(())
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let answer = self.failure.take().map_or_else(|| self.player.choose(game, limit), Err);
        let legal = answer.and_then(|answer| match game.clone().play(answer.turn) {
            Ok(()) => Ok(answer),
            Err(why) => Err(Fault::Illegal(why.to_string())),
        });
        legal.or_else(|fault| {
            log::error!("{fault}; house plays this turn instead");
            self.failure = Some(fault);
            House::default().choose(game, limit)
        })
    }

    fn finish(&mut self, game: &Position) {
        self.player.finish(game);
    }
}
