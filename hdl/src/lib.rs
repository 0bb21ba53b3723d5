//! The sixfold gateware, in rust-hdl: a serial link, and an engine for each game behind it.

#[macro_use]
mod parts;
#[macro_use]
mod top;

pub mod connect6;
pub mod hex;
pub mod job;
pub mod link;
pub mod verilog;
