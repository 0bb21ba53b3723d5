//! The numbers that decide how the engine searches. The twin reads the same ones.

use crate::BUDGET_CLOCKS;
use crate::hex::words::MERIT_BITS;
use crate::search::tables::{MEAN_EVEN, MEAN_SWING};

/// The cells that a node considers: those with the best priors.
pub const CANDIDATES: usize = 12;
/// The room in the largest tree, which nearly fills an xc7s50's block RAM.
pub(crate) const MOST_NODES: usize = 8191;

/// The merit of a cell that wins at once. Any other cell's is its key, which is far lower.
pub const WINNING: u16 = (1 << MERIT_BITS) - 1;
/// The merit of a cell in which the other side would win at once.
pub const BLOCKING: u16 = WINNING - 1;
/// A key counts eighths of an octave. A cell whose merit is this far below the best is no candidate.
pub const HOPELESS: u16 = 96;
/// The logarithm of the best candidate's weight, when the priors are made to sum to one.
pub const BEST_WEIGHT_LOG: u16 = 64;

/// The mean of a side that wins at once.
pub const WON: u16 = MEAN_EVEN + MEAN_SWING;
/// A search ends early when its best stone has this mean, after [`CONVINCING_VISITS`].
pub const CONVINCING_MEAN: u16 = MEAN_EVEN + MEAN_SWING / 100 * 96;
/// See [`CONVINCING_MEAN`].
pub const CONVINCING_VISITS: u16 = 256;

/// The engine makes no scans of the board, so its budget counts time: a scan is so many clocks.
pub const CLOCKS_A_SCAN: u32 = 5;
/// The board's budget.
pub(crate) const BOARD_BUDGET: u32 = BUDGET_CLOCKS as u32 / CLOCKS_A_SCAN;
/// The clocks that a visit is allowed for the tree, the floods and the pipelines.
pub(crate) const WALK_CLOCKS: usize = 1200;
