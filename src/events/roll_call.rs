//! Finds out, before any game, whether a player that somebody handed in can play at all.

use std::time::Duration;

use anyhow::{Error, Result};
use sixfold_referee::contest::{Entrant, SeatError};
use sixfold_referee::hex::EntryError;
use sixfold_referee::link::LinkError;
use sixfold_rules::{Colour, Fault, Seat};
use sixfold_sim::board::BoardError;

use super::Contested;
use crate::players::Kind;

/// The board time for a first turn, if the event sets no limit.
const PATIENCE: Duration = Duration::from_secs(4);
/// Behind sixfold's link, an engine that keeps to the job port has answered by then.
const LINKS_PROMISE: Duration = Duration::from_secs(1);

/// Starts a program, or builds a design and asks it for a turn. Any answer will do: a late or
/// illegal one is for its games to punish. Only a crate must keep to [`LINKS_PROMISE`].
pub fn roll_call<G: Contested>(entrant: &Entrant<G>, kind: Kind, start: &G) -> Result<()> {
    match kind {
        Kind::Engine | Kind::C => Ok(entrant.trial()?.player.start(start, Colour::Light, 0)?),
        Kind::Verilog | Kind::Rust => {
            let outcome = ask_for_a_turn(entrant.trial()?, kind, start);
            if outcome.is_err() && entrant.has_stand_in() {
                // It will have no game, so its waveform had better show this failure.
                ask_for_a_turn(entrant.seat()?, kind, start)?;
            }
            Ok(outcome?)
        }
        _ => Ok(()),
    }
}

fn ask_for_a_turn<G: Contested>(mut seat: Seat<G>, kind: Kind, start: &G) -> Result<(), Fault> {
    let game = start.contest_opening(0);
    seat.player.start(&game, game.to_move(), 0)?;
    let limit = seat.limit.unwrap_or(PATIENCE);
    match seat.player.choose(&game, Some(limit)) {
        Err(Fault::Late) if kind == Kind::Rust && limit >= LINKS_PROMISE => {
            let why = "its link answers, but its engine gives no turn; it must raise `job.done`, \
                       and soon after `job.hurry` rises";
            Err(Fault::Silent(why.into()))
        }
        Err(fault @ (Fault::Silent(_) | Fault::Gone(_))) => Err(fault),
        _ => Ok(()),
    }
}

/// Whether an error says that a player does not build or start, and not that the organiser made a
/// mistake or lacks a tool.
pub fn is_players_fault(error: &Error) -> bool {
    let has = |test: fn(&(dyn std::error::Error + 'static)) -> bool| error.chain().any(test);
    let is_organisers = has(|cause| {
        matches!(cause.downcast_ref(), Some(EntryError::NoTool(..) | EntryError::NoRoom(_)))
            || matches!(cause.downcast_ref(), Some(LinkError::Log { .. }))
            || cause.downcast_ref().is_some_and(|error| {
                !matches!(error, BoardError::Design(_) | BoardError::ToolFailed { .. })
            })
    });
    !is_organisers
        && has(|it| {
            it.is::<EntryError>()
                || it.is::<BoardError>()
                || it.is::<SeatError>()
                || it.is::<Fault>()
        })
}
