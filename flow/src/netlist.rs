//! Yosys's JSON netlist, as far as the flow looks into it.

use std::fmt;

use serde_json::{Map, Value};

use crate::{Error, Usage};

pub struct Netlist {
    json: Value,
    top: String,
}

impl Netlist {
    pub fn new(json: Value, top: &str) -> Result<Netlist, Error> {
        if !json["modules"][top]["cells"].is_object() {
            return Err(Error::Input(format!("Yosys's netlist has no module `{top}`")));
        }
        Ok(Netlist { json, top: top.to_owned() })
    }

    /// The cells of the flattened design, by name.
    pub fn cells(&self) -> &Map<String, Value> {
        self.json["modules"][&self.top]["cells"].as_object().expect("checked by `new`")
    }

    pub fn cells_mut(&mut self) -> &mut Map<String, Value> {
        self.json["modules"][&self.top]["cells"].as_object_mut().expect("checked by `new`")
    }

    /// The highest number of any net. Those that Yosys made have names; those made since are on cells.
    pub fn last_net(&self) -> u64 {
        let names = self.json["modules"][&self.top]["netnames"].as_object().into_iter().flatten();
        let ports = self.cells().values().filter_map(|cell| cell["connections"].as_object());
        let bits = names.map(|(_, name)| &name["bits"]).chain(ports.flat_map(Map::values));
        bits.flat_map(nets).max().unwrap_or_default()
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        for cell in self.cells().values() {
            match kind(cell) {
                "RAM32M" | "RAM64M" | "RAM128X1D" => usage.luts += 4,
                "TRELLIS_DPR16X4" => usage.luts += 6,
                "RAM64X1D" | "CCU2C" => usage.luts += 2,
                "DP16KD" => usage.brams += 1.0,
                "RAMB18E1" => usage.brams += 0.5,
                kind if kind.starts_with("LUT") || kind == "INV" => usage.luts += 1,
                kind if kind.starts_with("FD") || kind == "TRELLIS_FF" => usage.flip_flops += 1,
                _ => {}
            }
        }
        usage
    }
}

impl fmt::Display for Netlist {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.json.fmt(formatter)
    }
}

pub fn kind(cell: &Value) -> &str {
    cell["type"].as_str().unwrap_or_default()
}

/// The nets on a port, leaving out its constant bits.
pub fn nets(bits: &Value) -> impl Iterator<Item = u64> {
    bits.as_array().into_iter().flatten().filter_map(Value::as_u64)
}
