//! The folder of a training run. Each file appears whole or not at all, so a run can be killed at
//! any time and loses only the step that it was in. The log has a hash of each, so that the run
//! replaces and deletes only what it wrote itself.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sixfold_hdl::WeightsError;
use sixfold_referee::series::Tally;
use sixfold_sim::train::{LessonsError, Losses};

use crate::{overwrite, weights_file};

const LOG: &str = "training.json";
const FORMAT: u32 = 2;
pub const CHAMPION: &str = "weights.toml";
/// Where a file is written before it gets its name.
const UNFINISHED: &str = "unfinished.tmp";

/// All that decides a generation, besides the generations before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub seed: u64,
    pub self_play: u32,
    pub scans: u32,
    pub positions: u64,
    pub duels: u32,
    /// How many lessons the games of `--games` gave.
    pub recorded_lessons: usize,
    /// That of `--shape`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    /// The hash of the weights of `--teacher`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teacher: Option<String>,
}

/// A finished generation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generation {
    pub number: u32,
    pub terms: Terms,
    pub lessons: usize,
    pub losses: Losses,
    /// The matches in which it took 0, ½, 1, 1½ and 2 points from the champion.
    pub matches: [u32; 5],
    /// It became the champion.
    pub kept: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Log {
    format: u32,
    pub generations: Vec<Generation>,
    /// The terms of the generation that is under way.
    pending: Option<Terms>,
    /// The SHA-256 of each file as it was written. Format 1 has none.
    #[serde(default)]
    written: BTreeMap<String, String>,
}

/// The weights of either game.
pub trait AnyWeights: Default + PartialEq + fmt::Display + FromStr<Err = WeightsError> {}

impl<W: Default + PartialEq + fmt::Display + FromStr<Err = WeightsError>> AnyWeights for W {}

pub struct Folder<W> {
    path: PathBuf,
    pub log: Log,
    _lock: File,
    game: PhantomData<W>,
}

/// The endings of a generation's two files.
const WEIGHTS: &str = "toml";
const LESSONS: &str = "lessons";

fn name(generation: u32, ending: &str) -> String {
    format!("generation-{generation}.{ending}")
}

fn names(generation: u32) -> [String; 2] {
    [LESSONS, WEIGHTS].map(|ending| name(generation, ending))
}

pub fn hash(contents: &[u8]) -> String {
    format!("{:x}", Sha256::digest(contents))
}

impl<W: AnyWeights> Folder<W> {
    /// Opens a run, or starts one in an empty folder from the weights in `start`.
    pub fn open(path: &Path, start: Option<&Path>) -> Result<Self> {
        let (name, weights) = (path.display(), weights_file::read::<W>(start)?);
        fs::create_dir_all(path).with_context(|| format!("cannot make {name}"))?;
        let lock = File::open(path).with_context(|| format!("cannot open {name}"))?;
        lock.try_lock()
            .map_err(|_| anyhow!("another run is using {name}; choose another --out"))?;
        let log = Log { format: FORMAT, ..Log::default() };
        let mut folder = Folder { path: path.into(), log, _lock: lock, game: PhantomData };

        if path.join(LOG).exists() {
            let log = read_log(&path.join(LOG));
            folder.log =
                log.with_context(|| format!("cannot read {}", path.join(LOG).display()))?;
            if folder.log.format == 1 {
                folder.adopt_files()?;
            }
        } else {
            let is_empty = fs::read_dir(path)?.flatten().all(|file| file.file_name() == UNFINISHED);
            ensure!(
                is_empty,
                "{name} has files that are not a training run's; choose another --out"
            );
            folder.save_log()?;
        }
        if !folder.has_weights(0) {
            ensure!(
                start.is_some() || (folder.next() == 1 && folder.log.pending.is_none()),
                "{} is missing; give the weights that the run started from with --from",
                folder.file(0, WEIGHTS).display()
            );
            folder.save_weights(0, &weights)?;
        }
        ensure!(
            start.is_none() || folder.weights(0)? == weights,
            "the run in {name} started from other weights; leave out --from, or choose another --out"
        );
        folder.publish()?;
        Ok(folder)
    }

