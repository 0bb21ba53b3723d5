//! What can stop the flow.

use std::io;
use std::path::{Path, PathBuf};

/// Why a build, or loading one onto a board, stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A tool or its database is not installed.
    #[error("{what} was not found; `sixfold doctor --install {group}` installs it")]
    Missing {
        /// Its name.
        what: String,
        /// The group of the set-up script that installs it.
        group: &'static str,
    },
    /// A file cannot be read or written.
    #[error("{}: {cause}", .path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A board's facts, an option or a tool's output that cannot be used.
    #[error("{0}")]
    Input(String),
    /// A tool ran and failed.
    #[error("{tool} failed:\n{complaint}\nIts whole log is {}", .log.display())]
    Tool {
        /// Its name.
        tool: &'static str,
        /// The lines of its log that say why.
        complaint: String,
        /// The whole log.
        log: PathBuf,
    },
    /// The tools ran, and the design is not fit to load: too slow, too large, or with a latch.
    #[error("{0}")]
    Check(String),
}

impl Error {
    pub(crate) fn loop_at(place: &str) -> Error {
        Error::Check(format!(
            "a loop with no register in it leads to {place}, so that cannot be timed; break the loop"
        ))
    }

    pub(crate) fn not_decoded(place: &str, what: &str) -> Error {
        Error::Check(format!("the bitstream has {what} at {place}, which the flow never builds"))
    }

    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }
}
