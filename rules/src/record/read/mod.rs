//! Reading records. Each game's form is told by its content, so a file may mix them.

mod c6;
mod decode;
mod error;
mod guess;
mod link;
mod log;
mod moves;
mod nodes;
mod replay;
mod sgf;
mod syntax;
mod text;
mod variations;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{FileError, Refusal};

use self::error::Flaw;
use self::moves::Lists;
use self::text::{next_bracketed_game, opens_game, starts_c6, starts_sgf, take_line};
use super::{AnyRecord, Notation, Record, Tree};
use crate::hex::Size;

/// The largest file that is read: about half a million games.
const MOST_MIB: u64 = 256;
/// Openings are all held in memory.
const MOST_MIB_OF_OPENINGS: u64 = 8;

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
    /// Other forms may have prose between their games. In a file of move lists it is a mistake.
    allows_prose: bool,
    lists: Lists,
}

/// Where a game begins in its [`RecordFile`].
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    offset: usize,
    line: usize,
    game: usize,
}

impl RecordFile {
    /// Reads a file, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<RecordFile, FileError> {
        RecordFile::open_at_most(path, MOST_MIB)
    }

    /// Reads a list of openings, in which a stone alone on its line is a game of its own.
    pub fn open_openings(path: &Path) -> Result<RecordFile, FileError> {
        let lists = Lists { hex: None, are_openings: true };
        Ok(RecordFile { lists, ..RecordFile::open_at_most(path, MOST_MIB_OF_OPENINGS)? })
    }

    fn open_at_most(path: &Path, mib: u64) -> Result<RecordFile, FileError> {
        let name = path.display().to_string();
        let (mut bytes, most) = (Vec::new(), mib << 20);
        let mut fill = |source: &mut dyn Read| source.take(most + 1).read_to_end(&mut bytes);
        let length = match path.metadata() {
            _ if name == "-" => fill(&mut io::stdin()),
            Ok(metadata) if metadata.len() > most => Ok(usize::MAX),
            _ => File::open(path).and_then(|mut file| fill(&mut file)),
        };
        match length {
            Ok(length) if length as u64 > most => Err(FileError::TooLarge(name, mib)),
            Ok(_) => RecordFile::from_bytes(&name, bytes),
            Err(why) => Err(FileError::Unreadable(name, why)),
        }
    }

    /// Takes a file's bytes. `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<RecordFile, FileError> {
        let name = name.to_owned();
        let Some(text) = decode::text(bytes) else { return Err(FileError::NotText(name)) };
        let start = text.trim_start().chars().take(16).collect::<String>().to_ascii_lowercase();
        if ["<!doctype html", "<html"].iter().any(|tag| start.starts_with(tag)) {
            return Err(FileError::WebPage(name));
        }
        let allows_prose = next_bracketed_game(&text).is_some()
            || text.lines().any(|line| log::starts_game(line) || link::starts_game(line));
        if !allows_prose && !text.lines().any(moves::starts_game) {
            return Err(FileError::NoGames(name));
        }
        Ok(RecordFile { name, text, allows_prose, lists: Lists::default() })
    }

    /// A move list does not name its game. With a size here it is Hex. Without, it is Connect6
    /// unless it shows that it is not; see [`Record::caveat`].
    pub fn with_hex_move_lists(self, size: Option<Size>) -> RecordFile {
        RecordFile { lists: Lists { hex: size, ..self.lists }, ..self }
    }

    /// Each game in turn, or why it is refused. One bad game does not hide those after it.
    pub fn games(&self) -> impl Iterator<Item = Result<AnyRecord, Refusal>> {
        self.bookmarked_games().map(|(_, game)| game)
    }

    /// As [`RecordFile::games`], but each must be played out on a board like `start`'s.
    pub fn games_on<G: Notation>(
        &mut self,
        start: &G,
    ) -> impl Iterator<Item = Result<Record<G>, FileError>> {
        let size = start.setting().hex_size();
        self.lists.hex = size;
        let name = &self.name;
        (1..).zip(self.games()).map(move |(game, reading)| {
            match G::from_any(reading?).filter(|it| it.game.setting().hex_size() == size) {
                Some(it) if it.game.setup().is_some() => Err(FileError::SetUp(name.clone(), game)),
                Some(record) => Ok(record),
                None => {
                    let size = size.map(|size| format!(" on {size}×{size}")).unwrap_or_default();
                    Err(FileError::OtherGame(name.clone(), game, format!("{}{size}", G::NAME)))
                }
            }
        })
    }

    /// As [`RecordFile::games`], and each with its place for [`RecordFile::tree_at`].
    pub fn bookmarked_games(&self) -> impl Iterator<Item = (Bookmark, Result<AnyRecord, Refusal>)> {
        self.each_game(|rest| self.read_game(rest, None))
    }

    /// As [`RecordFile::games`], and each with its variations, comments and other properties.
    pub fn trees(&self) -> impl Iterator<Item = Result<(AnyRecord, Tree), Refusal>> {
        self.each_game(|rest| self.read_tree(rest)).map(|(_, tree)| tree)
    }

    /// One of [`RecordFile::trees`], without reading those before it.
    pub fn tree_at(&self, bookmark: Bookmark) -> Result<(AnyRecord, Tree), Refusal> {
        let mut rest = self.text.get(bookmark.offset..).unwrap_or_default();
        self.read_tree(&mut rest).map_err(|flaw| self.refusal(bookmark, flaw))
    }

    fn read_tree(&self, rest: &mut &str) -> Result<(AnyRecord, Tree), Flaw> {
        let mut tree = Tree::default();
        let record = self.read_game(rest, Some(&mut tree))?;
        if tree.nodes.is_empty() {
            tree = crate::with_record!(&record, record => Tree::of(record));
        }
        Ok((record, tree))
    }

    fn read_game(&self, rest: &mut &str, tree: Option<&mut Tree>) -> Result<AnyRecord, Flaw> {
        if starts_sgf(rest) {
            return sgf::read(rest, tree);
        } else if starts_c6(rest) {
            return c6::read(rest).map(AnyRecord::Connect6);
        }
        let line = take_line(&mut { *rest });
        if link::starts_game(line) {
            link::read(take_line(rest)).map(AnyRecord::Hex)
        } else if log::starts_game(line) {
            log::read(rest, self.lists.hex)
        } else {
            moves::read(rest, self.lists)
        }
    }

    fn each_game<T>(
        &self,
        read: impl Fn(&mut &str) -> Result<T, Flaw>,
    ) -> impl Iterator<Item = (Bookmark, Result<T, Refusal>)> {
        let mut rest = self.text.as_str();
        let mut at = Bookmark { offset: 0, line: 1, game: 0 };
        std::iter::from_fn(move || {
            rest = self.skip_to_game(rest)?;
            let offset = self.text.len() - rest.len();
            let line = at.line + self.text[at.offset..offset].matches('\n').count();
            at = Bookmark { offset, line, game: at.game + 1 };
            Some((at, read(&mut rest).map_err(|flaw| self.refusal(at, flaw))))
        })
    }

    fn refusal(&self, Bookmark { line, game, .. }: Bookmark, flaw: Flaw) -> Refusal {
        Refusal { file: self.name.clone(), line, game, turn: flaw.turn, reason: flaw.reason }
    }

    fn skip_to_game<'a>(&self, mut rest: &'a str) -> Option<&'a str> {
        loop {
            rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
            // A whole file may be one line, so look no further along it than its next game.
            let stop = |&at: &usize| rest.as_bytes()[at] == b'\n' || opens_game(rest, at);
            let (prose, after) = rest.split_at((0..rest.len()).find(stop).unwrap_or(rest.len()));
            if prose.starts_with('#') && !link::starts_game(prose) {
                take_line(&mut rest);
            } else if prose.is_empty()
                || [moves::starts_game, log::starts_game, link::starts_game]
                    .iter()
                    .any(|is| is(prose))
                || !self.allows_prose && !moves::is_blank(prose)
            {
                return Some(rest);
            } else {
                rest = after;
            }
        }
    }
}
