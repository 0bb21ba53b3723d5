//! The folder in which a build's tools run and leave their files.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::Error;
use crate::tools::Tool;

/// Tools are given bare file names, so the folder's own name never meets a tool's script syntax.
pub struct Folder<'a>(&'a Path);

impl<'a> Folder<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::file(path))?;
        Ok(Folder(path))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.path(name);
        fs::write(&path, contents).map_err(Error::file(&path))
    }

    pub fn read(&self, name: &str) -> Result<String, Error> {
        read_text(&self.path(name))
    }

    pub fn read_bytes(&self, name: &str) -> Result<Vec<u8>, Error> {
        let path = self.path(name);
        fs::read(&path).map_err(Error::file(&path))
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        let path = self.path(to);
        fs::rename(self.path(from), &path).map_err(Error::file(&path))
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::file(&path)(error)),
            _ => Ok(()),
        }
    }

    /// Runs a tool to its end, with all that it prints going to the file `log`.
    pub fn run(
        &self,
        tool: Tool,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        log: &str,
    ) -> Result<(), Error> {
        let log = self.path(log);
        let output = File::create(&log).map_err(Error::file(&log))?;
        let errors = output.try_clone().map_err(Error::file(&log))?;
        let mut command = tool.command()?;
        command.args(arguments).current_dir(self.0).stdout(output).stderr(errors);
        log::info!("{command:?}");
        let status = command.status().map_err(Error::file(Path::new(tool.name)))?;
        if status.success() {
            return Ok(());
        }
        let complaint = format!("{}  ({status})", complaint(&read_text(&log)?));
        Err(Error::Tool { tool: tool.name, complaint, log })
    }
}

/// The lines of a log that say what went wrong, or failing those its last.
fn complaint(log: &str) -> String {
    const LINES: usize = 5;
    let mut lines: Vec<_> = log.lines().filter(|line| line.contains("ERROR")).take(LINES).collect();
    if lines.is_empty() {
        lines = log.lines().rev().take(LINES).collect();
        lines.reverse();
    }
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(Error::file(path))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    serde_json::from_str(&read_text(path)?)
        .map_err(|error| Error::Input(format!("{}: {error}", path.display())))
}
