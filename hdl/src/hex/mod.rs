//! The Hex engine: a tree [`search`] that a [`network`] guides.

mod design;
pub mod network;
pub mod search;
mod words;

pub use design::{Design, Profile};
pub use network::weights::{Layer, TreeWeights, ValueWeights, Weights};
