use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program to run as a player. No shell is involved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The executable, or a bare name to look for on `PATH`.
    pub path: PathBuf,
    /// The words after it.
    pub arguments: Vec<OsString>,
    /// The working folder, if it is not ours.
    pub folder: Option<PathBuf>,
}

/// How to bring up an engine, whatever it speaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// What to run.
    pub program: Program,
    /// Lines sent once, each time the program starts.
    pub setup: Vec<String>,
    /// The time allowed from starting the program to its first answer.
    pub startup: Option<Duration>,
}

/// Why a program cannot be started.
#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    /// The command cannot be split into words.
    #[error("the command is empty or has an unclosed quote")]
    Unreadable,
    /// This working folder does not exist.
    #[error("the working folder {0} does not exist")]
    NoFolder(PathBuf),
    /// The system would not run this file.
    #[error("cannot run {0}: {1}; check its path, and that it is executable")]
    CannotRun(PathBuf, io::Error),
}

impl Program {
    /// Splits a command into words, with a shell's quoting. A program named with a slash is
    /// found from `base`, whatever its working folder; any other on the `PATH`.
    pub fn parse(command: &str, base: &Path) -> Result<Program, ProgramError> {
        let mut words = shlex::split(command).unwrap_or_default().into_iter();
        let name = words.next().ok_or(ProgramError::Unreadable)?;
        let path = if name.contains('/') {
            std::path::absolute(base.join(&name))
                .map_err(|why| ProgramError::CannotRun(name.into(), why))?
        } else {
            name.into()
        };
        Ok(Program { path, arguments: words.map(OsString::from).collect(), folder: None })
    }

    /// The file's name, without its folder or extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}
