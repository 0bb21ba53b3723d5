//! Simulated boards. Each is a [`Line`], so a host cannot tell it from a real one.

mod bitstream;
mod cargo;
mod cells;
mod error;
mod job;
mod netlist;
mod notice;
mod sources;
mod terminal;
mod testbench;
mod tools;
mod twin;
mod verilator;

use std::io;
use std::time::Duration;

use sixfold_rules::Line;

pub use error::BoardError;
pub use job::run_job;
pub use notice::Notice;
pub use terminal::{Buttons, Terminal};
pub use testbench::Testbench;
pub use twin::{TwinBoard, TwinPlayer, WallCapped};
pub use verilator::{Design, Pins, Recording, ResetPin, VerilatedBoard};

/// What can be done to a simulated board besides talking to it.
pub trait SimulatedBoard: Line {
    /// Presses the reset button and lets it go.
    fn reset(&mut self) -> io::Result<()>;

    /// Sets the switches, the first in the lowest bit; see [`sixfold_hdl::link::switch`].
    fn set_switches(&mut self, switches: u8);

    /// Whether the board may yet send something without being spoken to.
    fn is_busy(&self) -> bool;

    /// The time that a byte takes on the line.
    fn byte_time(&self) -> Duration;
}

const NANOSECONDS_A_SECOND: u128 = 1_000_000_000;

fn time_of(cycles: u64, clock_hz: u64) -> Duration {
    Duration::from_nanos((u128::from(cycles) * NANOSECONDS_A_SECOND / u128::from(clock_hz)) as u64)
}

/// The fewest cycles that take at least `time`.
fn cycles_in(time: Duration, clock_hz: u64) -> u64 {
    let cycles = time.as_nanos().saturating_mul(clock_hz.into()).div_ceil(NANOSECONDS_A_SECOND);
    cycles.try_into().unwrap_or(u64::MAX)
}
