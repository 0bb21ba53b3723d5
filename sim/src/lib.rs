//! The player without a board: each game's twin, and the gateware itself in Verilator.

pub mod bench;
pub mod board;
mod candidate;
pub mod connect6;
mod gateware;
pub mod hex;
mod twin;

pub use candidate::Candidate;
pub use gateware::Gateware;
pub use twin::{Job, Twin};
