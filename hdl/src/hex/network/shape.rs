//! The widths of the Hex network, which the gateware, its twin and the trainer share.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::lane::WORD_WEIGHTS;
use crate::parts::WIDE_FACTOR_BITS;
use crate::weights::{WeightsError, within};

/// The cells that a kernel looks at.
pub const TAPS: usize = OFFSETS.len();
/// Each tap's row and column, from the cell at the kernel's centre.
pub const OFFSETS: [(isize, isize); 7] =
    [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];
/// The most layers that the chip has memory for: the first, the last, and twelve blocks of two.
pub(super) const MOST_LAYERS: usize = 26;

/// What the first layer is told of a cell, a bit each, from the lowest:
///
/// - it holds a stone of the side to move; of the other side; it is empty;
/// - it holds a stone of the side to move that is joined to the top edge; to the bottom;
/// - it holds one of the other side's that is joined to the left edge; to the right;
/// - it is on the board.
///
/// Channel `c` is plane `c % PLANES` at the level `1 << (c / PLANES)`, or zero if no level is so high.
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

/// Bits in a channel's sum over the board, and in a hidden unit.
pub const POOL_BITS: usize = 13;
/// The value's weights and inputs count in parts of one: two to this power of them.
pub const VALUE_SHIFT: usize = 8;
/// The last unit's sum is shifted down by this to give the log-odds.
pub const ODDS_SHIFT: usize = 11;

/// The widths of one network, which its weights file gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The numbers that each layer has for a cell.
    pub channels: usize,
    /// The value's hidden units.
    pub hidden: usize,
}

impl Shape {
    /// That of a file of version 1.
    pub const USUAL: Shape = Shape { channels: 32, hidden: 16 };
    /// With fewer hidden units, the last would not be ready when the odds need it.
    const NARROWEST: Shape = Shape { channels: WORD_WEIGHTS, hidden: 8 };
    pub(super) const WIDEST: Shape = Shape { channels: 64, hidden: 64 };

    /// The weights and biases of the value's two layers.
    pub const fn value_terms(self) -> usize {
        self.hidden * (self.channels + 1) + self.hidden + 1
    }

    pub(super) fn check(self) -> Result<(), WeightsError> {
        let check = |name, width: fn(Shape) -> usize| {
            let [own, least, most] = [self, Shape::NARROWEST, Shape::WIDEST]
                .map(|shape| i64::try_from(width(shape)).unwrap_or(i64::MAX));
            within(name, own, least, most)
        };
        check("the width `channels`", |shape| shape.channels)?;
        check("the width `hidden`", |shape| shape.hidden)?;
        if !self.channels.is_multiple_of(WORD_WEIGHTS) {
            let why = format!("the width `channels` must be a multiple of {WORD_WEIGHTS}");
            return Err(WeightsError::Syntax(why));
        }
        Ok(())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.channels, self.hidden)
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        let widths: Result<Vec<_>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let Ok(&[channels, hidden]) = widths.as_deref() else {
            return Err(format!("give channels,hidden, such as {}", Shape::USUAL));
        };
        let shape = Shape { channels, hidden };
        shape.check().map(|()| shape).map_err(|why| why.to_string())
    }
}
