//! The UART: 8N1, with no flow control.

mod guard;
mod receiver;
mod transmitter;

pub use guard::AsciiGuard;
pub use receiver::Receiver;
pub use transmitter::Transmitter;

/// Bits in the count of a bit's clocks.
pub const TIMER_BITS: usize = 16;
