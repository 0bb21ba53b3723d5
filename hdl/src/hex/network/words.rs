//! The words that the network's blocks pass to each other.

use rust_hdl::prelude::*;

use super::shape::{LEVEL_BITS, OUTPUT_BITS, PLANES, Shape};
use crate::hex::words::Coordinate;
use crate::job::ROW_BITS;

pub const CELL_BITS: usize = clog2(ROW_BITS * ROW_BITS);
pub const SWEEP_BITS: usize = clog2(Shape::WIDEST.channels);
/// The channels of a *group*, which is a word of the maps. The planes fill one.
pub const GROUP_CHANNELS: usize = PLANES;
pub const LEVELS_BITS: usize = GROUP_CHANNELS * LEVEL_BITS;
/// Two bits for each weight of two groups.
pub const WORD_BITS: usize = 2 * 2 * GROUP_CHANNELS;

pub type Level = Bits<LEVEL_BITS>;
/// The levels of one group of channels, the first lowest.
pub type Levels = Bits<LEVELS_BITS>;
pub type Output = Bits<OUTPUT_BITS>;
pub type Planes = Bits<PLANES>;
/// A word of weights.
pub type Word = Bits<WORD_BITS>;
/// How far to shift. The logic can name a number only as a `Constant`.
pub type Shift = Bits<{ clog2(LEVELS_BITS) }>;

/// What one clock of a sweep works on. It goes down the pipeline beside its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Slot {
    pub valid: Bit,
    /// In reading order.
    pub cell: Bits<CELL_BITS>,
    pub row: Coordinate,
    pub column: Coordinate,
    pub at_top: Bit,
    pub at_bottom: Bit,
    pub at_left: Bit,
    pub at_right: Bit,
    /// Within its layer.
    pub sweep: Bits<SWEEP_BITS>,
    pub first_layer: Bit,
    pub last_layer: Bit,
    /// The even layers add to the stream. The odd ones give levels directly.
    pub odd_layer: Bit,
}
