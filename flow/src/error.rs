//! What can stop the flow.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{what} was not found; `sixfold doctor --install {group}` installs it")]
    Missing { what: String, group: &'static str },
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: io::Error },
    /// A board's facts, an option or a tool's output that cannot be used.
    #[error("{0}")]
    Input(String),
    #[error("{tool} failed:\n{complaint}\nIts whole log is {}", .log.display())]
    Tool { tool: &'static str, complaint: String, log: PathBuf },
    /// The tools ran, and the design is not fit to load: too slow, too large, or with a latch.
    #[error("{0}")]
    Check(String),
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }
}
