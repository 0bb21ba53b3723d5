//! What the training of both games' networks has in common.

mod adam;
mod duel;

use std::num::NonZeroUsize;

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sixfold_rules::Report;

use crate::parallel::{in_parallel, seeds};
pub use crate::stored::LessonsError;
pub(crate) use adam::Adam;
pub use duel::{Duellist, Limits};
pub(crate) use duel::{Ending, search};

/// The terms of some games. Their results depend on all but `jobs`.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    /// The scans for a turn.
    pub budget: u32,
    /// The same seed gives the same games.
    pub seed: u64,
    /// Games at once.
    pub jobs: NonZeroUsize,
    /// Called after each game of self-play, or each match.
    pub played: &'a (dyn Fn() + Sync),
}

impl Games<'_> {
    /// The results of `count` games or matches, each with random numbers of its own.
    pub(crate) fn each<T: Send>(
        &self,
        count: u32,
        play: impl Fn(&mut ChaCha8Rng) -> T + Sync,
    ) -> Vec<T> {
        in_parallel(self.jobs, &seeds(self.seed, count), |random| {
            let result = play(random);
            (self.played)();
            result
        })
    }
}

/// How well a network foresees lessons that it has not been taught.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    /// The mean cross-entropy of the priors, in nats.
    pub priors: f32,
    /// The same of the value.
    pub value: f32,
}

/// The chance that a search's value stands for.
pub(crate) fn chance_of(value: i16) -> f32 {
    0.5 + f32::from(value) / f32::from(2 * Report::CERTAIN)
}

/// Draws each turn's chance a `share` of the way to the next turn's, if the search's own choice was
/// played between them. A turn is its chance for the side to move, and whether that was so.
pub(crate) fn add_hindsight(turns: &mut [(f32, bool)], share: f32) {
    for index in (1..turns.len()).rev() {
        let later = 1.0 - turns[index].0;
        if let (chance, true) = &mut turns[index - 1] {
            *chance += share * (later - *chance);
        }
    }
}

/// The chance that some log-odds, in nats, stand for.
#[inline]
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The cross-entropy of some log-odds against a chance, in a form that no odds can overflow.
#[inline]
pub(crate) fn cross_entropy(log_odds: f32, chance: f32) -> f32 {
    log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - chance * log_odds
}

/// Turns logits into shares that sum to one.
#[inline]
pub(crate) fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps the shares from becoming subnormal, which is slow.
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cross_entropy_is_finite_at_any_odds() {
        assert!((cross_entropy(0.0, 0.5) - 2_f32.ln()).abs() < 1e-6);
        assert_eq!(cross_entropy(200.0, 0.0), 200.0);
        assert_eq!(cross_entropy(200.0, 1.0), 0.0);
        assert_eq!(cross_entropy(-200.0, 1.0), 200.0);
    }

    #[test]
    fn a_softmax_keeps_ratios_and_leaves_no_share_empty() {
        let mut shares = [500.0, 500.0 + 3_f32.ln(), -500.0];
        softmax(&mut shares);
        assert!((shares[0] - 0.25).abs() < 1e-4 && (shares[1] - 0.75).abs() < 1e-4);
        assert!(shares[2].is_normal());
    }
}
