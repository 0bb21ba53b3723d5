//! The match or tournament that the page follows.

use std::io::ErrorKind;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use sixfold_referee::event::{EventError, Live, LiveGame, Results};
use sixfold_referee::standing::Standing;
use sixfold_rules::Setting;

use super::call::{Answered, Call, Failure};
use crate::standings::StandingsView;
use crate::view::GameView;

/// The live view lists this many finished games; the report has them all.
const MAX_GAMES: usize = 200;

#[derive(Deserialize)]
pub(super) struct Watched {
    setting: Setting,
}

fn folder(call: &Call) -> Result<&Path, Failure> {
    call.site.watch.as_deref().ok_or_else(Failure::not_found)
}

pub(super) fn results(call: &Call) -> Answered {
    let folder = folder(call)?;
    let in_words = |why| Failure::unavailable(in_words(folder, why));
    let results = Results::read(folder).map_err(in_words)?;
    let standing = Standing::of(&results);
    let finished = standing.is_finished();
    // Until the end, the first game of a match is listed while its second is played.
    let results = results.only(|bout| standing.counts(bout) || !finished);
    let entries = results.entries().map_err(in_words)?;
    let setting = results.plan().game;
    let games: Vec<_> = (entries.skip(results.games().saturating_sub(MAX_GAMES)))
        .filter_map(|entry| GameView::finished(setting, &entry.ok()?))
        .collect();
    let standings = StandingsView::of(&standing, results.plan());
    call.reply(&json!({
        "setting": setting, "standings": standings, "games": games, "finished": finished
    }))
}

fn in_words(folder: &Path, why: EventError) -> String {
    let folder = folder.display();
    match why {
        EventError::Read(_, why) => match why.kind() {
            // The second is a journal that has no first line yet.
            ErrorKind::NotFound | ErrorKind::Other => {
                format!("Waiting for a match or tournament that has --out {folder}")
            }
            ErrorKind::NotADirectory => format!("{folder} is a file; --watch takes a run's folder"),
            kind => format!("The results in {folder} cannot be read: {kind}"),
        },
        other => other.to_string(),
    }
}

/// Polled several times a second, so the page says what the game is and the journal is not read.
pub(super) fn live(call: &Call, Watched { setting }: Watched) -> Answered {
    let games =
        |live: Live| Vec::from_iter(live.games.iter().flat_map(|it| with_clocks(setting, it)));
    call.reply(&Live::read(folder(call)?).map(games))
}

fn with_clocks(setting: Setting, live: &LiveGame) -> Option<Value> {
    let game = GameView::live(setting, live)?;
    let seats = if game.sides_swapped { [1, 0] } else { [0, 1] };
    let clocks = seats.map(|seat| {
        json!({
            "last": live.last_micros[seat],
            "total": live.total_micros[seat],
            "limit": live.limit_micros[seat],
            "simulated": live.simulated[seat],
        })
    });
    Some(json!({ "game": game, "clocks": clocks, "thinking": live.thinking_micros }))
}
