//! A board as a player, over the framed protocol.

use std::borrow::BorrowMut;
use std::time::Duration;

use sixfold_rules::wire::frame::frame_bytes;
use sixfold_rules::wire::layout::{RESULT_LENGTH, SEARCH_LENGTH};
use sixfold_rules::wire::{FramedGame, Reply, Request, Search};
use sixfold_rules::{Answer, Colour, Fault, Player};

use super::Connection;
use super::connection::TRIES;
use super::exchange::Exchange;

/// A board that is reset while it thinks begins again, and at its full budget would be late. So
/// when the time is nearly gone, it is asked for a search of this fraction of the board's budget.
const LAST_CALL_DIVISOR: u32 = 100;
/// The time left for that search: twice what it takes, since the board's budget fits in a second.
const LAST_CALL_THINKING: Duration = Duration::from_millis(20);

/// Owns its [`Connection`] or borrows it.
pub(crate) struct FramedPlayer<C> {
    pub(super) connection: C,
    seed: u16,
    /// Its last search went unanswered, so the board may be gone.
    missed: bool,
}

impl<C: BorrowMut<Connection>> FramedPlayer<C> {
    pub(crate) fn new(connection: C) -> Self {
        FramedPlayer { connection, seed: 0, missed: false }
    }
}

impl<G: FramedGame, C: BorrowMut<Connection> + Send> Player<G> for FramedPlayer<C> {
    fn start(&mut self, opening: &G, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.seed = seed as u16;
        let connection = self.connection.borrow_mut();
        connection.check_game(opening).map_err(|why| Fault::Gone(why.to_string()))?;
        // A port that was unplugged since the last game fails here, and not in this one.
        connection.wire.drain(Duration::ZERO)?;
        if self.missed && !connection.answers()? {
            return Err(no_longer_answers());
        }
        self.missed = false;
        Ok(())
    }

    fn choose(&mut self, game: &G, limit: Option<Duration>) -> Result<Answer<G::Turn>, Fault> {
        let connection = self.connection.borrow_mut();
        let budget = connection.settings.budget.unwrap_or(0);
        let reply = ask(connection, game.to_search(self.seed, budget), limit);
        self.missed = !matches!(reply, Ok(Some(_)));
        match reply? {
            Some(Reply::Result(choice)) => {
                Ok(Answer { turn: game.turn_from(&choice)?, report: Some(choice.report) })
            }
            Some(Reply::Refusal(reason)) => Err(Fault::Garbage(format!("a refusal ({reason})"))),
            Some(_) => Err(Fault::Garbage("a frame that is not a result".into())),
            None if limit.is_some() => Err(Fault::Late),
            None => Err(no_longer_answers()),
        }
    }

    fn identity(&self) -> Option<String> {
        self.connection.borrow().describe()
    }
}

fn no_longer_answers() -> Fault {
    Fault::Gone("the board no longer answers; is it still on?".into())
}

fn ask(
    connection: &mut Connection,
    search: Search,
    limit: Option<Duration>,
) -> Result<Option<Reply>, Fault> {
    let deadline = connection.wire.deadline(limit);
    let tries = if limit.is_some() { usize::MAX } else { TRIES };
    let mut exchange = Exchange::new(&mut connection.sequence, Request::Search(search));
    if let Some((reserve, budget)) = limit.and_then(|limit| last_call(connection, limit)) {
        if let Some(reply) =
            exchange.run(&mut connection.wire, &connection.settings, deadline - reserve, tries)?
        {
            return Ok(Some(reply));
        }
        log::warn!("the board's time is nearly gone; asking it for a turn at {budget} scans");
        exchange = exchange
            .replace(&mut connection.sequence, Request::Search(Search { budget, ..search }));
    }
    exchange.run(&mut connection.wire, &connection.settings, deadline, tries)
}

/// How long before the deadline to ask for a quick search, and its budget, if that could help.
fn last_call(connection: &Connection, limit: Duration) -> Option<(Duration, u32)> {
    let settings = &connection.settings;
    let bytes = frame_bytes(SEARCH_LENGTH) + frame_bytes(0) + frame_bytes(RESULT_LENGTH);
    let reserve = settings.byte_times(bytes) + LAST_CALL_THINKING + settings.margin;
    let budget = (connection.identity()?.budget / LAST_CALL_DIVISOR).max(1);
    (budget < connection.budget()? && 2 * reserve < limit).then_some((reserve, budget))
}
