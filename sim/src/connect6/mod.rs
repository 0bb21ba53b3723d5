//! The Connect6 twin. Its files are named after the gateware's blocks that they stand for.

pub mod analysis;
mod appraiser;
mod chooser;
mod conductor;
mod evaluator;
mod grid;
mod network;
mod node;
mod pages;
mod parallel;
mod scan;
mod selector;
mod stones;
mod survey;
mod task;
mod threat;
pub mod train;
pub mod tune;
mod twin;
mod vectors;
mod walker;

pub use twin::Connect6Twin;
