//! A file of records, as the page takes it.

use serde::Serialize;
use sixfold_referee::event::Setting;
use sixfold_rules::hex::Size;
use sixfold_rules::record::{AnyRecord, Record, RecordFile, Tree};

use super::call::Failure;
use crate::Grid;
use crate::view::GameView;

/// The games of a file that the page is sent.
const MAX_GAMES: usize = 20_000;
const MAX_REMARKS: usize = 20;

#[derive(Default, Serialize)]
pub(super) struct Records {
    games: Vec<GameView>,
    refusals: Vec<String>,
    caveats: Vec<String>,
}

/// The query `hex=11` says that move lists are Hex on that board, whatever the site's game.
pub(super) fn read(
    bytes: &[u8],
    query: Option<&str>,
    setting: Setting,
) -> Result<Records, Failure> {
    let asked = query.and_then(|query| query.strip_prefix("hex=")).map(str::parse::<Size>);
    let hex_size = match setting {
        Setting::Hex { size, .. } if query.is_none() => Some(size),
        _ => asked.transpose().map_err(Failure::bad_request)?,
    };
    let file =
        RecordFile::from_bytes("The record", bytes.to_vec()).map_err(Failure::bad_request)?;
    let file = file.with_hex_move_lists(hex_size);
    let (mut records, mut readings) = (Records::default(), file.trees());
    for (number, reading) in (1..=MAX_GAMES).zip(readings.by_ref()) {
        match reading {
            Ok((AnyRecord::Connect6(record), tree)) => records.add(number, &record, tree),
            Ok((AnyRecord::Hex(record), tree)) => records.add(number, &record, tree),
            Err(refusal) => records.refusals.push(refusal.to_string()),
        }
    }
    for remarks in [&mut records.refusals, &mut records.caveats] {
        if let more @ 1.. = remarks.len().saturating_sub(MAX_REMARKS) {
            remarks.truncate(MAX_REMARKS);
            remarks.push(format!("{more} more are like these; sixfold records check lists them."));
        }
    }
    if readings.next().is_some() {
        records.refusals.push(format!("Only the first {MAX_GAMES} games are shown."));
    }
    Ok(records)
}

impl Records {
    fn add<G: Grid>(&mut self, number: usize, record: &Record<G>, tree: Tree) {
        if let Some(caveat) = &record.caveat {
            // The page has a list to choose from where the command line has options.
            let caveat = caveat.replace("--game hex and --size", "its board under “Move lists”");
            self.caveats.push(format!("Game {number}: {caveat}."));
        }
        self.games.push(GameView::of(record).with_tree(record, tree));
    }
}
