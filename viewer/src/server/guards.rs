//! Who may ask, and how much they may send.

use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, Request, State};
use axum::http::header::{CONTENT_LENGTH, HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::call::Failure;
use super::url;

/// The page loads nothing but its own files, and no other page may frame or embed them.
const SAFEGUARDS: [(&str, &str); 4] = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

/// Stands before every route.
pub(super) async fn own_page_only(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Response {
    log::debug!("{} {:?}", request.method(), request.uri().path());
    let response = if is_from_own_page(request.headers(), port) {
        Ok(next.run(request).await)
    } else {
        Err(Failure(StatusCode::FORBIDDEN, format!("Only {} may ask this.", url(port))))
    };
    (SAFEGUARDS, response).into_response()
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

/// A body of at most `KIB` KiB. One that says that it is longer is refused before it is sent.
pub(super) struct AtMost<const KIB: usize>(pub Bytes);

impl<S: Sync, const KIB: usize> FromRequest<S> for AtMost<KIB> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let why = format!("That is larger than the limit of {KIB} KiB.");
        let too_large = Failure(StatusCode::PAYLOAD_TOO_LARGE, why);
        let length = request.headers().get(CONTENT_LENGTH);
        let length = length.and_then(|length| length.to_str().ok()?.parse().ok());
        if length.is_some_and(|length: u64| length > (KIB << 10) as u64) {
            return Err(too_large);
        }
        to_bytes(request.into_body(), KIB << 10).await.map(AtMost).map_err(|_| too_large)
    }
}
