//! The player without a board: each game's twin, and the gateware itself in Verilator.
//!
//! Each game's `Design` is [`Simulable`]. It gives its Verilog, which [`board`] runs behind a
//! serial line, and its [`Twin`], which chooses the same turns far faster. Here the twin has four
//! in a row, and makes six:
//!
//! ```
//! use sixfold_hdl::connect6::Design;
//! use sixfold_rules::Colour;
//! use sixfold_sim::{Job, Simulable};
//!
//! let (mut own, mut other) = ([0; 19], [0; 19]);
//! own[9] = 0b1111;
//! other[3] = 0b101;
//! other[15] = 0b1_0101;
//! let job = Job { own, other, to_move: Colour::Light, one_stone: false, seed: 0, budget: 1000 };
//!
//! let choice = Design::default().twin().search(&job, &mut || false);
//! let mut stones = [choice.first, choice.second.unwrap()];
//! stones.sort();
//! assert_eq!(stones, [(9, 4), (9, 5)]);
//! ```

#![warn(missing_docs)]

pub mod analysis;
pub mod bench;
pub mod board;
pub mod connect6;
mod gateware;
pub mod hex;
mod parallel;
mod stored;
pub mod train;
mod twin;
mod vectors;
mod visits;

pub use gateware::Simulable;
pub use twin::{Job, Twin};
