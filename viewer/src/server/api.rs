//! The routes under `/api/`, which serve the page alone; `page/api.js` lists their shapes.

use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use sixfold_referee::event::{Live, LiveGame, Results, Setting};
use sixfold_rules::record::{AnyRecord, Record, RecordFile};
use sixfold_rules::{connect6, hex};

use super::http::{Response, Status};
use super::{Offer, Site, not_found};
use crate::Study;
use crate::standings::StandingsView;
use crate::study::Scan;
use crate::view::{GameView, on_board, replay};

/// Ten times the request of the longest game.
const MAX_POSITION_BYTES: usize = 32 << 10;
const MAX_RECORD_BYTES: usize = 16 << 20;
/// The games of a file that the page is sent.
const MAX_RECORD_GAMES: usize = 20_000;
const MAX_REFUSALS: usize = 20;
/// The live view lists this many finished games; the report has them all.
const MAX_EVENT_GAMES: usize = 200;

type Answer = Result<Response, Response>;

pub(super) fn body_limit(route: &str) -> usize {
    if route == "records" { MAX_RECORD_BYTES } else { MAX_POSITION_BYTES }
}

pub(super) fn get(route: &str, site: &Site) -> Answer {
    match (route, &site.watch) {
        ("setup", _) => Response::json(&json!({
            "players": { "connect6": names(&site.connect6_players), "hex": names(&site.hex_players) },
            "setting": site.setting,
            "watching": site.watch.is_some(),
        })),
        ("event", Some(folder)) => event(folder),
        _ => Err(not_found()),
    }
}

fn names<G: Study>(offers: &[Offer<G>]) -> Vec<&str> {
    offers.iter().map(|offer| offer.name.as_str()).collect()
}

#[derive(Deserialize)]
struct Request {
    setting: Setting,
    #[serde(default)]
    turns: Vec<String>,
    #[serde(default)]
    player: usize,
    #[serde(default)]
    names: [String; 2],
}

/// A game that the site has players for.
trait Offered: Study {
    fn offers(site: &Site) -> &[Offer<Self>];
}

impl Offered for connect6::Position {
    fn offers(site: &Site) -> &[Offer<Self>] {
        &site.connect6_players
    }
}

impl Offered for hex::Position {
    fn offers(site: &Site) -> &[Offer<Self>] {
        &site.hex_players
    }
}

pub(super) fn post(route: &str, body: Vec<u8>, site: &Site) -> Answer {
    if route == "records" {
        return records(body, site);
    }
    let request: Request = serde_json::from_slice(&body).map_err(bad_request)?;
    match (route, request.setting, &site.watch) {
        ("live", setting, Some(folder)) => live(folder, setting),
        ("scan", Setting::Connect6, _) => {
            let record =
                replay(connect6::Position::default(), &request.turns).map_err(bad_request)?;
            Response::json(&Scan::of(&record.game))
        }
        (_, setting, _) => on_board!(setting, |start| about_position(route, &start, request, site)),
    }
}

fn about_position<G: Offered>(route: &str, start: &G, request: Request, site: &Site) -> Answer {
    let mut record = replay(start.clone(), &request.turns).map_err(bad_request)?;
    match route {
        "game" => Response::json(&GameView::of(&record)),
        "search" => Response::json(&record.game.search(site.budget.unwrap_or(G::QUICK_BUDGET))),
        "sgf" => {
            record.names = request.names;
            Response::json(&record.to_sgf())
        }
        "reply" if record.result.is_some() || record.half_turn.is_some() => {
            Err(bad_request("It is not the opponent's turn."))
        }
        "reply" => {
            let offer = G::offers(site).get(request.player);
            let offer = offer.ok_or_else(|| bad_request("The server offers no such player."))?;
            offer.play(start, &mut record.game).map_err(unavailable)?;
            Response::json(&GameView::of(&Record::new(record.game)))
        }
        _ => Err(not_found()),
    }
}

fn records(bytes: Vec<u8>, site: &Site) -> Answer {
    let hex_size = if let Setting::Hex { size, .. } = site.setting { Some(size) } else { None };
    let file = RecordFile::from_bytes("The record", bytes).map_err(bad_request)?;
    let file = file.with_hex_move_lists(hex_size);
    let (mut games, mut refusals) = (Vec::new(), Vec::new());
    let mut readings = file.games();
    for reading in readings.by_ref().take(MAX_RECORD_GAMES) {
        match reading {
            Ok(AnyRecord::Connect6(record)) => games.push(GameView::of(&record)),
            Ok(AnyRecord::Hex(record)) => games.push(GameView::of(&record)),
            Err(refusal) => refusals.push(refusal.to_string()),
        }
    }
    if let more @ 1.. = refusals.len().saturating_sub(MAX_REFUSALS) {
        refusals.truncate(MAX_REFUSALS);
        refusals.push(format!("{more} more games are refused; sixfold records check lists them."));
    }
    if readings.next().is_some() {
        refusals.push(format!("Only the first {MAX_RECORD_GAMES} games are shown."));
    }
    Response::json(&json!({ "games": games, "refusals": refusals }))
}

fn event(folder: &Path) -> Answer {
    let waiting = |why| unavailable(format!("Waiting for a match or tournament: {why}"));
    let results = Results::read(folder).map_err(waiting)?;
    let entries = results.entries().map_err(unavailable)?;
    let games: Vec<_> = (entries.skip(results.games().saturating_sub(MAX_EVENT_GAMES)))
        .filter_map(|entry| GameView::finished(results.plan().game, &entry.ok()?))
        .collect();
    let (setting, standings) = (results.plan().game, StandingsView::of(&results));
    Response::json(&json!({ "setting": setting, "standings": standings, "games": games }))
}

/// Polled several times a second, so the page says what the game is and the journal is not read.
fn live(folder: &Path, setting: Setting) -> Answer {
    let playing = Live::read(folder).map(|live| {
        live.games.iter().filter_map(|game| with_clocks(setting, game)).collect::<Vec<_>>()
    });
    Response::json(&playing)
}

fn with_clocks(setting: Setting, live: &LiveGame) -> Option<serde_json::Value> {
    let game = GameView::live(setting, live)?;
    let seats = if game.sides_swapped() { [1, 0] } else { [0, 1] };
    let clocks = seats.map(|seat| {
        json!({
            "last": live.last_micros[seat],
            "total": live.total_micros[seat],
            "limit": live.limit_micros[seat],
        })
    });
    Some(json!({ "game": game, "clocks": clocks, "thinking": live.thinking_micros }))
}

fn bad_request(why: impl ToString) -> Response {
    Status::BadRequest.because(why)
}

fn unavailable(why: impl ToString) -> Response {
    Status::Unavailable.because(why)
}
