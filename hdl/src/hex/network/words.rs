//! The words that the network's blocks pass to each other.

use rust_hdl::prelude::*;

use super::shape::{CHANNELS, GROUPS, LANES, LEVEL_BITS, OUTPUT_BITS, PLANES};
use crate::hex::words::Coordinate;
use crate::job::ROW_BITS;

pub const CELL_BITS: usize = clog2(ROW_BITS * ROW_BITS);
pub const GROUP_BITS: usize = clog2(GROUPS);
pub const LEVELS_BITS: usize = LANES * LEVEL_BITS;

pub type Level = Bits<LEVEL_BITS>;
/// The levels of one group of channels, the first lowest.
pub type Levels = Bits<LEVELS_BITS>;
pub type Output = Bits<OUTPUT_BITS>;
pub type Planes = Bits<PLANES>;
/// A word of weights. For a tap, it has a bit for each input channel.
pub type Word = Bits<CHANNELS>;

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
    pub group: Bits<GROUP_BITS>,
    pub first_layer: Bit,
    pub last_layer: Bit,
    /// The even layers add to the stream. The odd ones give levels directly.
    pub odd_layer: Bit,
}
