//! How the gateware names a point, a stone and a lane.

use rust_hdl::prelude::*;

use super::sizes::MAX_DEPTH;
use crate::job::{COORDINATE_BITS, ROW_BITS};

pub const CELL_BITS: usize = 2 * COORDINATE_BITS;
pub const LANE_BITS: usize = 4;
pub const MAX_LANES: usize = 1 << LANE_BITS;
/// All ones is left over, for the walker to mark the level above the root.
pub const DEPTH_BITS: usize = clog2(MAX_DEPTH + 2);

/// One side's stones in one row, column 0 lowest.
pub type Row = Bits<ROW_BITS>;
/// A row or a column, counted from 0.
pub type Coordinate = Bits<COORDINATE_BITS>;
/// A point: its row above its column.
pub type Cell = Bits<CELL_BITS>;
/// A lane's place in the rotation.
pub type Lane = Bits<LANE_BITS>;
/// A set of lanes, a bit each.
pub type Lanes = Bits<MAX_LANES>;
/// Stones between the root and a node.
pub type Depth = Bits<DEPTH_BITS>;

/// Lays a stone on one lane's board, or with neither `us` nor `them` lifts one.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct StoneWrite {
    pub valid: Bit,
    pub lane: Lane,
    pub point: Cell,
    /// The side to move at the root.
    pub us: Bit,
    pub them: Bit,
}
