//! Entries to the AI Wars contest: a C file with one function, named as the file is.

mod build;
mod check;
mod player;

use std::io;
use std::path::PathBuf;

pub use build::Entry;
pub use check::Breach;
pub use player::EntryPlayer;

/// Why a file cannot play as an entry.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    /// The file cannot be read.
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    /// This program, which the build needs, cannot be run.
    #[error("cannot build an entry with {0}: {1}; install a C compiler (Debian: apt install gcc)")]
    NoTool(String, io::Error),
    /// The build's folder cannot be written.
    #[error("cannot write to a temporary folder: {0}")]
    NoRoom(#[from] io::Error),
    /// The file, and the compiler's complaint.
    #[error("{0} does not compile:\n{1}")]
    DoesNotCompile(PathBuf, String),
    /// The file, and every rule that it breaks.
    #[error("{} breaks the contest's rules:{}", .0.display(), check::list(.1))]
    BreaksRules(PathBuf, Vec<Breach>),
}
