//! Training the network by self-play. A generation has three steps, each decided by its seed alone:
//! the champion plays itself for [`Lessons`], a network is [`fit`] to them, and it
//! [duels](crate::train::Games::duel) the champion.

mod fit;
mod floats;
mod games;
mod harvest;
mod lessons;
mod model;
pub(super) mod slips;
mod teacher;
#[cfg(test)]
mod tests;

pub use fit::{fit, losses};
pub use lessons::Lessons;
