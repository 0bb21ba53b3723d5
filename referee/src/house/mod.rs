//! The referee's own Connect6 players.

mod lines;
mod random;
mod tactics;

pub use random::Random;
pub use tactics::House;
