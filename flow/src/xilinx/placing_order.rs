//! Has nextpnr place the choosiest cells first.
//!
//! Its static placer gives each cell a site in turn: those that are packed with a flip-flop before those
//! that are not, and otherwise the last that it read or made first. It never moves a packed cell again.
//! So on a full chip it can leave no slice for a choosy cell, and then looks for one for ever. Two kinds
//! are choosy: a LUT RAM needs a whole SLICEM, and a flip-flop with an enable or a reset needs a slice
//! whose other flip-flops have the same.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::netlist::{Netlist, kind, nets};

/// A Yosys command that turns an enable or a reset with few loads into logic.
pub const THIN_OUT: &str =
    "dfflegalize -cell $_DFFE_?P?P_ 01 -cell $_SDFFE_?P?P_ 01 -mince 6 -minsrst 8";

/// Gives each LUT RAM that has no flip-flop to be packed with an idle one, on a spare output.
pub fn hasten_lut_rams(netlist: &mut Netlist) {
    let mut pins = HashMap::<u64, u32>::new();
    for cell in netlist.cells().values() {
        let ports = cell["connections"].as_object().into_iter().flatten();
        ports.flat_map(|(_, bits)| nets(bits)).for_each(|net| *pins.entry(net).or_default() += 1);
    }
    let flip_flops = netlist.cells().values().filter(|cell| kind(cell).starts_with("FD"));
    let registered: HashSet<u64> =
        flip_flops.flat_map(|cell| nets(&cell["connections"]["D"])).collect();

    let (mut last_net, mut idlers) = (netlist.last_net(), Vec::new());
    for (name, memory) in netlist.cells_mut() {
        let width = match kind(memory) {
            "RAM32M" => 2,
            "RAM64M" => 1,
            _ => continue,
        };
        // Only the top bit of a port can be packed with a flip-flop.
        let outputs = ["DOA", "DOB", "DOC", "DOD"]
            .map(|port| (port, memory["connections"][port][width - 1].as_u64()));
        let is_packed = |net: u64| pins[&net] == 2 && registered.contains(&net);
        let spare = outputs.iter().find(|(_, net)| net.is_none_or(|net| pins[&net] == 1));
        let Some(&(port, net)) = spare else { continue };
        if outputs.iter().any(|(_, net)| net.is_some_and(is_packed)) {
            continue;
        }
        let net = net.unwrap_or_else(|| {
            memory["connections"][port] = (1..=width as u64).map(|bit| last_net + bit).collect();
            memory["port_directions"][port] = json!("output");
            last_net += width as u64;
            last_net
        });
        idlers.push((format!("{name}$idler"), idler(&memory["connections"]["WCLK"], net)));
    }
    netlist.cells_mut().extend(idlers);
}

fn idler(clock: &Value, input: u64) -> Value {
    json!({
        "type": "FDRE",
        "parameters": { "INIT": "0" },
        "attributes": {},
        "port_directions": { "C": "input", "CE": "input", "R": "input", "D": "input" },
        "connections": { "C": clock, "CE": ["1"], "R": ["0"], "D": [input] },
    })
}

/// Renames the flip-flops that have an enable or a reset, and the LUTs that are packed with them, to
/// sort after every other cell.
pub fn hasten_controlled_flip_flops(netlist: &mut Netlist) {
    let is_controlled = |cell: &Value| {
        let mut controls = ["CE", "R", "S", "CLR", "PRE"].into_iter();
        kind(cell).starts_with("FD") && controls.any(|pin| cell["connections"][pin][0].is_u64())
    };
    let controlled = netlist.cells().values().filter(|cell| is_controlled(cell));
    let inputs: HashSet<u64> =
        controlled.flat_map(|cell| nets(&cell["connections"]["D"])).collect();
    let feeds_one = |cell: &Value| {
        (kind(cell).starts_with("LUT") || kind(cell) == "INV")
            && nets(&cell["connections"]["O"]).any(|net| inputs.contains(&net))
    };
    let rename = |(name, cell): (String, Value)| {
        (if is_controlled(&cell) || feeds_one(&cell) { format!("~{name}") } else { name }, cell)
    };
    let cells = netlist.cells_mut();
    *cells = std::mem::take(cells).into_iter().map(rename).collect();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lut_ram_without_a_flip_flop_gets_one_on_a_spare_output() {
        let ram = |kind: &str, a: Value, b: Value| json!({ "type": kind, "connections": { "WCLK": [2], "DOA": a, "DOB": b } });
        let cells = json!({
            "spare": ram("RAM32M", json!([3, 4]), json!([5, 6])),
            "unwired": ram("RAM64M", json!([7]), json!([8])),
            "packed": ram("RAM64M", json!([9]), json!([10])),
            "lut": { "type": "LUT3", "connections": { "I0": [4], "I1": [7], "I2": [8] } },
            "register": { "type": "FDRE", "connections": { "D": [10] } },
        });
        let module = json!({ "cells": cells, "netnames": { "last": { "bits": [10] } } });
        let mut netlist = Netlist::new(json!({ "modules": { "top": module } }), "top").unwrap();
        hasten_lut_rams(&mut netlist);
        let cells = netlist.cells();
        assert_eq!(cells["spare$idler"], idler(&json!([2]), 6));
        assert_eq!(cells["unwired"]["connections"]["DOC"], json!([11]));
        assert_eq!(cells["unwired$idler"], idler(&json!([2]), 11));
        assert!(!cells.contains_key("packed$idler"));
    }

    #[test]
    fn a_flip_flop_with_an_enable_comes_last_with_its_lut() {
        let cells = json!({
            "a": { "type": "LUT2", "connections": { "O": [2] } },
            "b": { "type": "FDRE", "connections": { "D": [2], "CE": [4], "R": ["0"] } },
            "c": { "type": "LUT2", "connections": { "O": [3] } },
            "d": { "type": "FDRE", "connections": { "D": [3], "CE": ["1"], "R": ["0"] } },
        });
        let json = json!({ "modules": { "top": { "cells": cells } } });
        let mut netlist = Netlist::new(json, "top").unwrap();
        hasten_controlled_flip_flops(&mut netlist);
        assert_eq!(Vec::from_iter(netlist.cells().keys()), ["c", "d", "~a", "~b"]);
    }
}
