//! The numbers that decide how the engine plays. The twin reads the same ones.

/// Playout units. Each takes one bit of every random byte.
pub(crate) const UNITS: usize = 8;
/// Playouts in the batch that values one leaf. Half of its wins, less 1,000, is a reported value.
pub const BATCH: u32 = 4000;
/// Times that the units are filled for a batch.
pub const ROUNDS: u32 = BATCH / UNITS as u32;

/// The first states of the random generators, each of which serves eight columns.
pub const DICE: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03, 0x8cb9_2ba7_2f3d_8dd7];

/// The cells that a node considers: those that most often go with the winner.
pub const CHILDREN: usize = 16;
/// The tree holds `1 << NODE_BITS` nodes.
pub const NODE_BITS: usize = 15;
/// Stones from the root to the deepest leaf.
pub const DEEPEST: usize = 31;

/// What a stone is expected to fall short of its estimate by, until it is tried. Wins in a batch.
pub const UNTRIED_DISCOUNT: u32 = 120;
/// Bits in a node's count of visits, which stops at its greatest.
pub const VISIT_BITS: usize = 12;
/// A value is a count of wins in a batch; a node's mean has this many bits below that.
pub const MEAN_FRACTION_BITS: u32 = 3;
/// A new value moves a mean by at least `1 / (1 << MEMORY_BITS)` of their difference.
pub const MEMORY_BITS: u32 = 6;
/// Each quarter of a doubling of a node's visits costs it `1 << PENALTY_BITS` of its mean.
pub const PENALTY_BITS: u32 = 7;

/// The twin's model of the time that a search takes: the median on 14×14.
pub const CYCLES_A_PLAYOUT: u32 = 5;
/// The board's budget: the playouts that the slowest 14×14 positions complete in 0.9 s at 100 MHz.
pub const BOARD_BUDGET: u32 = 13_200_000;
