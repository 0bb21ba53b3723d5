//! The referee's own Connect6 players.

mod lines;
mod random;
mod tactics;
#[cfg(test)]
mod tests;

pub use random::Random;
pub(crate) use random::turn_rng;
pub use tactics::House;
