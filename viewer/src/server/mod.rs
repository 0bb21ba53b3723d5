//! The local page.
//!
//! The server keeps no game: each request carries its whole position. A request names a player
//! only by its place in the [`Site`]'s list, so no request can name a command, a port or a file.

mod api;
mod http;
mod offer;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use sixfold_referee::event::Setting;
use sixfold_rules::{connect6, hex};

use self::http::{Connection, Head, Response, Status};
pub use self::offer::Offer;
use crate::assets;

/// Requests served at once. A browser makes six, and a thinking player holds one.
const WORKERS: usize = 32;

/// What the page may use.
pub struct Site {
    pub connect6_players: Vec<Offer<connect6::Position>>,
    pub hex_players: Vec<Offer<hex::Position>>,
    /// The game that the page starts with.
    pub setting: Setting,
    /// The budget for analysing a position, if it is not the game's quick one.
    pub budget: Option<u32>,
    /// The folder of a match or tournament to follow.
    pub watch: Option<PathBuf>,
}

pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on loopback. Port 0 takes any that is free.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Server { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the process ends.
    pub fn run(&self, site: &Site) {
        thread::scope(|scope| {
            for _ in 0..WORKERS {
                scope
                    .spawn(|| self.listener.incoming().for_each(|stream| self.serve(stream, site)));
            }
        });
    }

    fn serve(&self, stream: io::Result<TcpStream>, site: &Site) {
        let Ok(stream) = stream.inspect_err(|why| log::warn!("cannot accept a request: {why}"))
        else {
            return thread::sleep(Duration::from_secs(1));
        };
        let mut connection = Connection::new(stream);
        let response = self.answer(&mut connection, site).unwrap_or_else(|refusal| refusal);
        if let Err(why) = connection.respond(response) {
            log::debug!("a client left early: {why}");
        }
    }

    fn answer(&self, connection: &mut Connection, site: &Site) -> Result<Response, Response> {
        let head = connection.head()?;
        log::debug!("{} {:?}", head.method, head.path);
        if !self.is_from_own_page(&head) {
            return Err(Status::Forbidden.because(format!("Only {} may ask this.", self.url())));
        }
        match (head.method.as_str(), head.path.strip_prefix("/api/")) {
            ("GET", Some(route)) => api::get(route, site),
            ("POST", Some(route)) => {
                api::post(route, connection.body(&head, api::body_limit(route))?, site)
            }
            ("GET", None) => {
                let name = head.path.strip_prefix('/').filter(|name| !name.is_empty());
                let (media_type, text) =
                    assets::find(name.unwrap_or("index.html")).ok_or_else(not_found)?;
                Ok(Response { status: Status::Ok, media_type, body: text.to_owned() })
            }
            _ => Err(not_found()),
        }
    }

    /// Host keeps out a site that points its own name at loopback, and Origin any other site.
    fn is_from_own_page(&self, head: &Head) -> bool {
        let [host] = head.values("Host").collect::<Vec<_>>()[..] else { return false };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && port == self.port.to_string()
            && head.values("Origin").all(|origin| origin.strip_prefix("http://") == Some(host))
    }
}

fn not_found() -> Response {
    Status::NotFound.because("There is no such page.")
}
