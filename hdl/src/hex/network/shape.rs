//! The widths of the Hex network, which the gateware, its twin and the trainer share.

use sixfold_rules::hex::Size;

use crate::parts::WIDE_FACTOR_BITS;

/// The numbers that each layer has for a cell.
pub const CHANNELS: usize = 32;
/// The cells that a kernel looks at.
pub const TAPS: usize = OFFSETS.len();
/// Each tap's row and column, from the cell at the kernel's centre.
pub const OFFSETS: [(isize, isize); 7] =
    [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];
/// The most blocks of two layers that the chip has memory for.
pub const MOST_BLOCKS: usize = 12;

/// What the first layer is told of a cell, a bit each, from the lowest:
///
/// - it holds a stone of the side to move; of the other side; it is empty;
/// - it holds a stone of the side to move that is joined to the top edge; to the bottom;
/// - it holds one of the other side's that is joined to the left edge; to the right;
/// - it is on the board.
///
/// Channel `c` is plane `c % PLANES` at the level `1 << (c / PLANES)`.
pub const PLANES: usize = 8;

/// Bits in a level, which is what a kernel sees of a channel. It is never negative.
pub const LEVEL_BITS: usize = 4;
/// The greatest level.
pub const MOST_LEVEL: i32 = (1 << LEVEL_BITS) - 1;
/// A kernel's sum, times the gain, plus the bias, is shifted down by this to give an output.
pub const GAIN_SHIFT: usize = 9;
/// Bits in an output, which is in two's complement and stops at its limits.
pub const OUTPUT_BITS: usize = 10;
/// Bits in a channel of the stream, to which each block adds. It stops at its limits too.
pub const STREAM_BITS: usize = 8;
/// The stream is shifted down by this to give a level.
pub const STREAM_SHIFT: usize = 2;
/// The greatest size of a gain, or of a weight of the value.
pub const MOST_FACTOR: i64 = (1 << (WIDE_FACTOR_BITS - 1)) - 1;
/// The greatest size of a layer's bias.
pub const MOST_BIAS: i64 = (1 << 19) - 1;

/// The value's hidden units.
pub const HIDDEN: usize = 16;
/// Bits in a channel's sum over the board, and in a hidden unit.
pub const POOL_BITS: usize = 13;
/// The value's weights and inputs count in parts of one: two to this power of them.
pub const VALUE_SHIFT: usize = 8;
/// The last unit's sum is shifted down by this to give the log-odds.
pub const ODDS_SHIFT: usize = 11;

/// The output channels that are worked out at once. A *sweep* of the board gives so many.
pub(crate) const LANES: usize = 8;
/// The sweeps of one layer.
pub(crate) const GROUPS: usize = CHANNELS / LANES;
/// A lane's words for one sweep: where each tap adds, where each subtracts, the gain and the bias.
pub(crate) const LANE_WORDS: usize = 2 * TAPS + 2;
pub(crate) const SWEEP_WORDS: usize = LANES * LANE_WORDS;
pub(crate) const VALUE_TERMS: usize = HIDDEN * (CHANNELS + 1) + HIDDEN + 1;

/// A sweep takes a clock for each cell, but cannot outrun the loading of the next one's weights.
pub(crate) fn sweep_clocks(size: Size) -> usize {
    (size.get() * size.get()).max(SWEEP_WORDS)
}

/// The clocks that one position takes through so many layers, but for a few dozen in the pipelines.
pub fn pass_clocks(size: Size, layers: usize) -> usize {
    SWEEP_WORDS + layers * GROUPS * sweep_clocks(size) + VALUE_TERMS
}
