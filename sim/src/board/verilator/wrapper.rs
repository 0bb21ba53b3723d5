//! A module around a design that gives every design the same ports, so that one piece of C++ drives
//! them all.

use std::fmt::Write;

use super::{Design, Pins, ResetPin};
use crate::board::BoardError;

pub(super) const MODULE: &str = "sixfold_harness";

/// High from the start of a search to its end. It looks at the job port, and so needs sixfold's link.
const SEARCHING: &str = "  initial searching = 0;
  always @(posedge clock) searching <= board.link.job$row_write
    || searching && !board.link.job$done && !board.link.job$cancel;
";

/// The order of the bits is that of `model::Inputs` and `model::Outputs`.
pub(super) fn around(design: &Design, counts_turns: bool) -> Result<String, BoardError> {
    let Pins { clock, rx, tx, reset, panel } = &design.pins;
    let mut pins = vec![(clock.as_str(), "clock"), (rx, "inputs[0]"), (tx, "outputs[0]")];
    match reset {
        Some(ResetPin::ActiveLow(name)) => pins.push((name, "!inputs[1]")),
        Some(ResetPin::ActiveHigh(name)) => pins.push((name, "inputs[1]")),
        None => {}
    }
    if *panel {
        pins.extend([("switches", "inputs[4:2]"), ("leds", "outputs[4:1]")]);
    }

    let (mut ports, mut buses) = (Vec::new(), String::new());
    for (pin, net) in pins {
        let Some((bus, bit)) = bit_of_bus(pin) else {
            ports.push(format!(".{}({net})", identifier(pin)?));
            continue;
        };
        let (port, wire) = (format!("board.{}", identifier(bus)?), format!("bus_{bus}"));
        let connection = format!(".{bus}({wire})");
        if !ports.contains(&connection) {
            ports.push(connection);
            let _ = writeln!(buses, "  wire [$left({port}):$right({port})] {wire};");
        }
        let end = format!("{wire}[{bit}]");
        let (to, from) = if net.starts_with("outputs") { (net, &*end) } else { (&*end, net) };
        let _ = writeln!(buses, "  assign {to} = {from};");
        let is_outside = format!("{bit} < $low({port}) || {bit} > $high({port})");
        buses += &stop_if(&is_outside, &format!("{bus} has no bit {bit}"));
    }
    let searching = if counts_turns { SEARCHING } else { "" };
    Ok(format!(
        "module {MODULE}(input wire clock, input wire [4:0] inputs, output wire [4:0] outputs,\n  \
         output reg searching);\n{buses}{searching}  {} board(\n    {});\nendmodule\n",
        design.top_name()?,
        ports.join(",\n    ")
    ))
}

/// Verilog that stops the design at power-up. The harness would not learn the reason of a `$fatal`.
pub(in crate::board) fn stop_if(condition: &str, why: &str) -> String {
    format!(r#"  initial if ({condition}) $c("VL_FATAL_MT(nullptr, 0, \"\", \"{why}\");");"#) + "\n"
}

/// The two parts of a name such as `KEY[0]`.
fn bit_of_bus(pin: &str) -> Option<(&str, u16)> {
    let (bus, bit) = pin.strip_suffix(']')?.split_once('[')?;
    Some((bus.trim(), bit.trim().parse().ok()?))
}

/// A user's name goes into Verilog text, so it must be a name and nothing more.
pub(super) fn identifier(name: &str) -> Result<&str, BoardError> {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c)) {
        Ok(name)
    } else {
        Err(BoardError::Design(format!("{name:?} is not a Verilog name")))
    }
}
