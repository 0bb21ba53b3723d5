//! Which game a move list or a log holds, when nothing outside it says.

use super::error::Flaw;
use super::replay::{self, Entry};
use super::words::{first_point, points};
use crate::Game;
use crate::connect6::Point;
use crate::hex::Size;
use crate::record::{AnyRecord, Record};

const HEX_OPTIONS: &str = "--game hex and --size";

/// Replays the entries as the likelier game, with a caveat where the other is possible too.
/// `runs_on` says that they were written with nothing between them, as Hex players do.
pub(super) fn replay(entries: &[Entry], runs_on: bool) -> Result<AnyRecord, Flaw> {
    let as_connect6 = replay::connect6(entries);
    let is_cell = |entry: &Entry| first_point(entry.text).is_some();
    let has_pairs = entries.iter().any(|entry| points(entry.text).nth(1).is_some());
    // Only in Hex is there a swap, or a lone stone of dark's after a lone stone of light's.
    let alternates = matches!(entries, [first, second, third, ..]
        if first.colour != second.colour && first.colour == third.colour);
    let is_hex = alternates || entries.iter().any(Entry::is_swap);
    let in_centre = entries.first().is_some_and(|first| first.text.parse() == Ok(Point::CENTRE));
    let is_won = as_connect6.as_ref().is_ok_and(|record| record.game.outcome().is_some());
    let is_connect6 = has_pairs || !is_hex && (in_centre || is_won || entries.len() < 2);
    if is_connect6 || !entries.first().is_some_and(is_cell) {
        return as_connect6.map(AnyRecord::Connect6);
    }

    // A chain that joins two edges reaches the last row or column, which gives the board's size.
    let stones = entries.iter().filter_map(|entry| entry.text.parse::<Point>().ok());
    let reach = stones.map(|point| point.row().max(point.column()) + 1).max().unwrap_or(0);
    let finished = Size::new(reach).ok().and_then(|size| replay::hex(size, entries).ok());
    if let Some(record) = finished.filter(|record| record.game.outcome().is_some()) {
        let caveat =
            Some(format!("it is read as Hex on {reach}×{reach}, where it is a whole game"));
        Ok(AnyRecord::Hex(Record { caveat, ..record }))
    } else if is_hex || runs_on {
        let size = Size::new(reach.max(Size::default().get())).unwrap_or_default();
        let caveat =
            Some(format!("it is read as Hex on {size}×{size}; for another, give {HEX_OPTIONS}"));
        Ok(AnyRecord::Hex(Record { caveat, ..replay::hex(size, entries)? }))
    } else {
        let caveat = Some(format!("it is read as Connect6; if it is Hex, give {HEX_OPTIONS}"));
        Ok(AnyRecord::Connect6(Record { caveat, ..as_connect6? }))
    }
}
