//! `human`: a person at the terminal.

mod console;
mod spelling;

use std::io;
use std::time::Duration;

use sixfold_referee::contest::Entrant;
use sixfold_rules::{Answer, Fault, Player};

pub use console::{Console, Said};
pub use spelling::{Token, Typed, tokens};

pub fn entrant<G: Typed>() -> Entrant<G> {
    let mut entrant = Entrant::software("human", || Human);
    entrant.exclusive = Some("the terminal".to_owned());
    entrant
}

/// Talks on standard error, since standard output is for the result of the match.
struct Human;

impl<G: Typed> Player<G> for Human {
    fn choose(&mut self, game: &G, _limit: Option<Duration>) -> Result<Answer<G::Turn>, Fault> {
        let mut console = Console::on(io::stderr());
        let said = (console.show(game).and_then(|()| console.say(G::SPELLING)))
            .and_then(|()| console.ask_turn(game, &[("resign", ())]));
        match said.map_err(|why| Fault::Gone(format!("the terminal has gone: {why}")))? {
            Said::Turn(turn) => Ok(turn.into()),
            Said::Word(()) => Err(Fault::Resigned),
            Said::Nothing => Err(Fault::Gone("the input has ended".to_owned())),
        }
    }

    fn finish(&mut self, game: &G) {
        if let Err(why) = Console::on(io::stderr()).show(game) {
            log::debug!("cannot show the last position: {why}");
        }
    }
}
