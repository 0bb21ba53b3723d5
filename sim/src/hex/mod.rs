//! The twin of the Hex engine in [`sixfold_hdl::hex`], and its trainer.

mod analysis;
mod bench;
mod board;
mod evaluator;
mod network;
mod shared;
pub mod train;
mod tree;
mod twin;
