use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::results::{FILE, Header, VERSION};
use super::{Entry, EventError, Plan, Results};

/// An event's folder, held for writing. A line is only ever added, and is on disk on return.
#[derive(Debug)]
pub struct Journal {
    /// Locked until it is closed, however the run ends.
    file: File,
    results: Results,
}

impl Journal {
    /// Begins the event in `folder`, or resumes it there. A journal with no game yet gives way, so
    /// that a command with a mistake in it can be corrected.
    pub fn open(folder: &Path, plan: Plan) -> Result<Journal, EventError> {
        let path = folder.join(FILE);
        let unwritable = |why| EventError::Write(path.clone(), why);
        fs::create_dir_all(folder).map_err(unwritable)?;
        let mut options = File::options();
        let file = options.read(true).append(true).create(true).open(&path).map_err(unwritable)?;
        file.try_lock().map_err(|why| match why {
            TryLockError::WouldBlock => EventError::InUse(folder.to_owned()),
            TryLockError::Error(why) => unwritable(why),
        })?;

        let results = match Results::load(&path, &file)?.filter(|held| held.games() > 0) {
            Some(results) => {
                if let Some(difference) = results.plan().difference(&plan) {
                    return Err(EventError::DifferentEvent { folder: folder.into(), difference });
                }
                file.set_len(results.length).map_err(unwritable)?;
                results
            }
            None => {
                file.set_len(0).map_err(unwritable)?;
                let header = Header { sixfold_journal: VERSION, plan: &plan };
                let length = append(&file, &header).map_err(unwritable)?;
                // The file's name must reach the disk too. Not every file system can be asked.
                File::open(folder).and_then(|folder| folder.sync_all()).ok();
                Results::new(&path, plan, length as u64)
            }
        };
        Ok(Journal { file, results })
    }

    /// The games recorded so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    pub(super) fn folder(&self) -> &Path {
        self.results.path.parent().expect("the journal lies in its folder")
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Result<(), EventError> {
        let length = append(&self.file, entry)
            .map_err(|why| EventError::Write(self.results.path.clone(), why))?;
        self.results.add(entry.bout, entry.seating, entry.score(), length);
        Ok(())
    }
}

fn append(mut file: &File, value: &impl Serialize) -> io::Result<usize> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    file.write_all(&line)?;
    file.sync_data()?;
    Ok(line.len())
}
