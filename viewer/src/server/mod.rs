//! The local page.
//!
//! The server keeps no game: each request carries its whole position, or names a file that the
//! page can send again. A request names a player
//! only by its place in the [`Site`]'s list, so no request can name a command, a port or a file.

mod analyst;
mod call;
mod event;
mod guards;
mod offer;
mod play;
mod position;
mod records;
mod routes;
mod site;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::middleware::from_fn_with_state;

pub use self::analyst::Analysts;
pub use self::offer::Offer;
pub use self::site::Site;

/// A port on loopback, from which the page is served.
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

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        url(self.port)
    }

    /// Serves on this thread until the process ends. Connections cost no thread, so idle ones hold
    /// nothing up.
    pub fn run(self, site: Site) -> io::Result<()> {
        let router =
            routes::router(site).layer(from_fn_with_state(self.port, guards::own_page_only));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

fn url(port: u16) -> String {
    format!("http://{}:{port}/", Ipv4Addr::LOCALHOST)
}
