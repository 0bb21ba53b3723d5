//! The twin of the small Hex engine, which values positions by playouts.

mod batch;
mod candidates;
mod lanes;
mod stones;
mod tree;
mod twin;

pub use candidates::candidates;
pub use twin::HexTwin;
