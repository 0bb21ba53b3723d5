//! The files that people write, as text, however their editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file of at most `most_mib` MiB, as [`decode`] does.
pub fn read(path: &Path, most_mib: u64) -> io::Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    let file = File::open(path)?;
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mib} MiB")));
    }
    decode(&bytes).ok_or_else(|| {
        io::Error::other("it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8")
    })
}

/// UTF-8, or whatever a byte-order mark says, with `\n` in every line end. A byte of a code page
/// becomes U+FFFD, which does no harm in a comment. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Byte-order marks stand anywhere in files that were joined; DOS ends a file with Ctrl-Z.
    let mut text = text.trim_end_matches('\0').replace("\r\n", "\n");
    for (odd, usual) in [('\r', "\n"), ('\u{FEFF}', ""), ('\x1A', "")] {
        if text.contains(odd) {
            text = text.replace(odd, usual);
        }
    }
    (!text.contains('\0')).then_some(text)
}
