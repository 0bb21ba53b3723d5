//! One game, and the match of two, under the FPT 2012 rules.

mod entrant;
mod judge;
mod pair;
mod played;
mod seed;
#[cfg(test)]
mod tests;

pub use entrant::{Entrant, Fingerprint, Rank, SeatError};
pub use judge::{Event, Judge};
pub use pair::{Seating, Settled};
pub use played::{Ending, Played, Score, Thought};
pub use seed::{derive_seed, first_stone};
