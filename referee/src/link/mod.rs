//! The referee's end of the serial link.
//!
//! A [`Connection`] finds out which protocol the board on a [`Line`] speaks, and becomes a player.
//! The line may be a real [`Port`] or a simulated board, and a [`PseudoTerminal`] may stand in
//! between: a connection cannot tell.
//!
//! ```no_run
//! use sixfold_referee::link::{Connection, Port, PortSettings, Settings};
//!
//! let port = Port::open("/dev/ttyUSB1", PortSettings::default())?;
//! let settings = Settings { greets_first: false, ..Settings::default() };
//! let player = Connection::open(port, settings)?.into_connect6_player()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Line`]: sixfold_rules::Line

mod connection;
mod exchange;
mod framed;
mod plain;
mod players;
mod port;
mod ports;
mod pseudo_terminal;
mod settings;
mod wire;
mod wire_log;

pub use connection::{Connection, LinkError};
pub use port::{Port, PortError, PortSettings};
pub use ports::{Likelihood, ListedPort, list_ports};
pub use pseudo_terminal::PseudoTerminal;
pub use settings::{Protocol, Settings};

pub(crate) use framed::FramedPlayer;
pub(crate) use plain::PlainPlayer;
