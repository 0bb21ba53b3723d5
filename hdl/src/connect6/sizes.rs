//! The widths and limits that the gateware and its twin are both built from.

use super::Effort;
use crate::job::VALUE_BITS;
use crate::search::tables::MEAN_SWING;
pub use crate::search::tables::{MEAN_BITS, MEAN_EVEN, ODDS_BITS, ODDS_STEPS_PER_NAT};
use crate::search::words::SURPRISAL_BITS;

/// The mean of a node that is won for the side at the root.
pub const MEAN_WON: u16 = MEAN_EVEN + MEAN_SWING;
/// That of one that is lost.
pub const MEAN_LOST: u16 = MEAN_EVEN - MEAN_SWING;
/// A mean is shifted down by this to be reported.
pub const VALUE_SHIFT: usize = MEAN_BITS + 1 - VALUE_BITS;

/// Bits in the weight of one window.
pub const WEIGHT_BITS: usize = 5;
/// Cells that one scan picks out.
pub const PICKS: usize = 4;
/// Bits in a cell's score.
pub const SCORE_BITS: usize = 8;
/// A score stops here.
pub const SCORE_MAX: u16 = (1 << SCORE_BITS) - 1;
/// In an attack scan, the sums in one direction that promise one threat and two.
pub const PROMISE_STEPS: [u16; 2] = [16, 48];
/// How far along a line an attack's next turn may start from a stone of its last.
pub const REACH: usize = 4;
/// A cell adds to a scan's value only the part of its score above this.
pub const VALUE_FLOOR: u16 = 32;
/// The most scans that one value may take.
pub const MAX_CHANNELS: usize = 32;
/// The value's hidden layer: each feature is a weighted sum of the channels, shifted down.
pub const FEATURES: usize = 16;
/// What a feature's sum is shifted down by.
pub const FEATURE_SHIFT: usize = 6;
pub(crate) const ACTIVATION_BITS: usize = 13;
/// Channels and features both stop here, and a feature at zero too.
pub const ACTIVATION_MAX: u16 = (1 << ACTIVATION_BITS) - 1;
/// The features have a set of biases for each [`tension`](super::tables::tension).
pub const TENSIONS: usize = 8;
/// The greatest size of a feature's bias.
pub const BIAS_MAX: i16 = 4095;
/// The features' weighted sum is shifted down by this to give the log-odds of winning.
pub const ODDS_SHIFT: usize = 10;

/// Bits in the count of one task's scans.
pub(crate) const TASK_SCAN_BITS: usize = 19;
/// The most attacking turns on the threat search's stack.
pub const MAX_ATTACK_TURNS: u8 = 15;

/// One pass of the threat search at the root.
#[derive(Clone, Copy, Debug)]
pub struct RootPass {
    /// But for its scans.
    effort: Effort,
    /// It may use the budget shifted down by this.
    pub(crate) budget_shift: usize,
    /// It may use no more scans than so many bits can count.
    pub(crate) scan_bits: usize,
}

/// A narrow pass before the tree starts, and a wide one beside it. Each starts at one turn, so that
/// of the wins through walls the shortest is found first.
pub const ROOT_PASSES: [RootPass; 2] = [
    RootPass {
        effort: Effort { first: 8, second: 4, turns: 1, exact: 0, scans: 0 },
        budget_shift: 2,
        scan_bits: 12,
    },
    RootPass {
        effort: Effort { first: 28, second: 8, turns: 1, exact: MAX_ATTACK_TURNS, scans: 0 },
        budget_shift: 3,
        scan_bits: TASK_SCAN_BITS,
    },
];

impl RootPass {
    /// Its effort in a search of this `budget`.
    pub fn effort(&self, budget: u32) -> Effort {
        let scans = (budget >> self.budget_shift).min((1 << self.scan_bits) - 1) | 1;
        Effort { scans, ..self.effort }
    }
}

/// The scans by which a lane is moved on each time its turn comes round.
pub const QUANTUM: u32 = 16;
/// The most stones between the root and a leaf.
pub const MAX_DEPTH: usize = 60;
/// So many stones from the root are chosen among the most candidates: its own turn, and the reply.
/// A reply that is overlooked loses the game, and the other side will look as widely for it.
pub const WIDE_STONES: usize = 4;
/// Candidates tried for each of those stones, and the mark of a node that has no more.
pub const MAX_CANDIDATES: u8 = 31;
/// When all of a node's quiet candidates are refuted, this many that make a threat are tried, one
/// at a time. A counter-attack from the edge of the fight scores too little to be among the first.
pub const FORCING_CANDIDATES: u8 = 8;
/// The most candidates of one node that are not yet refuted.
pub const MAX_OPEN: u8 = 15;
/// Addresses kept for the root and its children, which are never recycled.
pub const RESERVED_NODES: usize = (MAX_CANDIDATES as usize + 1).next_power_of_two();
/// A candidate's surprisal is how far its prior lies below the best candidate's, in half-octaves.
/// It stops here.
pub const MAX_SURPRISAL: u8 = (1 << SURPRISAL_BITS) - 1;
/// The visits at which a node earns the second, third and fourth effort of threat search.
pub const EARNING_VISITS: [u16; 3] = [4, 32, 256];
/// Each visit moves a node's mean by its distance from the best child's, shifted down by this.
pub(crate) const PULL_SHIFT: usize = 3;
/// At a node with more than one visit, a result counts for its share of the mean, halved so many times.
pub(crate) const INERTIA: u32 = 2;
/// In the choice of the turn to play, the logarithm of its visits is shifted up by this.
pub(crate) const TRUST_SHIFT: usize = 5;
/// A sweep goes on until one node in so many is free.
pub const SWEPT_SHARE: usize = 4;
/// The first sweep recycles what lies below nodes with fewer visits than this.
pub const FIRST_COLD_VISITS: u32 = 4;
/// The visits of a node that has had none since the last sweep count as if shifted down by this.
pub const STALE_SHIFT: usize = 4;
