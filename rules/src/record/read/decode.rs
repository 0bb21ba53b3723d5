//! From a file's bytes to text. This comes before parsing, because the second byte of a
//! character in GBK, Big5 or Shift JIS may be that of `]` or `\`.

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text, with `\n` in every line end. `None` if the bytes are not text.
pub(super) fn text(bytes: Vec<u8>) -> Option<String> {
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE.decode(&bytes).0.into_owned(),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE.decode(&bytes).0.into_owned(),
        // Valid UTF-8 outranks a CA property, which editors leave behind when they convert a file.
        _ => String::from_utf8(bytes).unwrap_or_else(|error| game_by_game(error.as_bytes())),
    };
    // Byte-order marks stand anywhere in files that were joined; DOS ends a file with Ctrl-Z.
    for mark in ['\u{FEFF}', '\x1A'] {
        if text.contains(mark) {
            text = text.replace(mark, "");
        }
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.truncate(text.trim_end_matches('\0').len());
    (!text.contains('\0')).then_some(text)
}

/// Decodes each game in its own encoding, since collections are made by joining files.
fn game_by_game(bytes: &[u8]) -> String {
    let is_start = |at: &usize| bytes[*at..].starts_with(b"(;") || is_c6(&bytes[*at..]);
    let mut text = String::with_capacity(bytes.len());
    let (mut start, mut declared) = (0, None);
    for end in (1..bytes.len()).filter(is_start).chain([bytes.len()]) {
        let piece = &bytes[start..end];
        // A variation starts as a game does, and keeps its game's encoding.
        if ![b"(;B[", b"(;W[", b"(;C["].iter().any(|node| piece.starts_with(*node)) {
            declared = None;
        }
        declared = if is_c6(piece) { None } else { charset(piece).or(declared) };
        let encoding = declared.filter(|&named| named != UTF_8).unwrap_or_else(|| guess(piece));
        text += &encoding.decode_without_bom_handling(piece).0;
        start = end;
    }
    text
}

fn is_c6(bytes: &[u8]) -> bool {
    bytes.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"{[C6]"))
}

/// The encoding that an SGF's CA property names.
fn charset(piece: &[u8]) -> Option<&'static Encoding> {
    let at = piece.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))?;
    let label = piece[at + 3..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).map(Encoding::output_encoding)
}

/// Chinese text comes in runs of high bytes, and an accent in Western text stands alone.
fn guess(piece: &[u8]) -> &'static Encoding {
    if str::from_utf8(piece).is_ok() {
        UTF_8
    } else if is_c6(piece) || piece.split(u8::is_ascii).all(|run| run.len() != 1) {
        GBK
    } else {
        WINDOWS_1252
    }
}
