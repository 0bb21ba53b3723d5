//! Joins a board's pins to a design that has its own names for them.

use std::collections::BTreeMap;

use crate::Error;
use crate::blocks::WRAPPED;
use crate::folder::Folder;
use crate::tools::YOSYS;

/// The module that holds the design, and has the ports that a pin file names.
pub const MODULE: &str = "wired_top";

/// The names of a design's top module and of its ports. A name such as `KEY[0]` is one bit of a
/// bus. The design's other inputs, and the other bits of such a bus, are held low.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ports {
    /// The top module's name.
    pub module: String,
    /// Its clock input.
    pub clock: String,
    /// The design's serial input.
    pub rx: String,
    /// The design's serial output.
    pub tx: String,
    /// A reset that is active high.
    pub reset: Option<String>,
    /// A reset that is active low.
    pub reset_n: Option<String>,
}

impl Default for Ports {
    /// sixfold's own names.
    fn default() -> Ports {
        Ports {
            module: "top".into(),
            clock: "clock".into(),
            rx: "uart_rx".into(),
            tx: "uart_tx".into(),
            reset: None,
            reset_n: Some("reset_n".into()),
        }
    }
}

/// A port as the design declares it.
struct Declared<'a> {
    direction: &'a str,
    name: &'a str,
    /// The indices of its most and its least significant bit.
    range: (i64, i64),
    /// The board's wire at each bit that has one, counted from the least significant.
    wires: BTreeMap<u64, &'a str>,
}

impl Ports {
    /// Verilog for [`MODULE`], around the design in the folder's file `source`.
    pub(crate) fn adapter(&self, source: &str, folder: &Folder) -> Result<String, Error> {
        const LIST: &str = "ports.txt";
        let module = identifier(&self.module)?;
        let script = format!("read_verilog {source}; tee -o {LIST} portlist {module}");
        folder.run(YOSYS, ["-p", &script], "yosys.log")?;
        let list = folder.read(LIST)?;
        folder.remove(LIST)?;
        if !list.lines().any(|line| line.strip_prefix("module ") == Some(module)) {
            return Err(Error::Input(format!(
                "the design has no module `{module}`; name its top one"
            )));
        }
        let mut declared = Vec::from_iter(list.lines().filter_map(Declared::parse));

        let mut wires = vec![
            ("input", &self.clock, "clock"),
            ("input", &self.rx, "uart_rx"),
            ("output", &self.tx, "uart_tx"),
        ];
        wires.extend(self.reset.iter().map(|name| ("input", name, "!reset_n")));
        wires.extend(self.reset_n.iter().map(|name| ("input", name, "reset_n")));
        for (direction, name, wire) in wires {
            let mut ports = declared.iter_mut().filter(|port| port.direction == direction);
            if !ports.any(|port| port.join(name, wire)) {
                let ports = declared.iter().filter(|port| port.direction == direction);
                return Err(Error::Input(format!(
                    "{module} has no one-bit {direction} `{name}` to spare; name one of [{}]",
                    Vec::from_iter(ports.filter_map(Declared::spare_bits)).join(", ")
                )));
            }
        }
        let widest = declared.iter().map(Declared::width).max().unwrap_or(1);
        Ok(format!(
            "module {MODULE}(input clock, reset_n, uart_rx, input [2:0] switches,
                 output uart_tx, output [3:0] leds);
    wire [{widest}-1:0] unused;
    assign leds = 4'd0;
    {module} {WRAPPED}({});
endmodule
",
            Vec::from_iter(declared.iter().filter_map(Declared::connection)).join(", ")
        ))
    }
}

impl<'a> Declared<'a> {
    /// From a line of Yosys's `portlist`, such as `input [0:0] clock`.
    fn parse(line: &'a str) -> Option<Self> {
        let [direction, range, name] = Vec::from_iter(line.split_whitespace())[..] else {
            return None;
        };
        let (most, least) = range.trim_matches(['[', ']']).split_once(':')?;
        let range = (most.parse().ok()?, least.parse().ok()?);
        Some(Declared { direction, name, range, wires: BTreeMap::new() })
    }

    fn width(&self) -> u64 {
        self.range.0.abs_diff(self.range.1) + 1
    }

    /// The bit of this port that a user's name stands for.
    fn bit(&self, name: &str) -> Option<u64> {
        let (most, least) = self.range;
        let index: i64 = match name.strip_prefix(self.name)? {
            "" if most == least => least,
            select => select.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?,
        };
        (most.min(least)..=most.max(least)).contains(&index).then(|| index.abs_diff(least))
    }

    /// Joins a wire to the bit of that name, if this port has it to spare.
    fn join(&mut self, name: &str, wire: &'a str) -> bool {
        let spare = self.bit(name).filter(|bit| !self.wires.contains_key(bit));
        spare.map(|bit| self.wires.insert(bit, wire)).is_some()
    }

    /// How a message offers the bits that have no wire, if there are any.
    fn spare_bits(&self) -> Option<String> {
        let Declared { name, range: (most, least), wires, .. } = self;
        ((wires.len() as u64) < self.width()).then(|| match self.width() {
            1 => (*name).to_owned(),
            _ => format!("{name}[{least}] to {name}[{most}]"),
        })
    }

    fn connection(&self) -> Option<String> {
        let is_input = self.direction == "input";
        let wire = |bit| match self.wires.get(&bit) {
            Some(&wire) => wire.to_owned(),
            None if is_input => "1'b0".to_owned(),
            None => format!("unused[{bit}]"),
        };
        let bits = match self.width() {
            1 => wire(0),
            width => format!("{{{}}}", Vec::from_iter((0..width).rev().map(wire)).join(", ")),
        };
        (is_input || !self.wires.is_empty()).then(|| format!(".{}({bits})", self.name))
    }
}

/// A user's name goes into Yosys's script, so it must be a name and nothing more.
pub fn identifier(name: &str) -> Result<&str, Error> {
    let pattern = regex::Regex::new(r"^[A-Za-z_][A-Za-z0-9_$]*$").expect("the pattern is fixed");
    pattern
        .is_match(name)
        .then_some(name)
        .ok_or_else(|| Error::Input(format!("{name:?} is not a Verilog name")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bit_of_a_bus_is_found_whichever_way_the_bus_counts() {
        for (line, name, connection) in [
            ("input [0:0] KEY", "KEY", Some(".KEY(w)")),
            ("input [0:0] KEY", "KEY[0]", Some(".KEY(w)")),
            ("input [2:0] KEY", "KEY[0]", Some(".KEY({1'b0, 1'b0, w})")),
            ("input [1:3] KEY", "KEY[1]", Some(".KEY({w, 1'b0, 1'b0})")),
            ("output [5:4] KEY", "KEY[5]", Some(".KEY({w, unused[0]})")),
            ("input [2:0] KEY", "KEY", None),
            ("input [2:0] KEY", "KEY[3]", None),
            ("input [2:0] KEY", "KEYS[0]", None),
        ] {
            let mut port = Declared::parse(line).unwrap();
            let made = port.join(name, "w").then(|| port.connection().unwrap());
            assert_eq!(made.as_deref(), connection, "{name} of {line}");
            assert!(!port.join(name, "another"));
        }
    }
}
