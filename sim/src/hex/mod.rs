//! The twin of the Hex engine in [`sixfold_hdl::hex`].

mod batch;
mod candidates;
mod lanes;
mod stones;
mod tree;
mod twin;

pub use candidates::candidates;
pub use twin::HexTwin;
