//! The contents of the engine's look-up tables.

use super::sizes::{MAX_SURPRISAL, TENSIONS};
pub use crate::search::tables::{BONUS_BIAS, bonus, log, squash};

/// How tense a position is in which a threat search has failed after this many scans.
pub fn tension(scans: u32) -> usize {
    (scans.max(1).ilog2() as usize).min(TENSIONS - 1)
}

/// The least surprisal of the candidate of this rank, whatever its score.
#[inline]
pub fn least_surprisal(rank: u8) -> u8 {
    ((log(u16::from(rank) + 1) / 5) as u8).min(MAX_SURPRISAL)
}

/// The old name of [`least_surprisal`].
#[deprecated(note = "it is now least_surprisal")]
pub fn doubt_of_rank(rank: u8) -> u8 {
    least_surprisal(rank)
}
