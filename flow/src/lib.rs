//! From Verilog text to a bitstream, and from there onto a board.
//!
//! A [`Build`] runs Yosys and nextpnr for a [`Board`], packs the result and reads it back. All that
//! it makes, logs included, stays in one folder. [`flash`] loads the bitstream.

mod board;
mod build;
mod cells;
mod ecp5;
mod error;
mod flash;
mod folder;
mod netlist;
mod pll;
mod ports;
mod report;
mod routing;
mod stall;
mod synthesis;
mod timing;
pub mod tools;
mod xilinx;

pub use board::Board;
pub use build::{BITSTREAM, Build, Step};
pub use error::Error;
pub use flash::{Memory, flash};
pub use ports::Ports;
pub use report::{Report, Usage};
pub use synthesis::{RECIPE as SYNTHESIS_RECIPE, for_series_7 as synthesise_for_series_7};
