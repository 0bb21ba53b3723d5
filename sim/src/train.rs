//! What the training of both games' networks has in common.

use std::num::NonZeroUsize;

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::parallel::{in_parallel, seeds};
pub use crate::stored::LessonsError;

/// The terms of some games. Their results depend on all but `jobs`.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    /// The scans for a turn.
    pub budget: u32,
    /// The same seed gives the same games.
    pub seed: u64,
    /// Games at once.
    pub jobs: NonZeroUsize,
    /// Called after each game.
    pub played: &'a (dyn Fn() + Sync),
}

impl Games<'_> {
    /// Counts the matches in which `play` gives each number of half points, from 0 to 4.
    pub(crate) fn matches(
        &self,
        count: u32,
        play: impl Fn(&mut ChaCha8Rng) -> usize + Sync,
    ) -> [u32; 5] {
        let results = in_parallel(self.jobs, &seeds(self.seed, count), play);
        std::array::from_fn(|points| results.iter().filter(|&&got| got == points).count() as u32)
    }
}

/// How well a network foresees lessons that it has not been taught.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Losses {
    /// The mean cross-entropy of the priors, in nats.
    pub priors: f32,
    /// The same of the value.
    pub value: f32,
}

/// The chance that some log-odds, in nats, stand for.
#[inline]
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
