//! What the players and the referee must agree on: the games, their records, the bytes on the
//! serial line, and the traits through which one side meets the other.
//!
//! Both games are a [`Game`]: [`connect6::Position`] and [`hex::Position`]. Whatever chooses turns
//! is a [`Player`]. [`record`] reads and writes the files that games are kept in.
//!
//! ```
//! use sixfold_rules::record::Record;
//! use sixfold_rules::{Colour, Game, connect6::Position};
//!
//! let mut game: Position = "j10 i9k9".parse()?;
//! assert_eq!(game.to_move(), Colour::Dark);
//! let illegal = game.play("j10a1".parse()?).unwrap_err();
//! assert_eq!(illegal.to_string(), "j10 is already taken");
//! assert!(Record::new(game).to_sgf().ends_with(";B[JJ];W[II];W[KI])"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod clock;
mod colour;
mod game;
mod games;
mod line;
mod player;
mod point;
mod setup;

pub mod connect6;
pub mod hex;
pub mod record;
pub mod text;
pub mod wire;

pub use clock::{Clock, SimulatedClock, WallClock};
pub use colour::Colour;
pub use game::{Game, IllegalTurn, MoveListError, Outcome, ParseError};
pub use games::{Setting, game_in_words};
pub use line::Line;
pub use player::{Answer, Fault, Player, Proof, Report, Seat};
pub use setup::{SetUp, Setup};
