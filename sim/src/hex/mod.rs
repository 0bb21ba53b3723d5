//! The twin of the Hex engine in [`sixfold_hdl::hex`].

mod batch;
pub mod bench;
mod lanes;
mod stones;
mod tree;
mod twin;

pub use twin::HexTwin;
