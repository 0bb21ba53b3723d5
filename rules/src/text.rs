//! The files that people write, as text, however their editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

const END_OF_DOS_FILE: char = '\x1A';

/// Reads a file of at most `most_mib` MiB, as [`decode`] does.
pub fn read(path: &Path, most_mib: u64) -> io::Result<String> {
    decoded(&bytes(path, most_mib)?)
}

/// The same for a file of settings. It refuses a byte that cannot be decoded, which may be part of a
/// name or a path.
pub fn read_settings(path: &Path, most_mib: u64) -> io::Result<String> {
    let bytes = bytes(path, most_mib)?;
    let (text, is_damaged) = (decoded(&bytes)?, UTF_8.decode(&bytes).2);
    match text.lines().position(|line| is_damaged && line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(at) => {
            Err(io::Error::other(format!("line {} is not UTF-8; save the file as UTF-8", at + 1)))
        }
        None => Ok(text),
    }
}

/// The same for a C compiler. It gets a code page's bytes as they are, since a literal may hold them.
pub fn read_for_compiler(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = bytes(path, most_mib)?;
    if Encoding::for_bom(&bytes).is_some() {
        bytes = decoded(&bytes)?.into_bytes();
    }
    bytes.retain(|&byte| char::from(byte) != END_OF_DOS_FILE);
    Ok(bytes)
}

fn bytes(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    let file = File::open(path)?;
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mib} MiB")));
    }
    Ok(bytes)
}

fn decoded(bytes: &[u8]) -> io::Result<String> {
    let why = "it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8";
    decode(bytes).ok_or_else(|| io::Error::other(why))
}

/// UTF-8, or whatever a byte-order mark says, with `\n` in every line end. A byte of a code page
/// becomes U+FFFD, which does no harm in a comment. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = UTF_8.decode(bytes).0;
    // Byte-order marks stand anywhere in files that were joined.
    let mut text = text.trim_end_matches('\0').replace("\r\n", "\n");
    for (odd, usual) in [('\r', "\n"), ('\u{FEFF}', ""), (END_OF_DOS_FILE, "")] {
        if text.contains(odd) {
            text = text.replace(odd, usual);
        }
    }
    (!text.contains('\0')).then_some(text)
}
