//! The contents of the engine's look-up tables.

use super::sizes::{
    MAX_SURPRISAL, MEAN_BITS, MEAN_EVEN, MEAN_SWING, ODDS_BITS, ODDS_STEPS_PER_NAT, TENSIONS,
};

/// A node's value for biased log-odds.
pub fn squash(odds: u8) -> u16 {
    let nats = (f64::from(odds) - f64::from(1 << (ODDS_BITS - 1))) / ODDS_STEPS_PER_NAT;
    (f64::from(MEAN_EVEN) + f64::from(MEAN_SWING) * (nats / 2.0).tanh()).round() as u16
}

/// How tense a position is in which a threat search has failed after this many scans.
pub fn tension(scans: u32) -> usize {
    (scans.max(1).ilog2() as usize).min(TENSIONS - 1)
}

/// What [`bonus`] takes from its argument, so that the argument is never negative.
pub const BONUS_BIAS: u16 = 256;

/// The bonus for exploring, from its logarithm in eighths of an octave plus [`BONUS_BIAS`].
#[inline]
pub fn bonus(biased_log: u16) -> u16 {
    let log = biased_log.saturating_sub(BONUS_BIAS).min(8 * MEAN_BITS as u16 + 7);
    ((8 + u32::from(log % 8)) << (log / 8) >> 3) as u16
}

/// The logarithm of a count in eighths of an octave: its top bit's place, then the next three bits.
#[inline]
pub fn log(count: u16) -> u16 {
    let octave = count.max(1).ilog2();
    (8 * octave + (u32::from(count) << 3 >> octave & 7)) as u16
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
