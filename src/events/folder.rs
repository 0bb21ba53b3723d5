//! The results in an event's folder. All can be made again from the journal, so each run writes
//! them anew. A ledger of their digests tells them from a user's files of the same names.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use sha2::{Digest, Sha256};
use sixfold_referee::event::{EventError, Results};

use crate::overwrite;

/// After its heading, a line for each result that was ever written: its SHA-256.
const LEDGER: &str = ".sixfold-results";
const HEADING: &str = "sixfold results 1";
/// Where a result is written before it gets its name.
const DRAFT: &str = ".sixfold-draft";

const OF_EVERY_EVENT: [&str; 4] = ["games.sgf", "report.html", "result.json", "result.txt"];
/// The runner writes these while games are in progress.
const LIVE: [&str; 2] = ["live.json", "live.part"];

pub struct Folder {
    pub path: PathBuf,
    results: Vec<&'static str>,
}

impl Folder {
    /// Refuses a folder in which somebody else's file stands where a result will go. `tables` are
    /// the results that this kind of event has besides the usual ones.
    pub fn check(path: &Path, tables: &[&'static str]) -> Result<Folder> {
        let folder = Folder { path: path.to_owned(), results: [&OF_EVERY_EVENT, tables].concat() };
        for name in LIVE {
            overwrite::only_if(&path.join(name), |text| text.starts_with(r#"{"sixfold_live""#))?;
        }
        // An earlier sixfold kept no ledger, and wrote results only beside a journal of games.
        let is_earlier = !path.join(LEDGER).exists()
            && match Results::read(path) {
                Ok(results) => results.games() > 0,
                Err(damage @ EventError::Damaged { .. }) => return Err(damage.into()),
                Err(_) => false,
            };
        if !is_earlier {
            folder.results.iter().try_for_each(|name| folder.check_file(name))?;
        }
        Ok(folder)
    }

    /// Starts the ledger, if there is none, with the results that [`Folder::check`] accepted.
    pub fn begin(&self) -> Result<()> {
        if self.path.join(LEDGER).exists() {
            return Ok(());
        }
        let earlier = self.results.iter().filter_map(|name| digest(&self.path.join(name)).ok());
        let lines = Vec::from_iter([HEADING.to_owned()].into_iter().chain(earlier));
        self.note(&lines.join("\n"))
            .with_context(|| format!("cannot write in {}", self.path.display()))
    }

    /// Writes a result, which appears whole or not at all.
    pub fn save(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        self.check_file(name)?;
        let (draft, path) = (self.path.join(DRAFT), self.path.join(name));
        let attempt = || {
            let mut file = BufWriter::new(File::create(&draft)?);
            write(&mut file)?;
            file.into_inner()?.sync_data()?;
            self.note(&digest(&draft)?)?;
            anyhow::Ok(fs::rename(&draft, &path)?)
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Saves the result as `result.txt` and `result.json`, and prints one of the two.
    pub fn announce(&self, result: &(impl Display + Serialize), json: bool) -> Result<()> {
        let forms = [
            ("result.txt", result.to_string()),
            ("result.json", serde_json::to_string_pretty(result)?),
        ];
        for (name, text) in &forms {
            self.save(name, |file| Ok(writeln!(file, "{text}")?))?;
        }
        Ok(writeln!(io::stdout(), "{}", forms[usize::from(json)].1)?)
    }

    fn check_file(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let ledger = fs::read_to_string(self.path.join(LEDGER)).unwrap_or_default();
        overwrite::only_if(&path, |_| digest(&path).is_ok_and(|digest| ledger.contains(&digest)))
    }

    fn note(&self, lines: &str) -> io::Result<()> {
        let mut ledger = File::options().append(true).create(true).open(self.path.join(LEDGER))?;
        ledger.write_all(format!("{lines}\n").as_bytes())?;
        ledger.sync_data()
    }
}

fn digest(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}
