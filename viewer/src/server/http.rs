//! As much HTTP as the page needs: one request a connection, of bounded size and duration.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
/// How long a client has to send its request, and to take each part of the reply.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long the rest of a refused request is read, so that the client gets to see the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// The page loads nothing but its own files, and no other page may frame or embed them.
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r
Cross-Origin-Resource-Policy: same-origin\r
X-Content-Type-Options: nosniff\r
Cache-Control: no-store\r
";

pub(super) struct Connection {
    stream: TcpStream,
    deadline: Instant,
    /// What has been read and not yet used.
    bytes: Vec<u8>,
}

pub(super) struct Head {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    TooLarge,
    Unavailable,
}

pub(super) struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: String,
}

impl Status {
    /// A response that is a sentence for the page to show.
    pub fn because(self, why: impl ToString) -> Response {
        Response { status: self, media_type: "text/plain", body: why.to_string() }
    }

    fn line(self) -> &'static str {
        match self {
            Status::Ok => "200 OK",
            Status::BadRequest => "400 Bad Request",
            Status::Forbidden => "403 Forbidden",
            Status::NotFound => "404 Not Found",
            Status::TooLarge => "413 Content Too Large",
            Status::Unavailable => "503 Service Unavailable",
        }
    }
}

impl Response {
    pub fn json(value: &impl Serialize) -> Result<Response, Response> {
        let body = serde_json::to_string(value).map_err(|why| Status::Unavailable.because(why))?;
        Ok(Response { status: Status::Ok, media_type: "application/json", body })
    }
}

impl Head {
    /// Every value of a header.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.headers.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Connection {
        Connection { stream, deadline: Instant::now() + PATIENCE, bytes: Vec::new() }
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut chunk = [0; 8192];
        // A timeout of zero is an error, as a deadline that has passed should be.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        match self.stream.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => self.bytes.extend(&chunk[..count]),
        }
        Ok(())
    }

    fn expect_more(&mut self) -> Result<(), Response> {
        self.read_more().map_err(|_| Status::BadRequest.because("The request was cut short."))
    }

    pub fn head(&mut self) -> Result<Head, Response> {
        while self.bytes.len() < MAX_HEAD_BYTES {
            self.expect_more()?;
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            let parsed =
                request.parse(&self.bytes).map_err(|why| Status::BadRequest.because(why))?;
            if let httparse::Status::Complete(length) = parsed {
                let header = |header: &httparse::Header| {
                    (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
                };
                let path = request.path.and_then(|target| target.split('?').next());
                let head = Head {
                    method: request.method.unwrap_or_default().to_owned(),
                    path: path.unwrap_or_default().to_owned(),
                    headers: request.headers.iter().map(header).collect(),
                };
                self.bytes.drain(..length);
                return Ok(head);
            }
        }
        Err(Status::TooLarge.because("The request's headers are too long."))
    }

    pub fn body(&mut self, head: &Head, limit: usize) -> Result<Vec<u8>, Response> {
        let length = head.values("Content-Length").next().and_then(|text| text.parse().ok());
        let length: usize = length
            .ok_or_else(|| Status::BadRequest.because("The request needs a Content-Length."))?;
        if length > limit {
            let why = format!("That is larger than the limit of {} KiB.", limit >> 10);
            return Err(Status::TooLarge.because(why));
        }
        while self.bytes.len() < length {
            self.expect_more()?;
        }
        Ok(self.bytes.drain(..length).collect())
    }

    pub fn respond(mut self, Response { status, media_type, body }: Response) -> io::Result<()> {
        self.stream.set_write_timeout(Some(PATIENCE))?;
        let text = format!(
            "HTTP/1.1 {}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\
             {SAFEGUARDS}Connection: close\r\n\r\n{body}",
            status.line(),
            body.len()
        );
        self.stream.write_all(text.as_bytes())?;
        self.stream.shutdown(Shutdown::Write)?;
        self.deadline = Instant::now() + LINGER;
        while self.read_more().is_ok() {
            self.bytes.clear();
        }
        Ok(())
    }
}
