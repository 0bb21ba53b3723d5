//! The bytes on the serial line: the contest's [`plain`] protocol, and sixfold's framed one, whose
//! [`Request`]s and [`Reply`]s travel in [`frame`]s. The gateware is built from the constants
//! here, and `docs/reference/protocol.md` describes both protocols.
//!
//! ```
//! use sixfold_rules::wire::{Request, frame::Decoder};
//!
//! let bytes = Request::SetBudget(20_000).frame(7).encode();
//! let mut decoder = Decoder::default();
//! let frame = bytes.iter().find_map(|&byte| decoder.push(byte)).unwrap();
//! assert_eq!(frame.sequence(), 7);
//! assert_eq!(Request::read(&frame), Ok(Request::SetBudget(20_000)));
//! ```

pub mod frame;
pub mod layout;
pub mod plain;

mod game;
mod reply;
mod request;
mod symbols;

pub use game::FramedGame;
pub use reply::{Choice, Identity, Refusal, Reply};
pub use request::{Request, Search};

/// The contest's baud rate. The line is 8N1, with no flow control.
pub const BAUD: u32 = 115_200;

/// A start bit, eight data bits and a stop bit.
pub const BITS_PER_BYTE: u32 = 10;
