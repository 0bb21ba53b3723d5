//! The network: a line-pattern model that gives a position's value and its likeliest stones.

pub mod shape;
mod weights;

pub use weights::{NetworkWeights, Table};
