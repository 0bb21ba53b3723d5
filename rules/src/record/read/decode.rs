//! The code pages that records come in. They are decoded before parsing, since the second byte of a
//! character in GBK, Big5 or Shift JIS may be that of `]` or `\`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and has seen enough after so many bytes of lines that are not ASCII.
const SAMPLE_BYTES: usize = 1 << 20;

/// `None` if the bytes are not text.
pub(super) fn text(bytes: Vec<u8>) -> Option<String> {
    // Valid UTF-8 outranks a CA property, which editors leave behind when they convert a file.
    let text = String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()));
    crate::text::decode(text.as_bytes())
}

/// Each SGF game may name its own encoding. The rest of the file is in the one that is detected.
fn decode(bytes: &[u8]) -> String {
    let opens = |at: &usize| bytes[*at..].starts_with(b"(;") && !is_variation(&bytes[*at..]);
    let starts = (1..bytes.len()).filter(opens).chain([bytes.len()]);
    let games: Vec<_> =
        starts.scan(0, |start, end| Some(&bytes[std::mem::replace(start, end)..end])).collect();
    let detected = detect(games.iter().copied().filter(|game| declared(game).is_none()));
    games.into_iter().map(|game| declared(game).unwrap_or(detected).decode(game).0).collect()
}

fn is_variation(tree: &[u8]) -> bool {
    [b"(;B[", b"(;W[", b"(;C["].iter().any(|node| tree.starts_with(*node))
}

/// The encoding that an SGF's CA property names.
fn declared(game: &[u8]) -> Option<&'static Encoding> {
    let at = game.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))?;
    let label = game[at + 3..].split(|&byte| byte == b']').next()?;
    let encoding = Encoding::for_label(label)?.output_encoding();
    (encoding != UTF_8 || str::from_utf8(game).is_ok()).then_some(encoding)
}

fn detect<'a>(games: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let lines = games.flat_map(|game| game.split_inclusive(|&byte| byte == b'\n'));
    let sample: Vec<u8> =
        lines.filter(|line| !line.is_ascii()).flatten().copied().take(SAMPLE_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}
