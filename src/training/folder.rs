//! The folder of a training run. Each file appears whole or not at all, so a run can be killed at
//! any time and loses only the step that it was in.

use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use sixfold_hdl::connect6::WeightsError;
use sixfold_referee::series::Tally;
use sixfold_sim::train::{LessonsError, Losses};

use crate::{text_file, weights_file};

const LOG: &str = "training.json";
const FORMAT: u32 = 1;
pub const CHAMPION: &str = "weights.toml";
/// Where a file is written before it gets its name.
const UNFINISHED: &str = "unfinished.tmp";

/// All that decides a generation, besides the generations before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub seed: u64,
    pub self_play: u32,
    pub scans: u32,
    pub positions: u64,
    pub duels: u32,
    /// How many lessons the games of `--games` gave.
    pub recorded_lessons: usize,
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

#[derive(Serialize, Deserialize)]
pub struct Log {
    format: u32,
    pub generations: Vec<Generation>,
    /// The terms of the generation that is under way.
    pending: Option<Terms>,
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

impl<W: AnyWeights> Folder<W> {
    /// Opens a run, or starts one in an empty folder from the weights in `start`.
    pub fn open(path: &Path, start: Option<&Path>) -> Result<Self> {
        let (name, weights) = (path.display(), weights_file::read::<W>(start)?);
        fs::create_dir_all(path).with_context(|| format!("cannot make {name}"))?;
        let lock = File::open(path).with_context(|| format!("cannot open {name}"))?;
        lock.try_lock()
            .map_err(|_| anyhow!("another run is using {name}; choose another --out"))?;
        let log = Log { format: FORMAT, generations: Vec::new(), pending: None };
        let mut folder = Folder { path: path.into(), log, _lock: lock, game: PhantomData };

        if path.join(LOG).exists() {
            let log = read_log(&path.join(LOG));
            folder.log =
                log.with_context(|| format!("cannot read {}", path.join(LOG).display()))?;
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

    fn save(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let (unfinished, path) = (self.path.join(UNFINISHED), self.path.join(name));
        File::create(&unfinished)
            .and_then(|mut file| file.write_all(contents.as_ref()).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&unfinished, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn save_log(&self) -> Result<()> {
        self.save(LOG, serde_json::to_string_pretty(&self.log)? + "\n")
    }

    fn publish(&self) -> Result<()> {
        self.save(CHAMPION, self.champion()?.to_string())
    }

    /// The number of the next generation.
    pub fn next(&self) -> u32 {
        self.log.generations.len() as u32 + 1
    }

    /// Starts the next generation. Its files are kept if they were made on the same terms.
    pub fn begin(&mut self, terms: Terms) -> Result<()> {
        let before = self.log.pending.replace(terms);
        // The duels come after both files.
        if before.map(|before| Terms { duels: terms.duels, ..before }) != Some(terms) {
            let begun = [LESSONS, WEIGHTS].into_iter().map(|ending| self.file(self.next(), ending));
            for path in begun.filter(|path| path.exists()) {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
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
        let kept = self.log.generations.iter().rfind(|generation| generation.kept);
        self.weights(kept.map_or(0, |generation| generation.number))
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
        let lessons = path.exists().then(read).transpose();
        lessons
            .with_context(|| format!("cannot read {}; delete it to go on without", path.display()))
    }

    pub fn save_lessons(&self, generation: u32, bytes: &[u8]) -> Result<()> {
        self.save(&name(generation, LESSONS), bytes)
    }

    pub fn has_weights(&self, generation: u32) -> bool {
        self.file(generation, WEIGHTS).exists()
    }

    pub fn weights(&self, generation: u32) -> Result<W> {
        weights_file::read(Some(&self.file(generation, WEIGHTS)))
    }

    pub fn save_weights(&self, generation: u32, weights: &W) -> Result<()> {
        self.save(&name(generation, WEIGHTS), weights.to_string())
    }
}

fn read_log(path: &Path) -> Result<Log> {
    let json: serde_json::Value = serde_json::from_str(&text_file::read(path)?)?;
    ensure!(json["format"] == FORMAT, "this sixfold reads training runs of format {FORMAT}");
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
