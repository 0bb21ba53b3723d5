//! The scales of a tree search's numbers, and the tables between them.

/// Bits in the log-odds, which are biased so that the middle is an even game.
pub const ODDS_BITS: usize = 8;
/// Steps of the log-odds that multiply the odds by e.
pub const ODDS_STEPS_PER_NAT: f64 = 32.0;
/// Bits in a node's value, which runs from lost to won.
pub const MEAN_BITS: usize = 13;
/// The value of an even game.
pub const MEAN_EVEN: u16 = 1 << (MEAN_BITS - 1);
/// How far a decided game is from an even one: reported, it comes to 999.
pub const MEAN_SWING: u16 = 3996;
/// A node's value moves towards each new result by at least one part in two to this power.
pub(crate) const MEAN_MAX_SHIFT: u32 = 8;

/// A node's value for biased log-odds.
pub fn squash(odds: u8) -> u16 {
    let nats = (f64::from(odds) - f64::from(1 << (ODDS_BITS - 1))) / ODDS_STEPS_PER_NAT;
    (f64::from(MEAN_EVEN) + f64::from(MEAN_SWING) * (nats / 2.0).tanh()).round() as u16
}

/// The bits of a logarithm that lie below its octave.
pub(crate) const FRACTION_BITS: usize = 3;
/// The steps of a logarithm in an octave.
pub(crate) const OCTAVE: u16 = 1 << FRACTION_BITS;
/// A surprisal, which is in half-octaves, is shifted up by this to be a logarithm.
pub(crate) const SURPRISAL_SHIFT: usize = FRACTION_BITS - 1;
/// What [`bonus`] takes from its argument, so that the argument is never negative.
pub const BONUS_BIAS: u16 = 32 * OCTAVE;

/// The bonus for exploring, from its logarithm plus [`BONUS_BIAS`].
#[inline]
pub fn bonus(biased_log: u16) -> u16 {
    let log = biased_log.saturating_sub(BONUS_BIAS).min(OCTAVE * (MEAN_BITS as u16 + 1) - 1);
    (u32::from(OCTAVE + log % OCTAVE) << (log / OCTAVE) >> FRACTION_BITS) as u16
}

/// The logarithm of a count in eighths of an octave: its top bit's place, then the next three bits.
#[inline]
pub fn log(count: u16) -> u16 {
    let octave = count.max(1).ilog2();
    OCTAVE * octave as u16 + (u32::from(count) << FRACTION_BITS >> octave) as u16 % OCTAVE
}

/// PUCT's bonus for a stone, from the [`log`]s of its parent's visits and of one more than its own.
#[inline]
pub fn puct_bonus(exploration: u8, parent_log: u16, surprisal: u8, own_log: u16) -> u16 {
    let base = BONUS_BIAS + u16::from(exploration) + parent_log / 2;
    bonus(base - (u16::from(surprisal) << SURPRISAL_SHIFT) - own_log)
}

/// What a step of a mean is shifted down by, when the top bit of its visits is in this `octave`.
#[inline]
pub(crate) fn step_shift(octave: u32, inertia: u32) -> u32 {
    if octave == 0 { 0 } else { (octave + inertia).min(MEAN_MAX_SHIFT) }
}

/// A node's mean, moved towards a result by about one part in its visits, halved `inertia` times.
/// A node with one visit takes the result whole.
#[inline]
pub fn averaged(mean: u16, visits: u16, result: u16, inertia: u32) -> u16 {
    let shift = step_shift(visits.max(1).ilog2(), inertia);
    let step = (i32::from(result) - i32::from(mean) + (1 << shift >> 1)) >> shift;
    (i32::from(mean) + step) as u16
}
