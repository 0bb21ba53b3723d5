//! The Connect6 engine.

mod cell;
mod profile;
pub mod scanner;
pub mod sizes;
pub mod tables;
mod unit;
mod weights;

pub use profile::Profile;
pub use weights::{
    AttackWeights, Channel, Effort, QuietWeights, TreeWeights, ValueWeights, Weights, WeightsError,
    WindowWeights,
};
