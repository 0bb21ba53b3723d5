//! Yosys's JSON netlist, as far as the flow looks into it.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde_json::{Map, Value};

use crate::folder::read_json;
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

    /// Reads the one module of a file that is not a library's cell.
    pub fn read(path: &Path) -> Result<Netlist, Error> {
        let json: Value = read_json(path)?;
        let mut modules = json["modules"].as_object().into_iter().flatten();
        let top = modules.find(|(_, module)| !module["attributes"]["top"].is_null());
        let top = top.map(|(name, _)| name.clone()).unwrap_or_default();
        Netlist::new(json, &top)
    }

    pub fn each_cell(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells().iter().map(|(name, json)| Cell { name, json })
    }

    /// The wires that the design itself named, each with its bits.
    pub fn named_nets(&self) -> impl Iterator<Item = (&str, &[Value])> {
        let wires = self.json["modules"][&self.top]["netnames"].as_object().into_iter().flatten();
        let named = wires.filter(|(_, wire)| wire["hide_name"] == 0);
        named.filter_map(|(name, wire)| Some((name.as_str(), wire["bits"].as_array()?.as_slice())))
    }

    /// Each bit of the design's ports, under a name such as `leds[2]`, with its net.
    pub fn port_bits(&self) -> impl Iterator<Item = (String, u64)> {
        let ports = self.json["modules"][&self.top]["ports"].as_object().into_iter().flatten();
        ports.flat_map(|(name, port)| {
            let (first, width) =
                (port["offset"].as_i64().unwrap_or(0), nets(&port["bits"]).count() as i64);
            (0..).zip(nets(&port["bits"])).map(move |(bit, net)| {
                let index = first + if port["upto"] == 1 { width - 1 - bit } else { bit };
                (
                    if (width, first) == (1, 0) {
                        name.clone()
                    } else {
                        format!("{name}[{index}]")
                    },
                    net,
                )
            })
        })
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
        self.each_cell().for_each(|cell| usage.add(cell.kind()));
        usage
    }

    /// The best of each net's names, with its place if that is a bus. A net has a name in every block
    /// that it passes through: the best is its register's output, and otherwise the shortest.
    pub fn best_names(&self) -> HashMap<u64, (&str, Option<usize>)> {
        let rank = |name: &str| {
            let is_made_up = name != tidy(name) && !tidy(name).contains('.');
            (is_made_up, !name.ends_with(".q"), tidy(name).len())
        };
        let mut best = HashMap::<u64, (&str, Option<usize>)>::new();
        for (name, bits) in self.named_nets() {
            for (index, net) in
                (0..).zip(bits).filter_map(|(index, bit)| Some((index, bit.as_u64()?)))
            {
                if best.get(&net).is_none_or(|(other, _)| rank(name) < rank(other)) {
                    best.insert(net, (name, (bits.len() > 1).then_some(index)));
                }
            }
        }
        best
    }
}

/// Synthesis maps the memories in a module of their own.
pub fn tidy(name: &str) -> &str {
    name.trim_start_matches("sixfold_memories.")
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub name: &'a str,
    json: &'a Value,
}

impl<'a> Cell<'a> {
    pub fn kind(self) -> &'a str {
        kind(self.json)
    }

    /// A net's number, a constant's level, or null.
    pub fn bit(self, port: &str, bit: usize) -> &'a Value {
        &self.json["connections"][port][bit]
    }

    /// Those on all its ports.
    pub fn nets(self) -> impl Iterator<Item = u64> {
        self.json["connections"].as_object().into_iter().flat_map(Map::values).flat_map(nets)
    }

    /// Each port and bit that drives a net, with that net.
    pub fn outputs(self) -> impl Iterator<Item = (&'a str, usize, u64)> {
        let ports = self.json["connections"].as_object().into_iter().flatten();
        let outputs = ports.filter(move |(port, _)| self.json["port_directions"][port] == "output");
        outputs.flat_map(|(port, bits)| {
            let bits = bits.as_array().into_iter().flatten().enumerate();
            bits.filter_map(move |(bit, net)| Some((port.as_str(), bit, net.as_u64()?)))
        })
    }

    pub fn parameter(self, name: &str) -> Option<&'a str> {
        self.json["parameters"][name].as_str()
    }

    /// The places of a parameter's ones. Yosys writes its highest bit first.
    pub fn ones(self, name: &str) -> Vec<u32> {
        let bits = (0..).zip(self.parameter(name).unwrap_or_default().bytes().rev());
        bits.filter(|&(_, bit)| bit == b'1').map(|(place, _)| place).collect()
    }

    /// An undefined bit is zero.
    pub fn number(self, name: &str) -> Option<u64> {
        let bits = self.ones(name).into_iter().filter_map(|place| 1_u64.checked_shl(place));
        self.parameter(name).map(|_| bits.sum())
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
