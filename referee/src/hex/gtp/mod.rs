//! The Go Text Protocol, as HexGui and MoHex speak it. Black is dark, and joins top and bottom.

mod client;
mod server;

pub use client::GtpEngine;
pub use server::serve;
