//! The sixfold gateware, in rust-hdl: a serial link, and an engine for each game behind it.
//!
//! | Module | Holds |
//! |---|---|
//! | [`connect6`], [`hex`] | each game's engine, and its whole `Design` |
//! | [`link`] | the UART and the two protocols, in front of any engine |
//! | [`search`] | the arithmetic that both games' tree searches share |
//! | [`job`] | the port between the link and an engine, and a driver for it |
//! | [`Player`] | an engine of your own behind the link |
//! | [`verilog`] | the translation of any block, which refuses what rust-hdl would get wrong |
//!
//! This makes a Hex player for a 5×5 board, as a module for another design to hold:
//!
//! ```
//! use sixfold_hdl::{Form, Gateware, Reset, Timing, hex};
//! use sixfold_rules::hex::Size;
//!
//! let timing = Timing { clock_hz: 50_000_000, ..Timing::CONTEST };
//! let design = hex::Design { profile: hex::Profile::SMALL, timing, ..hex::Design::new(Size::new(5)?) };
//! let verilog = design.verilog(Form::Portable(Reset::ActiveHigh))?;
//! assert!(verilog.contains("module sixfold("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
#![allow(clippy::collapsible_match, reason = "rust-hdl translates no match guard")]

#[macro_use]
mod parts;

pub mod connect6;
mod form;
mod gateware;
pub mod hex;
pub mod job;
pub mod link;
mod player;
pub mod search;
mod top;
pub mod verilog;
mod weights;

pub use form::{Form, Reset};
pub use gateware::{BUDGET_CLOCKS, Gateware, ProfileName, Timing};
pub use player::Player;
pub use weights::WeightsError;
