//! What Verilator must be told about a design.

use sixfold_hdl::link::LinkConfig;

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
}

/// The names of the top module's ports. Any other input is held low.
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
    /// The module that [`Design::wrapper`] defines.
    pub(super) const WRAPPER: &str = "sixfold_harness";
    /// Fewer, and the harness could not find the middle of a bit.
    const FEWEST_CLOCKS_A_BIT: u64 = 4;

    /// A module `top` with the pins of a [`sixfold_hdl::link::Link`] that was built from `config`.
    pub fn new(verilog: String, config: &LinkConfig) -> Self {
        let LinkConfig { clock_hz, baud, .. } = *config;
        Design { verilog, top: "top".into(), pins: Pins::default(), clock_hz, baud }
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

    /// A module around the design that gives every design the same ports, so that one piece of
    /// C++ drives them all. The order of the bits is that of `model::Inputs` and `model::Outputs`.
    pub(super) fn wrapper(&self) -> Result<String, BoardError> {
        let Pins { clock, rx, tx, reset, panel } = &self.pins;
        let mut ports = vec![(clock.as_str(), "clock"), (rx, "inputs[0]"), (tx, "outputs[0]")];
        match reset {
            Some(ResetPin::ActiveLow(name)) => ports.push((name, "!inputs[1]")),
            Some(ResetPin::ActiveHigh(name)) => ports.push((name, "inputs[1]")),
            None => {}
        }
        if *panel {
            ports.extend([("switches", "inputs[4:2]"), ("leds", "outputs[4:1]")]);
        }
        let ports = ports
            .into_iter()
            .map(|(name, net)| Ok(format!(".{}({net})", identifier(name)?)))
            .collect::<Result<Vec<_>, BoardError>>()?;
        Ok(format!(
            "module {}(input wire clock, input wire [4:0] inputs, output wire [4:0] outputs);\n  \
             {} board(\n    {});\nendmodule\n",
            Self::WRAPPER,
            self.top_name()?,
            ports.join(",\n    ")
        ))
    }
}

/// A user's name goes into Verilog text, so it must be a name and nothing more.
fn identifier(name: &str) -> Result<&str, BoardError> {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c)) {
        Ok(name)
    } else {
        Err(BoardError::Design(format!("{name:?} is not a Verilog name")))
    }
}
