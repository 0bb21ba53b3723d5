//! The logic in a bitstream, as a design that Verilator can run on the board's own pins.

mod image;

use std::cmp::Reverse;
use std::path::Path;

use sixfold_flow::Built;
use sixfold_flow::circuit::{Circuit, Clock, Gate, HIGH, Pad, Register, Signal};
use sixfold_rules::wire::BAUD;

use super::netlist::{RAM_WORDS, failure};
use super::tools::{cached, in_folder, write};
use super::{BoardError, Design, Pins, ResetPin};
use image::{Connections, Image};

const OR: u64 = 0b1110;
const MODEL: &str = include_str!("fabric.v");

impl Design {
    /// What the `top.bit` in a build's folder holds. Its clock is the fastest that its bits make of the
    /// board's oscillator, and its line is at the usual rate.
    pub fn from_bitstream(build: &Path) -> Result<Design, BoardError> {
        let scratch = tempfile::tempdir().map_err(in_folder(&std::env::temp_dir()))?;
        let Built { mut circuit, pins, oscillator_mhz, has_link } =
            Built::read(build, scratch.path()).map_err(failure)?;
        let pad = |port: &str| -> Option<Pad> {
            let (_, pin) = pins.iter().find(|(name, _)| name == port)?;
            circuit.pads.iter().find(|pad| pad.pin == *pin).cloned()
        };
        let is_reset_high = pad("reset_n").is_none() && pad("reset").is_some();
        let reset = if is_reset_high { "reset" } else { "reset_n" };
        let [clock, inputs @ ..] =
            ["clock", "uart_rx", reset, "switches[0]", "switches[1]", "switches[2]"].map(pad);
        let outputs = ["uart_tx", "leds[0]", "leds[1]", "leds[2]", "leds[3]"].map(pad);

        let mut input = |pad: Option<Pad>| {
            pad.and_then(|pad| pad.input).unwrap_or_else(|| add_gate(&mut circuit, Vec::new(), 0))
        };
        let (clock, inputs) = (input(clock), inputs.map(input).into());
        // The line's other end pulls it up.
        let level = |pad: Option<Pad>| {
            pad.and_then(|pad| pad.output)
                .map_or(HIGH, |pins| add_gate(&mut circuit, pins.into(), OR))
        };
        let outputs = outputs.map(level).into();
        let oscillators = oscillators(&mut circuit, (clock, u64::from(oscillator_mhz) * 1_000_000));
        let clock_hz = oscillators[0].1;
        let verilog =
            verilog(&Image::new(&circuit, &Connections { oscillators, inputs, outputs }))?;
        let reset = Some(if is_reset_high { ResetPin::ActiveHigh } else { ResetPin::ActiveLow }(
            "reset".into(),
        ));
        let pins = Pins { reset, panel: has_link, ..Pins::default() };
        Ok(Design { verilog, top: "top".into(), pins, clock_hz, baud: BAUD, is_trusted: has_link })
    }
}

fn add_gate(circuit: &mut Circuit, inputs: Vec<Signal>, table: u64) -> Signal {
    circuit.gates.push(Gate { place: String::new(), inputs, table, has_state: false });
    circuit.gates.len() - 1
}

/// Each clock that drives more than a PLL, with its rate, the fastest first.
fn oscillators(circuit: &mut Circuit, board: (Signal, u64)) -> Vec<(Signal, u64)> {
    let mut rates = circuit.rates(board);
    for pll in circuit.plls.clone() {
        // One that runs is locked from its first cycle, unless it is reset or powered down.
        let Some(&(signal, _)) = pll.outputs.first() else { continue };
        let [.., reset, power_down] = pll.inputs;
        let reset = add_gate(circuit, vec![reset, power_down], OR);
        circuit.registers.push(Register {
            output: pll.locked,
            clock: Clock { signal, falling: false },
            data: HIGH,
            enable: HIGH,
            reset,
            reset_value: false,
            is_synchronous: false,
        });
    }
    let registers = circuit.registers.iter().map(|register| register.clock);
    let ports = circuit.block_rams.iter().flat_map(|ram| &ram.ports).map(|port| port.clock);
    let clocks = registers.chain(ports).chain(circuit.lut_rams.iter().map(|ram| ram.clock));
    let used = Vec::from_iter(clocks.map(|clock| circuit.source(clock.signal)));
    let is_read = |signal| {
        circuit.gates.iter().any(|gate| gate.inputs.len() > 1 && gate.inputs.contains(&signal))
    };
    if rates.iter().any(|(signal, _)| used.contains(signal)) {
        rates.retain(|&(signal, _)| used.contains(&signal) || is_read(signal));
    }
    rates.sort_by_key(|&(_, rate)| Reverse(rate));
    rates
}

fn verilog(image: &Image) -> Result<String, BoardError> {
    let text = String::from_iter(image.words.iter().map(|word| format!("{word:x}\n")));
    let file =
        cached("hex", &[&text], |folder| write(folder, "image.hex", &text).map(|_| "image.hex"))?;
    let file = file.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    let sizes = String::from_iter(image.sizes.map(|(name, size)| format!(", .{name}({size})")));
    Ok(format!(
        "{RAM_WORDS}{MODEL}
module top(input clock, reset, uart_rx, input [2:0] switches, output uart_tx, output [3:0] leds);
    fabric #(.IMAGE(\"{file}\"){sizes}) chip(clock, {{switches, reset, uart_rx}}, {{leds, uart_tx}});
endmodule
"
    ))
}
