//! Named conformance checks for a board, ours or anyone's.
//!
//! The plain protocol cannot set up a position, so the checks of play steer short games towards
//! what they want to see. A board that speaks frames is also compared with the twin.

mod bench;
mod frames;
mod play;
mod windows;

use std::time::Duration;

use serde::Serialize;
use sixfold_rules::Player;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::FramedGame;

use crate::link::{Connection, LinkError};
use bench::Bench;

/// One check, and what it found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// Such as `plays-light`.
    pub name: &'static str,
    /// How it ended.
    pub verdict: Verdict,
    /// What was seen, in words.
    pub detail: String,
    /// For a failure, the last entries of the wire log.
    pub bytes: Vec<String>,
}

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The board did as it should.
    Passed,
    /// It did not.
    Failed,
    /// The check does not apply to this board, or could not bring about what it tests.
    Skipped,
}

/// What a board that speaks frames is compared with.
pub struct Comparison<'a, G> {
    /// The twin, at the budget that [`Connection::budget`] gives.
    pub twin: &'a mut dyn Player<G>,
    /// Unfinished games to ask both about.
    pub positions: &'a [G],
}

/// What a check saw, or why it did not pass.
type Finding = Result<String, Stop>;

enum Stop {
    Failed(String),
    Skipped(String),
}

/// Checks a Connect6 board that has `limit` for a turn, and reports each check as it ends. Play is
/// checked over the plain protocol, unless the settings force the framed one.
pub fn connect6(
    connection: Connection,
    limit: Option<Duration>,
    comparison: Option<Comparison<'_, Position>>,
    report: &mut dyn FnMut(Check),
) -> Result<(), LinkError> {
    connection.check_game(&Position::default())?;
    let mut bench = Bench::new(connection, limit);
    report(bench.check("identity", frames::identity));
    report(bench.check("plays-light", play::as_light));
    report(bench.check("plays-dark", play::as_dark));
    report(bench.check_if_alive("second-game", play::second_game));
    report(bench.check_if_alive("takes-a-win", play::takes_a_win));
    report(bench.check_if_alive("blocks-a-four", play::blocks_a_four));
    report(bench.check_if_alive("edges", play::edges));
    report(bench.check("equals-twin", |bench| frames::equals_twin(bench, comparison)));
    report(bench.check_time());
    Ok(())
}

/// Checks a board that plays the game of `start` over the framed protocol alone.
pub fn framed<G: FramedGame>(
    connection: Connection,
    start: &G,
    limit: Option<Duration>,
    comparison: Option<Comparison<'_, G>>,
    report: &mut dyn FnMut(Check),
) -> Result<(), LinkError> {
    connection.identity().ok_or(LinkError::NoFrames(G::NAME))?;
    connection.check_game(start)?;
    let mut bench = Bench::new(connection, limit);
    report(bench.check("identity", frames::identity));
    report(bench.check("equals-twin", |bench| frames::equals_twin(bench, comparison)));
    report(bench.check_time());
    Ok(())
}
