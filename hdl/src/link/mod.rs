//! The serial link: a UART, the contest's plain protocol and sixfold's framed one, in front of any
//! engine. `docs/internals/architecture.md` has the diagram, and `docs/reference/protocol.md` the
//! rules by which it recovers.

mod arbiter;
#[cfg(test)]
pub(crate) mod bench;
mod board_memory;
mod budget;
mod config;
mod framed;
mod panel;
mod parallel;
mod plain;
#[cfg(test)]
pub(crate) mod proof;
mod runner;
mod top;
mod uart;

use rust_hdl::prelude::*;

pub use config::{ConfigError, LinkConfig, LinkGame, led, switch};
pub(crate) use parallel::{ParallelLink, ParallelPort};
pub use top::Link;

use crate::job::{BUDGET_BITS, COORDINATE_BITS};
use crate::parts::constant;

const BYTE_BITS: usize = u8::BITS as usize;
pub(crate) const SWITCHES: usize = 3;
pub(crate) const LEDS: usize = 4;

type Byte = Bits<BYTE_BITS>;
/// A row or a column, counted from 0.
type Coordinate = Bits<COORDINATE_BITS>;
/// A budget, or a count of scans or cycles.
type Count = Bits<BUDGET_BITS>;
