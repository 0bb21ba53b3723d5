//! The widths of the Hex network, which the gateware, its twin and the trainer share.

use crate::parts::WIDE_FACTOR_BITS;

/// The numbers that each layer has for a cell.
pub const CHANNELS: usize = 32;
/// The most channels that a network may have.
pub const MOST_CHANNELS: usize = 64;
/// The most hidden units that a network may have.
pub const MOST_HIDDEN: usize = 64;
/// The cells that a kernel looks at.
pub const TAPS: usize = OFFSETS.len();
/// Each tap's row and column, from the cell at the kernel's centre.
pub const OFFSETS: [(isize, isize); 7] =
    [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];
/// The most layers that the chip has memory for: the first, the last, and twelve blocks of two.
pub const MOST_LAYERS: usize = 26;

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

/// The widths of one network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The numbers that each layer has for a cell.
    pub channels: usize,
    /// The value's hidden units.
    pub hidden: usize,
}

impl Shape {
    /// The weights and biases of the value's two layers.
    pub const fn value_terms(self) -> usize {
        self.hidden * (self.channels + 1) + self.hidden + 1
    }
}
