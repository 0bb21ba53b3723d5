//! Joins a board's pins to a design that has its own names for them.

use crate::Error;
use crate::folder::Folder;
use crate::tools::YOSYS;

/// The module that holds the design, and has the ports that a pin file names.
pub const MODULE: &str = "wired_top";

/// The names of a design's top module and of its ports. Its other inputs are held low.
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
    is_one_bit: bool,
    name: &'a str,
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
        let declared = Vec::from_iter(list.lines().filter_map(Declared::parse));

        let mut wires = vec![
            ("input", &self.clock, "clock"),
            ("input", &self.rx, "uart_rx"),
            ("output", &self.tx, "uart_tx"),
        ];
        wires.extend(self.reset.iter().map(|name| ("input", name, "!reset_n")));
        wires.extend(self.reset_n.iter().map(|name| ("input", name, "reset_n")));
        let mut unused = Vec::from_iter(&declared);
        let mut connections = Vec::new();
        for (direction, name, wire) in wires {
            let fits = |port: &Declared| port.direction == direction && port.is_one_bit;
            let Some(place) = unused.iter().position(|port| fits(port) && port.name == name) else {
                let others = Vec::from_iter(unused.iter().filter(|it| fits(it)).map(|it| it.name));
                return Err(Error::Input(format!(
                    "{module} has no one-bit {direction} `{name}` to spare; name one of [{}]",
                    others.join(", ")
                )));
            };
            connections.push(format!(".{}({wire})", unused.remove(place).name));
        }
        let spare = unused.iter().filter(|port| port.direction == "input");
        connections.extend(spare.map(|port| format!(".{}(0)", port.name)));
        Ok(format!(
            "module {MODULE}(input clock, reset_n, uart_rx, input [2:0] switches,
                 output uart_tx, output [3:0] leds);
    assign leds = 4'd0;
    {module} core({});
endmodule
",
            connections.join(", ")
        ))
    }
}

impl Declared<'_> {
    /// From a line of Yosys's `portlist`, such as `input [0:0] clock`.
    fn parse(line: &str) -> Option<Declared<'_>> {
        let [direction, range, name] = Vec::from_iter(line.split_whitespace())[..] else {
            return None;
        };
        let (high, low) = range.trim_matches(['[', ']']).split_once(':')?;
        Some(Declared { direction, is_one_bit: high == low, name })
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
