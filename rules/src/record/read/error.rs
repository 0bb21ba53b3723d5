use std::{fmt, io};

use serde::Serialize;

/// Why a file gives no games. Each variant starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The operating system could not open or read it.
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
    /// It has more than so many MiB.
    #[error("{0} is larger than the limit of {1} MiB; split it")]
    TooLarge(String, u64),
    /// It is binary.
    #[error("{0} is not a text file; unpack an archive, and save UTF-16 with its byte-order mark")]
    NotText(String),
    /// It is text, but in no form that is known.
    #[error("{0} holds no game: expected SGF, the C6 form or a move list such as `j10 i9k9`")]
    NoGames(String),
    /// The game of this number, from 1, is not the one that was asked for, or is on another board.
    #[error("{0}: game {1} is not a game of {2}")]
    OtherGame(String, usize, String),
    /// A web page, such as an event's report.
    #[error("{0} is a web page, not a record; beside a report.html, its games are in games.sgf")]
    WebPage(String),
    /// A game that begins from set-up stones, where only games that were played out will do.
    #[error("{0}: game {1} begins from set-up stones; only games that were played out serve here")]
    SetUp(String, usize),
    /// A game cannot be read, or is illegal.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why one game of a file is not read. Lines, games and turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct Refusal {
    /// The file's name.
    pub file: String,
    /// The line on which the game begins.
    pub line: usize,
    /// The game's place in the file.
    pub game: usize,
    /// The turn at fault, if the fault is in one.
    pub turn: Option<usize>,
    /// The cause, in words.
    pub reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: game {}", self.file, self.line, self.game)?;
        if let Some(turn) = self.turn {
            write!(f, ", turn {turn}")?;
        }
        write!(f, ": {}", self.reason)
    }
}

/// A refusal that does not yet know its place in the file.
pub(super) struct Flaw {
    pub turn: Option<usize>,
    pub reason: String,
}

impl Flaw {
    pub fn new(reason: impl ToString) -> Flaw {
        Flaw { turn: None, reason: reason.to_string() }
    }
}

/// The start of some text, in quotes, for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
