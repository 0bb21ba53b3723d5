//! What the players and the referee must agree on: the games, their records, the bytes on the
//! serial line, and the traits through which one side meets the other.

mod clock;
mod colour;
mod game;
mod line;
mod player;
mod point;
mod setup;

pub mod connect6;
pub mod hex;
pub mod record;
pub mod wire;

pub use clock::{Clock, SimulatedClock, WallClock};
pub use colour::Colour;
pub use game::{Game, IllegalTurn, Outcome, ParseError};
pub use line::Line;
pub use player::{Answer, Fault, Player, Proof, Report, Seat};
pub use setup::{SetUp, Setup};
