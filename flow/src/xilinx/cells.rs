//! Keeps the netlist to what nextpnr and Project X-Ray handle correctly.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::Error;
use crate::folder::Folder;
use crate::netlist::{Netlist, kind, nets};

/// A Yosys command that builds deep memories of RAMB18s.
///
/// Yosys would give them RAMB36s that are 1 or 9 bits wide. Those widths need a configuration bit
/// that nextpnr does not set and that the Spartan's database has for only one port. No memory of
/// up to 2,048 words has a use for them.
pub fn map_deep_memories(folder: &Folder) -> Result<String, Error> {
    const LIBRARY: &str = "deep_memories.txt";
    folder.write(LIBRARY, include_str!("deep_memories.txt"))?;
    Ok(format!("memory_libmap -logic-cost-rom 0.015625 -lib {LIBRARY} t:$mem_v2 r:SIZE>2048 %i"))
}

pub fn refuse_unsupported(netlist: &Netlist) -> Result<(), Error> {
    for (name, cell) in netlist.cells() {
        let fault = match kind(cell) {
            "RAMB36E1" if has_odd_width(cell) => {
                "a RAMB36 that is 1 or 9 bits wide would be configured wrongly; make the memory wider"
            }
            "RAM64X1S" | "RAM128X1S" | "RAM256X1S" => {
                "nextpnr cannot place a single-port LUT RAM of 64 or more entries; \
                 read it at an address of its own, or make it a block RAM"
            }
            "MMCME2_ADV" | "MMCME2_BASE" => "nextpnr cannot route an MMCM; use a PLL",
            "DSP48E1" => "nextpnr does not time the paths through a DSP; multiply in LUTs",
            _ => continue,
        };
        return Err(Error::Check(format!("{name}: {fault}")));
    }
    Ok(())
}

fn has_odd_width(memory: &Value) -> bool {
    ["READ_WIDTH_A", "READ_WIDTH_B", "WRITE_WIDTH_A", "WRITE_WIDTH_B"]
        .iter()
        .filter_map(|name| u32::from_str_radix(memory["parameters"][name].as_str()?, 2).ok())
        .any(|width| width == 1 || width == 9)
}

/// Puts a LUT between a flip-flop and the block RAM data input that it drives. Wired straight, it
/// can miss the input's hold time by some 0.05 ns, and nextpnr does not mend hold times.
pub fn buffer_memory_inputs(netlist: &mut Netlist) {
    let flip_flops = netlist.cells().values().filter(|cell| kind(cell).starts_with("FD"));
    let registered: HashSet<u64> =
        flip_flops.flat_map(|cell| nets(&cell["connections"]["Q"])).collect();

    let mut last_net = netlist.last_net();
    let mut buffers = Vec::new();
    for memory in netlist.cells_mut().values_mut().filter(|cell| kind(cell).starts_with("RAMB")) {
        let ports = memory["connections"].as_object_mut().into_iter().flatten();
        let data = ports.filter(|(port, _)| port.starts_with("DI"));
        let mut buffered = HashMap::new();
        for bit in data.filter_map(|(_, bits)| bits.as_array_mut()).flatten() {
            if let Some(net) = bit.as_u64().filter(|net| registered.contains(net)) {
                *bit = json!(*buffered.entry(net).or_insert_with(|| {
                    last_net += 1;
                    buffers.push((format!("hold_buffer${last_net}"), buffer(net, last_net)));
                    last_net
                }));
            }
        }
    }
    netlist.cells_mut().extend(buffers);
}

fn buffer(input: u64, output: u64) -> Value {
    json!({
        "type": "LUT1",
        "parameters": { "INIT": "10" },
        "attributes": {},
        "port_directions": { "I0": "input", "O": "output" },
        "connections": { "I0": [input], "O": [output] },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn netlist(width: &str) -> Netlist {
        let cells = json!({
            "register": { "type": "FDRE", "connections": { "Q": [2] } },
            "memory": {
                "type": "RAMB36E1",
                "parameters": { "READ_WIDTH_B": width },
                "connections": { "DIADI": [2, 3, "0", 2], "ADDRARDADDR": [2] },
            },
        });
        let module = json!({ "cells": cells, "netnames": { "all": { "bits": [2, 3] } } });
        Netlist::new(json!({ "modules": { "top": module } }), "top").unwrap()
    }

    #[test]
    fn only_registered_data_is_buffered() {
        let mut netlist = netlist("10010");
        buffer_memory_inputs(&mut netlist);
        let cells = netlist.cells();
        assert_eq!(
            cells["memory"]["connections"],
            json!({ "DIADI": [4, 3, "0", 4], "ADDRARDADDR": [2] })
        );
        assert_eq!(cells["hold_buffer$4"]["connections"], json!({ "I0": [2], "O": [4] }));
    }

    #[test]
    fn a_width_of_nine_is_refused() {
        assert!(refuse_unsupported(&netlist("10010")).is_ok());
        assert!(refuse_unsupported(&netlist("01001")).is_err());
    }
}
