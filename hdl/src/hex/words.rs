//! The words that the network and the search both use.

use rust_hdl::prelude::*;

use crate::job::{COORDINATE_BITS, ROW_BITS};

pub const MERIT_BITS: usize = 12;

/// A bit a cell, column 0 lowest. Synthesis drops the columns that a smaller board lacks.
pub type Row = Bits<ROW_BITS>;
pub type Coordinate = Bits<COORDINATE_BITS>;
pub type Merit = Bits<MERIT_BITS>;

/// An empty cell. The default is no cell at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Candidate {
    pub present: Bit,
    pub row: Coordinate,
    pub column: Coordinate,
    /// How good it looks: the network's key, unless it wins or blocks a win.
    pub merit: Merit,
}
