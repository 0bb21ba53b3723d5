//! Reads a file of settings.

use std::path::Path;

use anyhow::{Result, bail};

const MOST_MIB: u64 = 1;

/// Refuses a character that could not be decoded, since it may be part of a name or a path.
pub fn read(path: &Path) -> Result<String> {
    let text = sixfold_rules::text::read(path, MOST_MIB)?;
    match text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(index) => bail!("line {} is not UTF-8; save the file as UTF-8", index + 1),
        None => Ok(text),
    }
}
