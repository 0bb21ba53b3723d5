//! The words that the blocks pass to each other.

use rust_hdl::prelude::*;

use super::constants::{BATCH, MEAN_FRACTION_BITS, NODE_BITS, VISIT_BITS};
pub use crate::hex::words::{Candidate, Coordinate, Row};

pub const COUNT_BITS: usize = clog2(BATCH as usize + 1);
pub const MEAN_BITS: usize = COUNT_BITS + MEAN_FRACTION_BITS as usize;
// The logic spells out shifts by these.
const _: () = assert!(MEAN_BITS == 15 && MEAN_FRACTION_BITS == 3);

/// A number of playouts in a batch.
pub type Count = Bits<COUNT_BITS>;
/// An average of counts, with a fraction.
pub type Mean = Bits<MEAN_BITS>;
pub type Address = Bits<NODE_BITS>;

/// What the units need to fill one row. Of the two cells of a bridge, the later in reading order
/// takes the colour that the earlier did not.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    pub dark: Row,
    pub empty: Row,
    pub opposes_left: Row,
    pub opposes_above: Row,
    pub opposes_above_right: Row,
}

/// A stone in the tree. Siblings lie side by side; the default fills a place that has no cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Node {
    pub present: Bit,
    pub row: Coordinate,
    pub column: Coordinate,
    /// The first child, or 0 for a leaf: the nodes at 0 are the root's children.
    pub children: Address,
    pub visits: Bits<VISIT_BITS>,
    /// For the side that lays the stone.
    pub mean: Mean,
}
