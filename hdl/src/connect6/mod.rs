//! The Connect6 engine.

mod cell;
mod engine;
mod loader;
mod profile;
pub mod scanner;
mod scheduler;
pub mod sizes;
pub mod tables;
mod top;
mod tree;
mod unit;
mod weights;

use engine::Engine;
pub use profile::Profile;
pub use top::{link_config, verilog};
pub use weights::{
    AttackWeights, Channel, Effort, QuietWeights, TreeWeights, ValueWeights, Weights, WeightsError,
    WindowWeights,
};
