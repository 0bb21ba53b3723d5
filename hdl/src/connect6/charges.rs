//! What a search is charged to its budget, which stands for the time that it takes.
//!
//! The scanner, the network and the tree all work at once. So each *round*, in which the scheduler
//! visits every lane, is charged the work of the busiest of the three. The unit is a scan.

use sixfold_rules::connect6::SIZE;

/// The clocks that the scanner takes for a scan.
pub const SCAN_CLOCKS: u32 = SIZE as u32;
/// A pass is charged a scan for each row that it streams, and so many more.
pub const PASS_EXTRA: u32 = 2;

/// The tree's work is counted in so many parts of a scan.
pub const PARTS: u32 = 16;
/// To take in a lane's finding, and give it a task.
pub const WALK: u32 = 32;
/// To weigh one child on the way down, with its share of the way back up.
pub const CHILD: u32 = 3;

/// To sweep a tree of so many nodes.
pub fn sweep(nodes: usize) -> u32 {
    7 * nodes as u32
}
