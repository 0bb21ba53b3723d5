//! Reading records. Each game's form is told by its content, so a file may mix them.

mod c6;
mod decode;
mod error;
mod moves;
mod replay;
mod sgf;
mod tree;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{FileError, Refusal};

use self::error::Flaw;
use super::{AnyRecord, Notation, Record};
use crate::hex::Size;

/// The largest file that is read: about half a million games.
pub const MAX_BYTES: u64 = 256 << 20;

/// The deepest that SGF variations may nest. A game that branches at every stone needs 361.
pub const MAX_DEPTH: usize = 1000;

/// The text of a file of records.
///
/// ```
/// use sixfold_rules::record::RecordFile;
///
/// let file = RecordFile::from_bytes("two.txt", b"j10 i9k9\n(;B[j10];W[i9j10])".to_vec())?;
/// let games: Vec<_> = file.games().collect();
/// assert!(games[0].is_ok());
/// let refusal = games[1].as_ref().unwrap_err().to_string();
/// assert_eq!(refusal, "two.txt:2: game 2, turn 2: j10 is already taken");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RecordFile {
    name: String,
    text: String,
    /// SGF and C6 games may have prose between them. In a file of move lists it is a mistake.
    has_bracketed_games: bool,
    hex_lists: Option<Size>,
}

impl RecordFile {
    /// Reads a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<RecordFile, FileError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let mut fill = |source: &mut dyn Read| source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        let read = if name == "-" {
            fill(&mut io::stdin())
        } else if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
            return Err(FileError::TooLarge(name));
        } else {
            File::open(path).and_then(|mut file| fill(&mut file))
        };
        match read {
            Ok(_) => RecordFile::from_bytes(&name, bytes),
            Err(why) => Err(FileError::Unreadable(name, why)),
        }
    }

    /// Takes a file's bytes. `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<RecordFile, FileError> {
        let name = name.to_owned();
        if bytes.len() as u64 > MAX_BYTES {
            return Err(FileError::TooLarge(name));
        }
        let Some(text) = decode::text(bytes) else { return Err(FileError::NotText(name)) };
        let has_bracketed_games = next_bracketed_game(&text).is_some();
        if !has_bracketed_games && !text.lines().any(moves::starts_game) {
            return Err(FileError::NoGames(name));
        }
        Ok(RecordFile { name, text, has_bracketed_games, hex_lists: None })
    }

    /// A move list does not name its game. It is read as Connect6, or with a size here as Hex.
    pub fn with_hex_move_lists(self, size: Option<Size>) -> RecordFile {
        RecordFile { hex_lists: size, ..self }
    }

    /// Each game in turn, or why it is refused. One bad game does not hide those after it.
    pub fn games(&self) -> impl Iterator<Item = Result<AnyRecord, Refusal>> {
        let mut rest = self.text.as_str();
        let (mut game, mut line, mut counted) = (0, 1, 0);
        std::iter::from_fn(move || {
            rest = self.skip_to_game(rest)?;
            let start = self.text.len() - rest.len();
            line += self.text[counted..start].matches('\n').count();
            (game, counted) = (game + 1, start);
            let reading = if tree::starts_game(rest) {
                sgf::read(&mut rest)
            } else if c6::starts_game(rest) {
                c6::read(&mut rest).map(AnyRecord::Connect6)
            } else {
                moves::read(take_line(&mut rest), self.hex_lists)
            };
            Some(reading.map_err(|Flaw { turn, reason }| Refusal {
                file: self.name.clone(),
                line,
                game,
                turn,
                reason,
            }))
        })
    }

    fn skip_to_game<'a>(&self, mut rest: &'a str) -> Option<&'a str> {
        loop {
            rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
            // A whole file may be one line, so look no further along it than its next game.
            let stop = |&at: &usize| rest.as_bytes()[at] == b'\n' || opens_game(rest, at);
            let (prose, after) = rest.split_at((0..rest.len()).find(stop).unwrap_or(rest.len()));
            if prose.starts_with('#') {
                take_line(&mut rest);
            } else if prose.is_empty()
                || moves::starts_game(prose)
                || !self.has_bracketed_games && !moves::is_blank(prose)
            {
                return Some(rest);
            } else {
                rest = after;
            }
        }
    }
}

/// Every game in a file, all of which must be legal and played on a board like `start`'s.
pub fn read_games<G: Notation>(path: &Path, start: &G) -> Result<Vec<Record<G>>, FileError> {
    let file = RecordFile::open(path)?.with_hex_move_lists(start.hex_size());
    let fitting = |(game, reading): (usize, Result<AnyRecord, Refusal>)| {
        G::from_any(reading?)
            .filter(|record| record.game.hex_size() == start.hex_size())
            .ok_or_else(|| {
                let size = start.hex_size().map(|size| format!(" on {size}×{size}"));
                let wanted = format!("{}{}", G::NAME, size.unwrap_or_default());
                FileError::OtherGame { file: file.name.clone(), game, wanted }
            })
    };
    (1..).zip(file.games()).map(fitting).collect()
}

fn take_line<'a>(rest: &mut &'a str) -> &'a str {
    let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
    *rest = after;
    line
}

/// Where the next SGF or C6 game begins.
fn next_bracketed_game(text: &str) -> Option<usize> {
    (0..text.len()).find(|&at| opens_game(text, at))
}

fn opens_game(text: &str, at: usize) -> bool {
    match text.as_bytes()[at..] {
        [b'(', b'(', ..] => false,
        [b'(', ..] => tree::starts_game(&text[at..]),
        [b'{', ..] => c6::starts_game(&text[at..]),
        _ => false,
    }
}

/// A name or a note on one line, with nothing in it that a terminal would obey.
fn plain_text(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}
