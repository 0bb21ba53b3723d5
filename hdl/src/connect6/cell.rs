//! How the gateware names a point and a stone.

use rust_hdl::prelude::*;

use crate::job::{COORDINATE_BITS, ROW_BITS};

/// One side's stones in one row, column 0 lowest.
pub type Row = Bits<ROW_BITS>;
/// A row or a column, counted from 0.
pub type Coordinate = Bits<COORDINATE_BITS>;
/// A point: its row above its column.
pub type Cell = Bits<{ 2 * COORDINATE_BITS }>;

/// Lays a stone on one lane's board, or with neither `us` nor `them` lifts one.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Touch {
    pub valid: Bit,
    pub slot: Slot,
    pub point: Cell,
    /// The side to move at the root.
    pub us: Bit,
    pub them: Bit,
}

pub const SLOT_BITS: usize = 3;
/// One of the lanes that share a scanner.
pub type Slot = Bits<SLOT_BITS>;
/// A lane: its unit above its slot.
pub type Lane = Bits<5>;
/// Stones between the root and a node.
pub type Depth = Bits<6>;
