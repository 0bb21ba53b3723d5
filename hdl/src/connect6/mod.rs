//! The Connect6 engine.

mod boards;
mod cell;
pub mod charges;
mod design;
mod effort;
mod engine;
mod loader;
pub mod network;
mod profile;
pub mod scanner;
mod scheduler;
pub mod sizes;
pub mod tables;
mod tree;
mod unit;
mod weights;

pub use design::Design;
pub use effort::Effort;
use engine::Engine;
pub use profile::Profile;
pub use weights::{
    AttackWeights, Channel, QuietWeights, TreeWeights, ValueWeights, Weights, WindowWeights,
};
