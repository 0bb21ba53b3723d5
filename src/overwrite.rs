//! No command overwrites a file that it did not write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use sixfold_rules::text;

/// As much of a file as it takes to know it by.
const HEAD_BYTES: u64 = 1 << 20;

/// Refuses if `path` is a file with something in it, unless `is_ours` knows its beginning.
pub fn only_if(path: &Path, is_ours: impl FnOnce(&str) -> bool) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
        .with_context(|| format!("cannot read {}", path.display()))?;
    if head.is_empty() || text::decode(&head).is_some_and(|text| is_ours(&text)) {
        Ok(())
    } else {
        Err(refusal(path))
    }
}

pub fn refusal(path: &Path) -> Error {
    anyhow!(
        "{} is in the way, and is not as this command wrote it; move it, or write somewhere else",
        path.display()
    )
}
