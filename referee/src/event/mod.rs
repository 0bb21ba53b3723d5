//! What a series and a tournament share: a [`Plan`], a folder with a [`Journal`] of finished
//! games, and the [`Runner`] that plays whatever the journal still lacks.
//!
//! Every game's opening and seed follow from the plan and its [`Bout`] alone. So games may run in
//! any order, and a run that is cut off and resumed plays the same games as an unbroken one.

mod amendment;
mod entry;
mod journal;
#[allow(missing_docs, reason = "its fields are those of `Entry` and `Competitor`")]
mod live;
mod numbering;
mod plan;
mod results;
mod runner;
mod seats;
mod synopsis;

use std::io;
use std::path::PathBuf;

pub use entry::{Bout, Entry, Fixture, Rematch, Stage};
pub use journal::Journal;
pub use live::{Live, LiveGame};
pub use plan::{Competitor, Format, LeftOut, Plan};
pub use results::Results;
pub use runner::Runner;
pub use seats::Presence;
pub(crate) use synopsis::{Pace, Synopsis};

use crate::contest::SeatError;

/// Why an event cannot begin, or go on.
#[derive(Debug, thiserror::Error)]
pub enum EventError {
    /// This file cannot be read.
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    /// This file cannot be written, as on a full disk.
    #[error("cannot write {0}: {1}; put that right, and the same command resumes")]
    Write(PathBuf, io::Error),
    /// A whole line of the journal makes no sense.
    #[error("{path}, line {line}: {why}")]
    Damaged {
        /// The journal.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        why: String,
    },
    /// Another run holds this folder.
    #[error("{0} is in use by another run; wait for it, or give another --out")]
    InUse(PathBuf),
    /// The journal holds games of another plan.
    #[error("{folder} holds a different event ({difference}); give another --out")]
    DifferentEvent {
        /// The event's folder.
        folder: PathBuf,
        /// The first way in which the plans differ.
        difference: String,
    },
    /// Players that have games in the journal are no longer what they were.
    #[error("{}", amendment::refusal(players, *in_series))]
    Changed {
        /// Each one's name, and what has changed.
        players: Vec<(String, String)>,
        /// Every game is theirs, so none could be kept.
        in_series: bool,
    },
    /// The run was told to halt.
    #[error("the run was interrupted; the same command resumes")]
    Halted,
    /// Two players, and what only one of them can hold.
    #[error("{0} and {1} both need {2}, which cannot be shared")]
    Shared(String, String, String),
    /// A player was not there for a game, which is therefore not recorded.
    #[error(
        "{name} is not there ({why}); its game is not recorded, and the same command resumes once \
         that is put right"
    )]
    Absent {
        /// The player.
        name: String,
        /// What happened when it was called on.
        why: String,
    },
    /// A player cannot be made ready.
    #[error(transparent)]
    Seat(#[from] SeatError),
}
