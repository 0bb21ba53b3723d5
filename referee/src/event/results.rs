use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::amendment::difference;
use super::synopsis::Synopsis;
use super::{Bout, Entry, EventError, Format, Plan, Stage};
use crate::contest::{Score, Seating};

pub(super) const FILE: &str = "journal.jsonl";
/// Beside the journal, once a run has amended the plan in its first line.
pub(super) const AMENDED: &str = "journal-plan.json";
pub(super) const VERSION: u32 = 1;

/// Ten times the line of the longest game, or the plan of the largest tournament.
const LONGEST_LINE: u64 = 4 << 20;

/// The journal's first line, and the only line of an amended plan.
#[derive(Serialize, Deserialize)]
pub(super) struct Header<P> {
    pub sixfold_journal: u32,
    pub plan: P,
}

/// An event's plan and a synopsis of each of its finished games. The games themselves stay on disk.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) path: PathBuf,
    plan: Plan,
    /// Each game, and where its line starts.
    games: BTreeMap<(Bout, Seating), (Synopsis, u64)>,
    /// The games in the journal, with those that a mended player has to play again.
    recorded: usize,
    /// The highest revision of any player, in the plan or in those games.
    last_revision: u32,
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

    /// Whether the journal has a game, even one that no longer counts.
    pub fn has_begun(&self) -> bool {
        self.recorded > 0
    }

    /// How one game ended, if it is finished.
    pub(crate) fn score(&self, bout: Bout, seating: Seating) -> Option<Score> {
        self.games.get(&(bout, seating)).map(|(game, _)| game.score)
    }

    /// Whether the player at this place in the plan has a finished game.
    pub fn has_games(&self, player: usize) -> bool {
        self.pairings().any(|players| players.contains(&player))
    }

    /// A match's games, once both are finished.
    pub(crate) fn pair(&self, bout: Bout) -> Option<[&Synopsis; 2]> {
        let [first, second] = Seating::BOTH.map(|seating| self.games.get(&(bout, seating)));
        Some([&first?.0, &second?.0])
    }

    /// The players of each finished game.
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        self.games.values().map(|(game, _)| game.players)
    }

    /// For each finished game of a stage, its match's number and that match's players.
    pub(super) fn begun(&self, stage: Stage) -> impl Iterator<Item = (u32, [usize; 2])> {
        let games = self.games.iter().filter(move |((bout, _), _)| bout.stage == stage);
        games.map(|((bout, seating), (game, _))| (bout.number, seating.by_colour(game.players)))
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
        let mut read = self.reader()?;
        Ok(self.games.values().map(move |&(_, offset)| read(offset)))
    }

    /// Reads back a finished game of this match, if it has one.
    pub(super) fn either_entry(&self, bout: Bout) -> Option<Entry> {
        let (_, offset) = Seating::BOTH.iter().find_map(|&it| self.games.get(&(bout, it)))?;
        self.reader().ok()?(*offset).ok()
    }

    fn reader(&self) -> Result<impl FnMut(u64) -> Result<Entry, EventError>, EventError> {
        let unreadable = |why| EventError::Read(self.path.clone(), why);
        let mut file = BufReader::new(File::open(&self.path).map_err(unreadable)?);
        let mut read = move |offset| {
            file.seek(SeekFrom::Start(offset))?;
            Ok(serde_json::from_slice(&read_line(&mut file)?)?)
        };
        Ok(move |offset| read(offset).map_err(unreadable))
    }

    pub(crate) fn new(path: &Path, plan: Plan, length: u64) -> Results {
        let last_revision = plan.players.iter().map(|player| player.revision).fold(0, u32::max);
        let (path, games) = (path.to_owned(), BTreeMap::new());
        Results { path, plan, games, recorded: 0, last_revision, length }
    }

    /// A revision that no game has, even if the amended plan was lost.
    pub(super) fn next_revision(&self) -> u32 {
        self.last_revision.saturating_add(1)
    }

    /// Notes a game whose line of `length` bytes follows the last.
    pub(crate) fn add(&mut self, entry: &Entry, length: usize) {
        if let Some(game) = Synopsis::of(entry, &self.plan) {
            self.games.insert((entry.bout, entry.seating), (game, self.length));
        }
        self.recorded += 1;
        self.last_revision = entry.revisions.into_iter().fold(self.last_revision, u32::max);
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
        let plan = read_amended(path)?.filter(|it| difference(&plan, it).is_none()).unwrap_or(plan);
        let mut results = Results::new(path, plan, first.len() as u64);
        for number in 2.. {
            let line = next()?;
            if !line.ends_with(b"\n") {
                break;
            }
            match serde_json::from_slice::<Entry>(&line) {
                Ok(entry) => results.add(&entry, line.len()),
                Err(_) if line.trim_ascii().is_empty() => results.length += line.len() as u64,
                // After a power cut, a last write can have its end on disk but not its start.
                Err(_) if next()?.is_empty() => break,
                Err(_) => {
                    let why = "this is not a game; delete the line to have its game played again";
                    return Err(damaged(number, why.to_owned()));
                }
            }
        }
        if results.plan.pairs == 0 {
            results.infer_length();
            results.plan.check().map_err(|why| damaged(1, why))?;
        }
        Ok(Some(results))
    }

    /// A plan that gives no length is as long as its games show. Such a plan calls any round robin
    /// AI Wars, though only one for ratings is played more than once.
    fn infer_length(&mut self) {
        let last = |stage| self.begun(stage).map(|(number, _)| number).fold(1, u32::max);
        let players = self.plan.players.len() as u32;
        self.plan.pairs = match self.plan.format {
            Format::Series => last(Stage::Series),
            Format::Fpt { .. } => 1,
            _ => last(Stage::League).div_ceil(players * (players - 1) / 2),
        };
        if self.plan.format == Format::AiWars && self.plan.pairs > 1 {
            self.plan.format = Format::Rating;
        }
    }
}

#[cfg(test)]
impl Results {
    /// Notes a game that was never played, and is not on disk.
    pub(crate) fn imagine(
        &mut self,
        super::Fixture { bout, players, .. }: super::Fixture,
        seating: Seating,
        ending: crate::contest::Ending,
        moves: String,
    ) {
        let names = seating.by_colour(players).map(|it| self.plan.players[it].name.clone());
        let (micros, reports, cut_short, revisions) = Default::default();
        self.add(
            &Entry { bout, seating, names, ending, moves, micros, reports, cut_short, revisions },
            0,
        );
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
    plan.check().map(|()| plan)
}

fn read_amended(journal: &Path) -> Result<Option<Plan>, EventError> {
    let path = journal.with_file_name(AMENDED);
    match fs::read(&path) {
        Ok(text) => read_plan(&text).map(Some).map_err(|why| {
            let why = format!("{why}; move this file away, and the same command writes it anew");
            EventError::Damaged { path, line: 1, why }
        }),
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(why) => Err(EventError::Read(path, why)),
    }
}

fn read_line(file: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    if file.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE {
        return Err(io::Error::other("it has a line of over 4 MiB, so it is not a journal"));
    }
    Ok(line)
}
