//! `verilog:FILE`: somebody's own design.

use anyhow::{Result, bail};
use sixfold_sim::board::{Design, Pins, ResetPin};

use crate::commands::verilog::read_text;
use crate::players::Spec;

const USUAL_CLOCK_HZ: u64 = 100_000_000;

pub const HINT: &str = "cannot simulate the file (top=, clock_pin=, rx=, tx= and reset= or \
    reset_n= name its module and pins; reset=none if it has no reset)";

/// Reads the file, and takes the options that name its top module and pins.
pub fn design(spec: &mut Spec, clock_hz: Option<u64>, baud: u32) -> Result<Design> {
    let file = spec.argument("FILE")?;
    let usual = Pins::default();
    let top = spec.option("top")?.unwrap_or_else(|| "top".into());
    let pins = Pins {
        clock: spec.option("clock_pin")?.unwrap_or(usual.clock),
        rx: spec.option("rx")?.unwrap_or(usual.rx),
        tx: spec.option("tx")?.unwrap_or(usual.tx),
        reset: match (spec.option::<String>("reset")?, spec.option("reset_n")?) {
            (Some(_), Some(_)) => bail!("give reset= or reset_n=, not both"),
            (Some(name), None) => (name != "none").then_some(ResetPin::ActiveHigh(name)),
            (None, Some(name)) => Some(ResetPin::ActiveLow(name)),
            (None, None) => usual.reset,
        },
        panel: false,
    };
    let verilog = read_text(&spec.path(file))?;
    Ok(Design { verilog, top, pins, clock_hz: clock_hz.unwrap_or(USUAL_CLOCK_HZ), baud })
}
