//! From Verilog text to a bitstream, and from there onto a board.
//!
//! A [`Build`] runs Yosys and nextpnr for a [`Board`], packs the result, reads it back and times it.
//! All that it makes, logs included, stays in one folder. [`flash`] loads the bitstream, and
//! [`Built`] gives the logic that is in it.
//!
//! ```
//! use std::{fs, path::Path};
//!
//! use sixfold_flow::{Board, Build, Report};
//! # type Failure = Box<dyn std::error::Error>;
//!
//! /// Takes some minutes, and needs the [`tools`].
//! fn build(verilog: &str, board: &Board) -> Result<Report, Failure> {
//!     let folder = Path::new("build");
//!     let build = Build { verilog, board, clock_mhz: board.clock_mhz, seed: 1, folder };
//!     Ok(build.run(|step| eprintln!("{step}"))?)
//! }
//!
//! let boards = Path::new("../constraints");
//! let facts = fs::read_to_string(boards.join("arty-s7-50.toml"))?;
//! let board = Board::parse::<Failure>(&facts, |pins| Ok(fs::read_to_string(boards.join(pins))?))?;
//! assert_eq!(board.clock_mhz, 100);
//! # Ok::<(), Failure>(())
//! ```

#![warn(missing_docs)]

mod backend;
mod blocks;
mod board;
mod build;
mod built;
mod button;
mod cells;
pub mod circuit;
mod ecp5;
mod error;
mod flash;
mod folder;
mod netlist;
mod order;
mod pins;
mod pll;
mod ports;
mod report;
mod routing;
mod seeds;
mod stall;
mod synthesis;
mod timing;
pub mod tools;
mod xilinx;

pub use blocks::{Block, PAGE_TITLE};
pub use board::{Board, OTHER_PARTS};
pub use build::{BITSTREAM, Step};
pub use built::Built;
pub use error::Error;
pub use flash::{Memory, flash};
pub use order::Build;
pub use ports::Ports;
pub use report::{Estimate, Report, Usage};
pub use synthesis::{RECIPE as SYNTHESIS_RECIPE, for_series_7 as synthesise_for_series_7};
