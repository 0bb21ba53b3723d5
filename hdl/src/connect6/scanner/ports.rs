//! What a scan is asked, and how it names a cell.

#![allow(missing_docs, reason = "rust-hdl's derives add public methods that have none")]

use rust_hdl::prelude::*;
use sixfold_rules::connect6::{SIZE, WINDOW};

use crate::connect6::WindowWeights;
use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::sizes::{SCORE_BITS, WEIGHT_BITS};

pub(super) const LINE_SUM_BITS: usize = WEIGHT_BITS + clog2(WINDOW);
/// One more than a promise, which is at most two.
pub(crate) const GRADE_BITS: usize = 2;
pub(crate) const STONES_BITS: usize = 2 * CELL_BITS;
/// Across, down, down to the right, and down to the left.
pub(super) const LINES: usize = 4;
/// The bits of a window's class. A row of windows has a plane for each.
pub(super) const PLANES: usize = 3;
/// The windows that start in a row, in each direction but straight down.
pub(super) const ROW_WINDOWS: usize = SIZE - WINDOW + 1;
pub(super) const WHOLE_ROW: usize = (1 << SIZE) - 1;
pub(super) const TABLE_BITS: usize = u64::BITS as usize;

pub(super) type Weight = Bits<WEIGHT_BITS>;
/// The weights of the windows through a cell in one direction, summed.
pub(super) type LineSum = Bits<LINE_SUM_BITS>;

/// A cell's standing: zero if it is taken or not asked for, and otherwise one more than its
/// promise, above eight bits of score.
pub type Key = Bits<KEY_BITS>;
pub(crate) const KEY_BITS: usize = GRADE_BITS + SCORE_BITS;
pub(crate) type Score = Bits<SCORE_BITS>;

/// A cell and its standing. Of equal keys, the cell that is scanned first is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pick {
    /// The cell.
    pub point: Cell,
    /// Its standing.
    pub key: Key,
}

/// Two cells, side by side.
pub type Stones = Bits<STONES_BITS>;

/// The weight of each class of window, a byte a class; see [`weight_table`].
pub type WeightTable = Bits<TABLE_BITS>;

/// The table for these weights, and for a threat. A window that is empty or dead weighs nothing.
pub fn weight_table(WindowWeights { own, other }: WindowWeights, threat: u8) -> WeightTable {
    u64::from_le_bytes([0, own[0], own[1], own[2], threat, other[0], other[1], other[2]]).to_bits()
}

/// How one board is to be scanned.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Query {
    /// What each class of window adds to the scores of its cells.
    pub weights: WeightTable,
    /// Of the other side's threats, only those that hold five stones get the threat's weight.
    pub fives: Bit,
    /// The scanning side's own threats get it too. Otherwise they weigh nothing.
    pub filling: Bit,
    /// Only cells in line with a stone of `focus`, and within four of it, count at all.
    pub focused: Bit,
    /// The two stones of a `focused` scan.
    pub focus: Stones,
    /// Cells rank first by their promise: the threats, up to two, that their sums in each
    /// direction suggest. Otherwise every promise is zero.
    pub promising: Bit,
    /// Only cells that rank below `last_key` at `last_point` are picked.
    pub paged: Bit,
    /// The key of the last pick of the page before.
    pub last_key: Key,
    /// Its cell.
    pub last_point: Cell,
}
