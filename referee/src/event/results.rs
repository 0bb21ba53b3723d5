use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Bout, Entry, EventError, Format, Plan};
use crate::contest::{Score, Seating};

pub(super) const FILE: &str = "journal.jsonl";
pub(super) const VERSION: u32 = 1;

/// Ten times the line of the longest game, or the plan of the largest tournament.
const LONGEST_LINE: u64 = 4 << 20;

/// The journal's first line.
#[derive(Serialize, Deserialize)]
pub(super) struct Header<P> {
    pub sixfold_journal: u32,
    pub plan: P,
}

/// An event's plan and the scores of its finished games. The games themselves stay on disk.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) path: PathBuf,
    plan: Plan,
    /// Each game's score, and where its line starts.
    games: BTreeMap<(Bout, Seating), (Score, u64)>,
    /// Where the last whole line ends.
    pub(super) length: u64,
}

impl Results {
    /// Reads the journal in `folder`, finished or still being written.
    pub fn read(folder: &Path) -> Result<Results, EventError> {
        let path = folder.join(FILE);
        let file = File::open(&path).map_err(|why| EventError::Read(path.clone(), why))?;
        let unwritten = io::Error::other("the event has not begun");
        Results::load(&path, &file)?.ok_or(EventError::Read(path, unwritten))
    }

    /// What the event is.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The number of finished games.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// How one game ended, if it is finished.
    pub fn score(&self, bout: Bout, seating: Seating) -> Option<Score> {
        self.games.get(&(bout, seating)).map(|&(score, _)| score)
    }

    /// A match's scores, once both its games are finished.
    pub fn pair(&self, bout: Bout) -> Option<[Score; 2]> {
        let [first, second] = Seating::BOTH.map(|seating| self.score(bout, seating));
        Some([first?, second?])
    }

    /// The same event with only the games of the matches that `counts` accepts.
    pub fn only(&self, counts: impl Fn(Bout) -> bool) -> Results {
        let mut results = self.clone();
        results.games.retain(|&(bout, _), _| counts(bout));
        results
    }

    /// Reads back every game, in the event's order whatever order they finished in.
    pub fn entries(
        &self,
    ) -> Result<impl Iterator<Item = Result<Entry, EventError>> + '_, EventError> {
        let unreadable = |why| EventError::Read(self.path.clone(), why);
        let mut file = BufReader::new(File::open(&self.path).map_err(unreadable)?);
        let mut read = move |offset| {
            file.seek(SeekFrom::Start(offset))?;
            Ok(serde_json::from_slice(&read_line(&mut file)?)?)
        };
        Ok(self.games.values().map(move |&(_, offset)| read(offset).map_err(unreadable)))
    }

    pub(crate) fn new(path: &Path, plan: Plan, length: u64) -> Results {
        Results { path: path.to_owned(), plan, games: BTreeMap::new(), length }
    }

    /// Notes a game whose line of `length` bytes follows the last.
    pub(crate) fn add(&mut self, bout: Bout, seating: Seating, score: Score, length: usize) {
        self.games.insert((bout, seating), (score, self.length));
        self.length += length as u64;
    }

    /// `None` if not even the first line is whole. A last line that is torn is left out.
    pub(super) fn load(path: &Path, file: &File) -> Result<Option<Results>, EventError> {
        let damaged = |line, why| EventError::Damaged { path: path.to_owned(), line, why };
        let mut file = BufReader::new(file);
        let mut next = || read_line(&mut file).map_err(|why| EventError::Read(path.into(), why));

        let first = next()?;
        if !first.ends_with(b"\n") && is_torn_header(&first) {
            return Ok(None);
        }
        let plan = read_plan(&first).map_err(|why| damaged(1, why))?;
        let mut results = Results::new(path, plan, first.len() as u64);
        for number in 2.. {
            let line = next()?;
            if !line.ends_with(b"\n") {
                break;
            }
            match serde_json::from_slice::<Entry>(&line) {
                Ok(entry) => results.add(entry.bout, entry.seating, entry.score(), line.len()),
                Err(_) if line.trim_ascii().is_empty() => results.length += line.len() as u64,
                // After a power cut, a last write can have its end on disk but not its start.
                Err(_) if next()?.is_empty() => break,
                Err(_) => {
                    let why = "this is not a game; delete the line to have its game played again";
                    return Err(damaged(number, why.to_owned()));
                }
            }
        }
        Ok(Some(results))
    }
}

/// Whether these bytes are what a cut-off run leaves, and not somebody's file of the same name.
fn is_torn_header(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.iter().zip(br#"{"sixfold_journal":"#).all(|(&byte, &due)| byte == due || byte == 0)
}

fn read_plan(line: &[u8]) -> Result<Plan, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let header: Header<serde_json::Value> =
        serde_json::from_slice(line).map_err(|_| "this is not a sixfold journal")?;
    let version = header.sixfold_journal;
    if version != VERSION {
        return Err(format!("this journal is of version {version}; it needs a newer sixfold"));
    }
    let plan: Plan = serde_json::from_value(header.plan).map_err(|why| why.to_string())?;
    match (plan.format, plan.players.len()) {
        (Format::Series, 3..) | (_, 0 | 1) => Err("the number of players is wrong".to_owned()),
        _ => Ok(plan),
    }
}

fn read_line(file: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    if file.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE {
        return Err(io::Error::other("it has a line of over 4 MiB, so it is not a journal"));
    }
    Ok(line)
}
