//! The Connect6 engine.

mod boards;
mod cell;
mod effort;
mod engine;
mod loader;
pub mod network;
mod profile;
pub mod scanner;
mod scheduler;
pub mod sizes;
pub mod tables;
mod top;
mod tree;
mod unit;
mod weights;

pub use effort::Effort;
use engine::Engine;
pub use profile::Profile;
pub use top::{link_config, verilog, verilog_as, weighted_link_config};
pub use weights::{
    AttackWeights, Channel, QuietWeights, TreeWeights, ValueWeights, Weights, WindowWeights,
};

pub use crate::weights::WeightsError;
