//! `verilog:FILE`: somebody's own design.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use sixfold_sim::board::{BoardError, Design, Pins, ResetPin};

use crate::players::Spec;

/// The name of the design's file, without its ending, or of its folder.
pub fn name(path: &Path) -> String {
    // Only its full path tells what `.` is called.
    let path =
        if path.file_name().is_some() { path } else { &path.canonicalize().unwrap_or_default() };
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.map_or("verilog".into(), |name| name.to_string_lossy().into_owned())
}

/// Says how to name the module and its pins, if they are what Verilator could not find.
pub fn with_hint(error: BoardError) -> Error {
    let hint = match &error {
        BoardError::ToolFailed { log, .. }
            if log.trim().lines().next().is_some_and(is_about_pins) =>
        {
            " (top=, clock_pin=, rx=, tx= and reset= or reset_n= name its module and pins; \
             reset=none if it has no reset)"
        }
        _ => "",
    };
    Error::new(error).context(format!("cannot simulate the design{hint}"))
}

/// Whether a complaint is about the module that joins the design to the harness.
fn is_about_pins(complaint: &str) -> bool {
    complaint.contains(" pins.sv:")
}

/// The options that name more files, the top module and its pins.
pub const DESIGN_OPTIONS: [&str; 7] = ["file", "top", "clock_pin", "rx", "tx", "reset", "reset_n"];

/// Reads the files, and takes the [`DESIGN_OPTIONS`].
pub fn design(path: PathBuf, spec: &mut Spec, clock_hz: Option<u64>, baud: u32) -> Result<Design> {
    let [file, top, clock_pin, rx, tx, reset, reset_n] = DESIGN_OPTIONS;
    let mut paths = vec![path];
    paths.extend(spec.repeated(file).into_iter().map(|file| spec.path(file)));
    let usual = Pins::default();
    let top = spec.option(top)?;
    let pins = Pins {
        clock: spec.option(clock_pin)?.unwrap_or(usual.clock),
        rx: spec.option(rx)?.unwrap_or(usual.rx),
        tx: spec.option(tx)?.unwrap_or(usual.tx),
        reset: match (spec.option::<String>(reset)?, spec.option(reset_n)?) {
            (Some(_), Some(_)) => bail!("give reset= or reset_n=, not both"),
            (Some(name), None) => (name != "none").then_some(ResetPin::ActiveHigh(name)),
            (None, Some(name)) => Some(ResetPin::ActiveLow(name)),
            (None, None) => usual.reset,
        },
        panel: false,
    };
    let read = Design::read(&paths)?;
    let (top, clock_hz) = (top.unwrap_or(read.top.clone()), clock_hz.unwrap_or(read.clock_hz));
    Ok(Design { top, pins, clock_hz, baud, ..read })
}
