//! The twin of the `full` Hex engine, whose search a network guides.

mod analysis;
mod board;
mod convolution;
mod evaluator;
mod network;
#[cfg(test)]
mod tests;
mod tree;
mod twin;

pub use twin::GuidedTwin;
