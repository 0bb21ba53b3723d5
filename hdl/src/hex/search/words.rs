//! The words that the search's blocks pass to each other.

use rust_hdl::prelude::*;

use super::limits::{CANDIDATES, MOST_NODES};
use crate::hex::words::{Coordinate, Row};
use crate::search::words::{Mean, Surprisal};

pub const ADDRESS_BITS: usize = clog2(MOST_NODES + 1);
pub const RANK_BITS: usize = clog2(CANDIDATES + 1);

/// The root is node 0, so that 0 can also stand for no child and no sibling.
pub type Address = Bits<ADDRESS_BITS>;
/// A count of visits, which is no more than that of the nodes.
pub type Count = Bits<ADDRESS_BITS>;
pub type Rank = Bits<RANK_BITS>;

/// A stone that may be tried at a node. The default fills a place that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edge {
    pub present: Bit,
    pub row: Coordinate,
    pub column: Coordinate,
    pub surprisal: Surprisal,
}

/// The position after one more stone. A node's children are a list, the newest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Node {
    pub parent: Address,
    pub newest_child: Address,
    pub older_sibling: Address,
    pub row: Coordinate,
    pub column: Coordinate,
    pub surprisal: Surprisal,
    /// Its candidates are tried in order. One that ends the game counts as having tried them all.
    pub tried: Rank,
    pub visits: Count,
    /// For the side that laid the stone.
    pub mean: Mean,
}

/// A row of the job, as the link writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Load {
    pub valid: Bit,
    pub row: Coordinate,
    pub own: Row,
    pub other: Row,
}

/// What an evaluation has found, for the side to move. `done` is a pulse, and the rest then holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Verdict {
    pub done: Bit,
    pub won: Bit,
    pub lost: Bit,
    pub must_block: Bit,
    pub mean: Mean,
}

/// One cell of the board, as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sight {
    /// Where it really is, however the network's view is turned.
    pub row: Coordinate,
    pub column: Coordinate,
    pub empty: Bit,
    /// A stone here would join the edges of the side to move, or of the other side.
    pub wins: Bit,
    pub blocks: Bit,
    /// It is in the first column of the network's view.
    pub at_side: Bit,
}
