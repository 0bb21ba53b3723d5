//! Every route. Those under `/api/` serve the page alone; `page/api.js` lists their shapes.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use serde::de::DeserializeOwned;

use super::call::{Answered, Call, Failure};
use super::guards::AtMost;
use super::{Site, analyst, event, play, records};
use crate::assets;

/// Ten times the request of the longest game.
const POSITION_KIB: usize = 32;
const RECORD_KIB: usize = 64 << 10;

pub(super) fn router(site: Site) -> Router {
    let upload = |State(site), Query(upload), AtMost(bytes): AtMost<RECORD_KIB>| {
        Call::start(site, move |call| records::upload(call, upload, &bytes))
    };
    let api = Router::new()
        .route("/setup", plain(|call| call.reply(&call.site.summary())))
        .route("/game", json::<POSITION_KIB, _>(play::game))
        .route("/seat", json::<POSITION_KIB, _>(play::seat))
        .route("/reply", json::<POSITION_KIB, _>(play::reply))
        .route("/scan", json::<POSITION_KIB, _>(analyst::scan))
        .route("/hint", json::<POSITION_KIB, _>(analyst::hint))
        .route("/candidates", json::<POSITION_KIB, _>(analyst::candidates))
        .route("/go-on", json::<POSITION_KIB, _>(analyst::go_on))
        .route("/review", json::<POSITION_KIB, _>(analyst::review))
        .route("/records", post(upload))
        .route("/record", json::<POSITION_KIB, _>(records::open))
        .route("/explore", json::<POSITION_KIB, _>(records::explore))
        .route("/sgf", json::<POSITION_KIB, _>(records::game_to_sgf))
        .route("/tree", json::<RECORD_KIB, _>(records::tree_to_sgf))
        .route("/event", plain(event::results))
        .route("/live", json::<POSITION_KIB, _>(event::live));
    Router::new()
        .route("/", get(async || file("index.html")))
        .route("/{name}", get(async |Path(name): Path<String>| file(&name)))
        .nest("/api", api)
        .fallback(async || Failure::not_found())
        .with_state(Arc::new(site))
}

fn plain(work: fn(&Call) -> Answered) -> MethodRouter<Arc<Site>> {
    get(move |State(site)| Call::start(site, work))
}

/// Unlike axum's `Json`, this takes curl's usual media type, and parses on the call's own thread.
fn json<const KIB: usize, T: DeserializeOwned + 'static>(
    work: fn(&Call, T) -> Answered,
) -> MethodRouter<Arc<Site>> {
    post(move |State(site), AtMost(body): AtMost<KIB>| {
        Call::start(site, move |call| {
            work(call, serde_json::from_slice(&body).map_err(Failure::bad_request)?)
        })
    })
}

fn file(name: &str) -> Result<Response, Failure> {
    let (media_type, text) = assets::find(name).ok_or_else(Failure::not_found)?;
    Ok(([(CONTENT_TYPE, format!("{media_type}; charset=utf-8"))], text).into_response())
}
