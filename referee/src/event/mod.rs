//! What a series and a tournament share: a [`Plan`], a folder with a [`Journal`] of finished
//! games, and the [`Runner`] that plays whatever the journal still lacks.
//!
//! Every game's opening and seed follow from the plan and its [`Bout`] alone. So games may run in
//! any order, and a run that is cut off and resumed plays the same games as an unbroken one.

mod entry;
mod journal;
mod live;
mod plan;
mod results;
mod runner;
mod seats;

use std::io;
use std::path::PathBuf;

pub use entry::{Bout, Entry, Fixture, Stage};
pub use journal::Journal;
pub use live::{Live, LiveGame};
pub use plan::{Competitor, Format, Plan, Setting};
pub use results::Results;
pub use runner::Runner;

use crate::contest::SeatError;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EventError {
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}; put that right, and the same command resumes")]
    Write(PathBuf, io::Error),
    #[error("{path}, line {line}: {why}")]
    Damaged { path: PathBuf, line: usize, why: String },
    #[error("{0} is in use by another run; wait for it, or give another --out")]
    InUse(PathBuf),
    #[error("{folder} holds a different event ({difference}); give another --out")]
    DifferentEvent { folder: PathBuf, difference: String },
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
    #[error(transparent)]
    Seat(#[from] SeatError),
}
