//! One request to `/api/`, on a thread of its own that can tell when the client has left.

use std::convert::Infallible;
use std::sync::Arc;
use std::thread;

use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{self, Sender};

use super::Site;

/// Requests worked on at once. A browser makes six.
static WORKERS: Semaphore = Semaphore::const_new(64);

pub(super) struct Call {
    pub site: Arc<Site>,
    replies: Sender<Result<String, Failure>>,
}

/// A status, and a sentence for the page to show.
pub(super) struct Failure(pub StatusCode, pub String);

pub(super) type Answered = Result<(), Failure>;

impl Call {
    /// The work's first word decides the status. Any more follow it as lines of the same body.
    pub async fn start(
        site: Arc<Site>,
        work: impl FnOnce(&Call) -> Answered + Send + 'static,
    ) -> Result<Response, Failure> {
        let busy = |_| Failure::unavailable("The server is too busy; close some of its pages.");
        let worker = WORKERS.try_acquire().map_err(busy)?;
        let (replies, mut inbox) = mpsc::channel(1);
        let call = Call { site, replies };
        let work = move || {
            if let Err(failure) = work(&call) {
                call.replies.blocking_send(Err(failure)).ok();
            }
            drop(worker);
        };
        thread::Builder::new().spawn(work).map_err(Failure::unavailable)?;
        let failed = || Failure::unavailable("The server could not answer; its terminal says why.");
        let mut first = Some(inbox.recv().await.ok_or_else(failed)??);
        let lines = stream::poll_fn(move |context| match first.take() {
            Some(line) => Some(Ok::<_, Infallible>(line)).into(),
            None => inbox.poll_recv(context).map(|reply| reply?.ok().map(Ok)),
        });
        Ok(([(CONTENT_TYPE, "application/json")], Body::from_stream(lines)).into_response())
    }

    /// Sends a line of JSON. Most routes send one; those that search send one as each is known.
    pub fn reply(&self, value: &impl Serialize) -> Answered {
        let line = serde_json::to_string(value).map_err(Failure::unavailable)? + "\n";
        let sent = self.replies.blocking_send(Ok(line));
        sent.map_err(|_| Failure::unavailable("The client has left."))
    }

    /// Whether the client has left, so that nobody waits for more.
    pub fn is_abandoned(&self) -> bool {
        self.replies.is_closed()
    }
}

impl Failure {
    pub fn bad_request(why: impl ToString) -> Failure {
        Failure(StatusCode::BAD_REQUEST, why.to_string())
    }

    pub fn not_found() -> Failure {
        Failure(StatusCode::NOT_FOUND, "There is no such page.".to_owned())
    }

    pub fn unavailable(why: impl ToString) -> Failure {
        Failure(StatusCode::SERVICE_UNAVAILABLE, why.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
