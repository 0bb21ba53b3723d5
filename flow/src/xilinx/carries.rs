//! Frees the LUTs beside the unused end of each carry chain.
//!
//! Yosys rounds an adder up to whole CARRY4s, and nextpnr gives each of their four stages a LUT,
//! whether or not anything reads it. A design of many narrow adders loses a twentieth of the chip.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::netlist::{Netlist, kind, nets};

const STAGES: usize = 4;

/// Replaces each CARRY4 whose last stages are idle with the MUXCY and XORCY of each stage before them.
/// nextpnr packs those into a CARRY4 again, and times it as any other.
pub fn trim(netlist: &mut Netlist) {
    let inputs = netlist.cells().values().flat_map(|cell| {
        let ports = cell["connections"].as_object().into_iter().flatten();
        ports.filter(|(port, _)| cell["port_directions"][port] != "output")
    });
    let read: HashSet<u64> = inputs.flat_map(|(_, bits)| nets(bits)).collect();

    let mut stages = Vec::new();
    netlist.cells_mut().retain(|name, cell| {
        let pins = &cell["connections"];
        let outputs = |stage: usize| [&pins["O"][stage], &pins["CO"][stage]].map(Value::as_u64);
        // One that a design has named for itself may leave pins open.
        let is_whole = (0..STAGES).flat_map(outputs).all(|net| net.is_some())
            && ["CI", "CYINIT"].iter().any(|pin| pins[pin][0] == "0");
        let is_read =
            |&stage: &usize| outputs(stage).iter().flatten().any(|net| read.contains(net));
        match (0..STAGES).rfind(is_read) {
            Some(last) if kind(cell) == "CARRY4" && is_whole && last + 1 < STAGES => {
                stages.extend((0..=last).flat_map(|stage| split(name, pins, stage)));
                false
            }
            _ => true,
        }
    });
    netlist.cells_mut().extend(stages);
}

fn split(name: &str, pins: &Value, stage: usize) -> [(String, Value); 2] {
    let carry = match stage {
        0 if pins["CI"][0] == "0" => &pins["CYINIT"][0],
        0 => &pins["CI"][0],
        _ => &pins["CO"][stage - 1],
    };
    let [select, data, sum, carry_out] = ["S", "DI", "O", "CO"].map(|pin| &pins[pin][stage]);
    let multiplexer = json!({
        "type": "MUXCY",
        "port_directions": { "CI": "input", "DI": "input", "S": "input", "O": "output" },
        "connections": { "CI": [carry], "DI": [data], "S": [select], "O": [carry_out] },
    });
    let adder = json!({
        "type": "XORCY",
        "port_directions": { "CI": "input", "LI": "input", "O": "output" },
        "connections": { "CI": [carry], "LI": [select], "O": [sum] },
    });
    [(format!("{name}$carry{stage}"), multiplexer), (format!("{name}$sum{stage}"), adder)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of a chain's last CARRY4, when a register reads this net of it.
    fn trimmed(read: u64) -> Netlist {
        let cells = json!({
            "end": {
                "type": "CARRY4",
                "port_directions": { "O": "output", "CO": "output" },
                "connections": {
                    "CI": [2], "CYINIT": ["0"], "S": [3, 4, 5, 6], "DI": [7, 8, 9, 10],
                    "O": [11, 12, 13, 14], "CO": [15, 16, 17, 18],
                },
            },
            "register": { "type": "FDRE", "connections": { "D": [read] } },
        });
        let mut netlist =
            Netlist::new(json!({ "modules": { "top": { "cells": cells } } }), "top").unwrap();
        trim(&mut netlist);
        netlist
    }

    #[test]
    fn only_the_stages_up_to_the_last_that_is_read_remain() {
        for (read, cells) in [(11, 3), (16, 5), (13, 7), (14, 2), (18, 2)] {
            assert_eq!(trimmed(read).cells().len(), cells, "{read}");
        }
        let netlist = trimmed(12);
        let pins = |name: &str| &netlist.cells()[name]["connections"];
        assert_eq!(pins("end$carry0"), &json!({ "CI": [2], "DI": [7], "S": [3], "O": [15] }));
        assert_eq!(pins("end$sum1"), &json!({ "CI": [15], "LI": [4], "O": [12] }));
    }
}
