//! Any Verilog with a UART, run in Verilator and reached only through its pins.

mod build;
mod design;
mod line;
mod model;
mod receiver;
mod scopes;
mod silence;
mod waveform;
mod wrapper;

pub use design::{Design, Pins, ResetPin};
pub use line::VerilatedBoard;
pub use waveform::Recording;
pub(super) use wrapper::stop_if;
