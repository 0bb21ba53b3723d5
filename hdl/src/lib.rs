//! The sixfold gateware, in rust-hdl: a serial link, and an engine for each game behind it.
//!
//! | Module | Holds |
//! |---|---|
//! | [`connect6`], [`hex`] | each game's engine, and the Verilog of its whole design |
//! | [`link`] | the UART and the two protocols, in front of any engine |
//! | [`search`] | the arithmetic that both games' tree searches share |
//! | [`job`] | the port between the link and an engine |
//! | [`verilog`] | the translation of any block, which refuses what rust-hdl would get wrong |
//!
//! This makes a Hex player for a 5×5 board, as a module for another design to hold:
//!
//! ```
//! use sixfold_hdl::link::LinkConfig;
//! use sixfold_hdl::{Form, Reset, hex};
//! use sixfold_rules::hex::Size;
//!
//! let size = Size::new(5).expect("the engine plays on this board");
//! let config = LinkConfig { clock_hz: 50_000_000, ..hex::link_config(size) };
//! config.check()?;
//! let verilog = hex::verilog_as(Form::Portable(Reset::ActiveHigh), &config)?;
//! assert!(verilog.contains("module sixfold("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
#![allow(clippy::collapsible_match, reason = "rust-hdl translates no match guard")]

#[macro_use]
mod parts;
#[macro_use]
mod top;

pub mod connect6;
mod form;
pub mod hex;
pub mod job;
pub mod link;
pub mod search;
pub mod verilog;
mod weights;

pub use form::{Form, Reset};
