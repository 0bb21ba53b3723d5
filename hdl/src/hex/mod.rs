//! The two Hex engines. The `full` one is a tree search that a [`network`] guides. The small one
//! values positions by random playouts instead, and fits a far smaller chip.

pub mod guided;
pub mod network;
mod playout;
mod ranking;
mod top;
mod words;

pub use network::weights::{Layer, TreeWeights, ValueWeights, Weights};
pub use playout::constants;
pub use top::{link_config, verilog, verilog_as, weighted_link_config, weighted_verilog_as};

pub use crate::weights::WeightsError;
