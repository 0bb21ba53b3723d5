//! HTTP, by axum: who may ask, the page's files, and the way to the threads that do the work.
//!
//! Connections cost no thread, so idle ones hold nothing up. Each request to `/api/` becomes a
//! [`Call`], whose worker can tell when the client has left.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::Sender;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, HOST, ORIGIN};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use tokio::sync::mpsc;

use super::call::{Call, Failure, body_limit};
use crate::assets;

/// The page loads nothing but its own files, and no other page may frame or embed them.
const SAFEGUARDS: [(&str, &str); 4] = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

#[derive(Clone)]
struct Door {
    port: u16,
    calls: Sender<Call>,
}

pub(super) fn url(port: u16) -> String {
    format!("http://{}:{port}/", Ipv4Addr::LOCALHOST)
}

/// Serves on this thread, and returns only if it cannot begin.
pub(super) fn serve(listener: &TcpListener, calls: Sender<Call>) -> io::Result<()> {
    let (listener, port) = (listener.try_clone()?, listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    let router = Router::new().fallback(respond).with_state(Door { port, calls });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn respond(State(door): State<Door>, request: Request) -> Response {
    log::debug!("{} {:?}", request.method(), request.uri().path());
    let response = answer(&door, request).await.map_err(|Failure(status, why)| (status, why));
    (SAFEGUARDS, response).into_response()
}

async fn answer(door: &Door, request: Request) -> Result<Response, Failure> {
    let (head, body) = request.into_parts();
    if !is_from_own_page(&head.headers, door.port) {
        return Err(Failure(
            StatusCode::FORBIDDEN,
            format!("Only {} may ask this.", url(door.port)),
        ));
    }
    let (path, query) = (head.uri.path(), head.uri.query());
    match (head.method, path.strip_prefix("/api/")) {
        (Method::GET, Some(route)) => call(door, route, query, None).await,
        (Method::POST, Some(route)) => {
            let body = read(body, &head.headers, body_limit(route)).await?;
            call(door, route, query, Some(body)).await
        }
        (Method::GET, None) => {
            let name = path.strip_prefix('/').filter(|name| !name.is_empty());
            let (media_type, text) =
                assets::find(name.unwrap_or("index.html")).ok_or_else(Failure::not_found)?;
            Ok(([(CONTENT_TYPE, format!("{media_type}; charset=utf-8"))], text).into_response())
        }
        _ => Err(Failure::not_found()),
    }
}

/// Host keeps out a site that points its own name at loopback, and Origin any other site.
fn is_from_own_page(headers: &HeaderMap, own_port: u16) -> bool {
    let values =
        |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let [host] = values(HOST).collect::<Vec<_>>()[..] else { return false };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && port == own_port.to_string()
        && values(ORIGIN).all(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn read(body: Body, headers: &HeaderMap, limit: usize) -> Result<Vec<u8>, Failure> {
    let why = format!("That is larger than the limit of {} KiB.", limit >> 10);
    let too_large = Failure(StatusCode::PAYLOAD_TOO_LARGE, why);
    let length = headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if length.is_some_and(|length: u64| length > limit as u64) {
        return Err(too_large);
    }
    to_bytes(body, limit).await.map(Vec::from).map_err(|_| too_large)
}

/// A worker's first word decides the status. Any more follow it as lines of the same body.
async fn call(
    door: &Door,
    route: &str,
    query: Option<&str>,
    body: Option<Vec<u8>>,
) -> Result<Response, Failure> {
    let (replies, mut inbox) = mpsc::channel(1);
    let failed = || Failure::unavailable("The server could not answer; its terminal says why.");
    let call = Call { route: route.to_owned(), query: query.map(str::to_owned), body, replies };
    door.calls.send(call).map_err(|_| failed())?;
    let mut first = Some(inbox.recv().await.ok_or_else(failed)??);
    let lines = stream::poll_fn(move |context| match first.take() {
        Some(line) => Some(Ok::<_, Infallible>(line)).into(),
        None => inbox.poll_recv(context).map(|reply| reply?.ok().map(Ok)),
    });
    Ok(([(CONTENT_TYPE, "application/json")], Body::from_stream(lines)).into_response())
}
