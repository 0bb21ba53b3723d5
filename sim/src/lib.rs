//! The player without a board: each game's twin, and the gateware itself in Verilator.

pub mod board;
pub mod connect6;
pub mod hex;
mod twin;

pub use twin::{Job, Twin, Verdict};
