//! What Verilator must be told about a design.

use sixfold_hdl::link::LinkConfig;
use sixfold_hdl::{Form, Gateware};

use super::wrapper::identifier;
use crate::board::BoardError;

/// Verilog text, and how to talk to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// The text of all its modules.
    pub verilog: String,
    /// The top module's name.
    pub top: String,
    /// What the top module's ports are for.
    pub pins: Pins,
    /// The rate of the clock that it expects.
    pub clock_hz: u64,
    /// The rate of its serial line.
    pub baud: u32,
    /// It does nothing but play, as sixfold's own do. Any other runs in a process of its own, with an
    /// empty folder and limits, and may name Xilinx's common cells.
    pub is_trusted: bool,
}

/// The names of the top module's ports, or of single bits such as `KEY[0]`. Any other input is
/// held low.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pins {
    /// The clock input.
    pub clock: String,
    /// The design's serial input.
    pub rx: String,
    /// The design's serial output.
    pub tx: String,
    /// The reset input, if there is one.
    pub reset: Option<ResetPin>,
    /// The design has sixfold's `switches` and `leds`, with their meanings.
    pub panel: bool,
}

/// A reset input, by name, and the level that resets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResetPin {
    /// The name of a pin that resets the design while it is 0.
    ActiveLow(String),
    /// The name of a pin that resets the design while it is 1.
    ActiveHigh(String),
}

impl Default for Pins {
    /// The pins of [`sixfold_hdl::link::Link`].
    fn default() -> Self {
        Pins {
            clock: "clock".into(),
            rx: "uart_rx".into(),
            tx: "uart_tx".into(),
            reset: Some(ResetPin::ActiveLow("reset_n".into())),
            panel: true,
        }
    }
}

impl Design {
    /// Fewer, and the harness could not find the middle of a bit.
    const FEWEST_CLOCKS_A_BIT: u64 = 4;

    /// A module `top` with the pins of a [`sixfold_hdl::link::Link`] that was built from `config`.
    pub fn new(verilog: String, config: &LinkConfig) -> Self {
        let LinkConfig { clock_hz, baud, .. } = *config;
        Design {
            verilog,
            top: "top".into(),
            pins: Pins::default(),
            clock_hz,
            baud,
            is_trusted: true,
        }
    }

    /// The Verilog of any engine behind sixfold's link.
    pub fn of(gateware: &(impl Gateware + ?Sized)) -> Result<Self, BoardError> {
        let verilog =
            gateware.verilog(Form::Board).map_err(|why| BoardError::Design(why.to_string()));
        Ok(Design::new(verilog?, &gateware.link()))
    }

    /// The top module's name, fit to go into a script.
    pub(in crate::board) fn top_name(&self) -> Result<&str, BoardError> {
        identifier(&self.top)
    }

    pub(super) fn check_rates(&self) -> Result<(), BoardError> {
        if self.baud == 0 || self.clock_hz / u64::from(self.baud) < Self::FEWEST_CLOCKS_A_BIT {
            return Err(BoardError::Design(format!(
                "a clock of {} Hz cannot carry {} baud: a bit needs at least {} clocks",
                self.clock_hz,
                self.baud,
                Self::FEWEST_CLOCKS_A_BIT
            )));
        }
        Ok(())
    }
}
