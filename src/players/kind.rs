//! The kinds of player.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow};
use clap::ValueEnum;

/// What stands before the colon in a PLAYER.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Twin,
    Rtl,
    Netlist,
    Bitstream,
    Verilog,
    Rust,
    Serial,
    Engine,
    House,
    Flat,
    C,
    Beginner,
    Random,
    Human,
}

impl Kind {
    /// Whether it is one of our designs, which options choose.
    pub fn is_ours(self) -> bool {
        matches!(self, Kind::Twin | Kind::Rtl | Kind::Netlist)
    }

    /// Whether it stands in for a board, and is timed by the board's time and not the wall clock.
    pub fn is_simulated(self) -> bool {
        self.is_ours() || self == Kind::Bitstream || self.is_source()
    }

    /// Whether it is somebody's own design, which may not build.
    pub fn is_source(self) -> bool {
        matches!(self, Kind::Verilog | Kind::Rust)
    }

    /// Whether it thinks on one of this computer's cores while the wall clock times it.
    pub fn needs_a_core(self) -> bool {
        !self.is_simulated() && !matches!(self, Kind::Serial | Kind::Human)
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Kind> {
        <Kind as ValueEnum>::from_str(text, true).map_err(|_| {
            let kinds = Vec::from_iter(Kind::value_variants().iter().map(Kind::to_string));
            anyhow!("there is no player {text:?}; the kinds are {}", kinds.join(", "))
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no kind is hidden").get_name())
    }
}
