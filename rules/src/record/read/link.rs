//! A Hex game as a link to HexWorld or trmph holds it: `#5c1,a2:sc3d2`.

use super::error::{Flaw, quoted};
use super::replay::{self, Entry, MAX_ENTRIES};
use super::words::first_point;
use crate::record::Record;
use crate::{Colour, hex};

/// What may stand among the cells.
const CODES: [(&str, &str, Option<Colour>); 7] = [
    (":s", "swap-pieces", None),
    (":S", "swap-sides", None),
    (":p", "pass", None),
    (":rb", "resign", Some(Colour::Dark)),
    (":rw", "resign", Some(Colour::Light)),
    (":fb", "forfeit", Some(Colour::Dark)),
    (":fw", "forfeit", Some(Colour::Light)),
];

/// A link's two parts: the board's size with the site's options, and the turns.
fn parts(line: &str) -> Option<(&str, &str)> {
    let (address, fragment) = line.trim().split_once('#')?;
    let (board, turns) = fragment.split_once(',')?;
    let is_link = (address.is_empty() || address.contains('/'))
        && board.starts_with(|c: char| c.is_ascii_digit())
        && !line.trim().contains(char::is_whitespace);
    is_link.then_some((board, turns))
}

pub(super) fn starts_game(line: &str) -> bool {
    parts(line).is_some()
}

pub(super) fn read(line: &str) -> Result<Record<hex::Position>, Flaw> {
    let (board, mut rest) = parts(line).unwrap_or_default();
    let (size, options) = leading_number(board);
    if options.strip_prefix('x').is_some_and(|rows| leading_number(rows).0 != size) {
        return Err(Flaw::new("the link's board must have as many rows as columns"));
    }
    let size =
        size.parse().map_err(|why| Flaw::new(format!("the link's size is {size}, but {why}")))?;
    let mut entries = Vec::new();
    // A second comma marks the turn on show, and the game goes on after it.
    while let turns = rest.trim_start_matches(',')
        && !turns.is_empty()
        && entries.len() < MAX_ENTRIES
    {
        let (written, text, colour) = (CODES
            .into_iter()
            .find(|(code, ..)| turns.starts_with(code)))
        .or_else(|| first_point(turns).map(|cell| (cell, cell, None)))
        .ok_or_else(|| Flaw::new(format!("expected a cell of the link at {}", quoted(turns))))?;
        entries.push(Entry { colour, text });
        rest = &turns[written.len()..];
    }
    replay::hex(size, &entries)
}

fn leading_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
