//! The sixfold gateware, in rust-hdl: a serial link, and an engine for each game behind it.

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
pub mod verilog;

pub use form::{Form, Reset};