    /// Takes the files of the generations that a log of format 1 has begun for the run's own.
    fn adopt_files(&mut self) -> Result<()> {
        for name in (0..self.next() + u32::from(self.log.pending.is_some())).flat_map(names) {
            self.log.written.extend(self.hash_of(&name)?.map(|hash| (name, hash)));
        }
        self.log.format = FORMAT;
        Ok(())
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.path.join(name);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn hash_of(&self, name: &str) -> Result<Option<String>> {
        self.path.join(name).exists().then(|| Ok(hash(&self.read(name)?))).transpose()
    }

    /// Whether there is a file of this name that is not as the run wrote it.
    fn is_foreign(&self, name: &str) -> Result<bool> {
        let Some(found) = self.hash_of(name)? else { return Ok(false) };
        // The champion is a copy, and after a kill it may still be of an earlier generation.
        let mut own = self.log.written.iter().filter(|(own, _)| name == *own || name == CHAMPION);
        Ok(own.all(|(_, hash)| *hash != found))
    }

    fn refuse_foreign(&self, name: &str) -> Result<()> {
        ensure!(!self.is_foreign(name)?, overwrite::refusal(&self.path.join(name)));
        Ok(())
    }

    /// Refuses if somebody's file has a name that the generations up to `last` will need.
    pub fn check_names(&self, last: u32) -> Result<()> {
        (self.next()..=last).flat_map(names).try_for_each(|name| self.refuse_foreign(&name))
    }

    fn save(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.refuse_foreign(name)?;
        self.log.written.insert(name.to_owned(), hash(contents));
        self.save_log()?;
        self.write(name, contents)
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let (unfinished, path) = (self.path.join(UNFINISHED), self.path.join(name));
        File::create(&unfinished)
            .and_then(|mut file| file.write_all(contents).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&unfinished, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Deletes a file, unless it is somebody else's by now.
    fn discard(&mut self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if path.exists() && !self.is_foreign(name)? {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.log.written.remove(name);
        Ok(())
    }

    fn save_log(&self) -> Result<()> {
        self.write(LOG, (serde_json::to_string_pretty(&self.log)? + "\n").as_bytes())
    }

    fn publish(&mut self) -> Result<()> {
        // Only what opens as weights may be the champion.
        self.champion()?;
        self.save(CHAMPION, &self.read(&name(self.champions_number(), WEIGHTS))?)
    }

    /// Deletes the lessons of the finished generations, but for the last `remembered`.
    pub fn forget_lessons(&mut self, remembered: u32) -> Result<()> {
        let mut forgotten = 1..self.next().saturating_sub(remembered);
        forgotten.try_for_each(|generation| self.discard(&name(generation, LESSONS)))?;
        self.save_log()
    }

    /// The number of the next generation.
    pub fn next(&self) -> u32 {
        self.log.generations.len() as u32 + 1
    }

    /// Starts the next generation. Its files are kept if they were made on the same terms.
    pub fn begin(&mut self, terms: &Terms) -> Result<()> {
        self.check_names(self.next())?;
        let before = self.log.pending.replace(terms.clone());
        // The duels come after both files.
        if before.map(|before| Terms { duels: terms.duels, ..before }).as_ref() != Some(terms) {
            names(self.next()).iter().try_for_each(|name| self.discard(name))?;
        }
        self.save_log()
    }

    pub fn finish(&mut self, generation: Generation) -> Result<()> {
        self.log.generations.push(generation);
        self.log.pending = None;
        self.save_log()?;
        self.publish()
    }

    /// The last generation that won, or else the weights that the run started from.
    pub fn champion(&self) -> Result<W> {
        self.weights(self.champions_number())
    }

    fn champions_number(&self) -> u32 {
        let kept = self.log.generations.iter().rfind(|generation| generation.kept);
        kept.map_or(0, |generation| generation.number)
    }

    fn has(&self, generation: u32, ending: &str) -> bool {
        self.log.written.contains_key(&name(generation, ending))
            && self.file(generation, ending).exists()
    }

    fn file(&self, generation: u32, ending: &str) -> PathBuf {
        self.path.join(name(generation, ending))
    }

    /// `None` if they have not been played yet, or have been deleted.
    pub fn lessons<T>(
        &self,
        generation: u32,
        from_bytes: fn(&[u8]) -> Result<T, LessonsError>,
    ) -> Result<Option<T>> {
        let path = self.file(generation, LESSONS);
        let read = || anyhow::Ok(from_bytes(&fs::read(&path)?)?);
        let lessons = self.has(generation, LESSONS).then(read).transpose();
        lessons
            .with_context(|| format!("cannot read {}; delete it to go on without", path.display()))
    }

    pub fn save_lessons(&mut self, generation: u32, bytes: &[u8]) -> Result<()> {
        self.save(&name(generation, LESSONS), bytes)
    }

    pub fn has_weights(&self, generation: u32) -> bool {
        self.has(generation, WEIGHTS)
    }

    pub fn weights(&self, generation: u32) -> Result<W> {
        weights_file::read(Some(&self.file(generation, WEIGHTS)))
    }

    pub fn save_weights(&mut self, generation: u32, weights: &W) -> Result<()> {
        self.save(&name(generation, WEIGHTS), weights.to_string().as_bytes())
    }
}

fn read_log(path: &Path) -> Result<Log> {
    let json: serde_json::Value =
        serde_json::from_str(&sixfold_rules::text::read_settings(path, 1)?)?;
    let is_known = (1..=FORMAT).any(|format| json["format"] == format);
    ensure!(is_known, "this sixfold reads training runs of formats 1 to {FORMAT}");
    Ok(serde_json::from_value(json)?)
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Generation { number, lessons, losses, matches, kept, .. } = self;
        let tally = Tally(*matches);
        write!(
            f,
            "generation {number}: {lessons} lessons; losses {:.3} and {:.4}; ",
            losses.priors, losses.value
        )?;
        write!(
            f,
            "{:.1}% of {} games, Elo {}; ",
            100.0 * tally.score(),
            2 * tally.pairs(),
            tally.elo()
        )?;
        f.write_str(if *kept { "kept" } else { "not kept" })
    }
}
