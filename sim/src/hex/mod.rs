//! The twin of the Hex engine in [`sixfold_hdl::hex`].

mod batch;
mod lanes;
mod stones;
mod tree;
mod twin;

pub use twin::HexTwin;
