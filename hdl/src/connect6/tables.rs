//! The contents of the engine's look-up tables, and the formulas that its twin shares.

use super::sizes::{INERTIA, MAX_SURPRISAL, PULL_SHIFT, TENSIONS, TRUST_SHIFT};
use crate::search::tables::averaged;
pub use crate::search::tables::{log, squash};

/// How tense a position is in which a threat search has failed after this many scans.
pub fn tension(scans: u32) -> usize {
    (scans.max(1).ilog2() as usize).min(TENSIONS - 1)
}

/// The least surprisal of the candidate of this rank, whatever its score.
#[inline]
pub fn least_surprisal(rank: u8) -> u8 {
    ((log(u16::from(rank) + 1) / 5) as u8).min(MAX_SURPRISAL)
}

/// A node's mean, moved towards the `result` of one of its `visits`.
#[inline]
pub fn backed_up(mean: u16, visits: u16, result: u16) -> u16 {
    averaged(mean, visits, result, INERTIA)
}

/// A node's mean, pulled towards that of its `best` child.
#[inline]
pub fn pulled(mean: u16, best: u16) -> u16 {
    let step = (i32::from(best) - i32::from(mean) + (1 << PULL_SHIFT >> 1)) >> PULL_SHIFT;
    (i32::from(mean) + step) as u16
}

/// What a turn is worth playing. A mean that rests on few visits is likely to be flattering.
#[inline]
pub fn trusted(mean: u16, visits: u16) -> u16 {
    mean + (log(visits) << TRUST_SHIFT)
}
