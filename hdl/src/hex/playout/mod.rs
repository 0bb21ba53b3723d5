//! The small Hex engine: a tree search whose leaves are valued by batches of random playouts.
//!
//! ```text
//!          ┌──────────────────────── Batch ─────────────────────────┐
//! Stones ──┤ Bridges ─▶ 8 × Unit (fill, Flood) ─▶ a Tally a column  ├─▶ Ranking ─▶ Tree
//!   ▲      └────────────────────────────────────────────────────────┘               │
//!   └────────────────────── lays and lifts the stones of a path ────────────────────┘
//! ```

mod batch;
mod bridges;
mod chooser;
pub mod constants;
mod die;
mod engine;
mod estimate;
mod flood;
mod logarithm;
mod playouts;
mod stones;
mod tally;
#[cfg(test)]
mod tests;
mod top;
mod tree;
mod unit;
mod visit;
mod words;

use engine::Engine;
pub use top::verilog_as;
