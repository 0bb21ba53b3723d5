//! The twins of the Hex engines in [`sixfold_hdl::hex`].

mod analysis;
mod duel;
mod guided;
mod playout;

pub use duel::duel;
pub use guided::GuidedTwin;
pub use playout::{HexTwin, candidates};
