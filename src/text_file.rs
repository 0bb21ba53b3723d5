//! Reads a file of settings, however its editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail, ensure};

const LARGEST: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST, "such a file is at most 1 MiB");
    // This follows a byte-order mark, so it also reads the UTF-16 that Windows saves.
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |line: &str| line.contains('\0') || damaged && line.contains('\u{fffd}');
    match text.lines().position(is_bad) {
        Some(index) => bail!("line {} is not UTF-8; save the file as UTF-8", index + 1),
        None => Ok(text),
    }
}
