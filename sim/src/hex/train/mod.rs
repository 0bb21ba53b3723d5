//! Training the Hex network by self-play. In each generation a [`Learner`] plays itself and learns
//! as it goes, and then [duels](crate::train::Games::duel) the champion.

mod backward;
mod correlation;
mod duel;
mod games;
mod learner;
mod lesson;
mod optimiser;
mod parameters;
mod search;
#[cfg(test)]
mod tests;

pub use learner::Learner;
