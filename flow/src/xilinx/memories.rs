//! Keeps the memories to what nextpnr builds correctly and times.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::Error;
use crate::folder::Folder;
use crate::netlist::{Netlist, kind, nets};

/// Yosys commands that map every memory that is worth it, to the cells in `memories.txt` alone.
pub fn map(folder: &Folder) -> Result<String, Error> {
    const LIBRARY: &str = "memories.txt";
    folder.write(LIBRARY, include_str!("memories.txt"))?;
    // Yosys indexes the whole module again after each memory, so they are mapped in one of their own.
    // Told of no reset value but zero, Yosys's map would give port A one of 1.
    Ok(format!(
        "submod -name sixfold_memories t:$mem_v2
memory_libmap -logic-cost-rom 0.015625 -lib {LIBRARY}
flatten
setparam -set PORT_A_RD_SRST_VALUE 0 t:$__XILINX_BLOCKRAM_TDP_
techmap -map +/xilinx/lutrams_xc5v_map.v -map +/xilinx/brams_xc6v_map.v"
    ))
}

/// Refuses what [`map`] never makes, but a design may name for itself.
pub fn refuse_misbuilt(netlist: &Netlist) -> Result<(), Error> {
    for (name, cell) in netlist.cells() {
        let cleared: &[&str] = match kind(cell) {
            "RAMB18E1" => &["INIT_A", "INIT_B", "SRVAL_A", "SRVAL_B"],
            "RAM32M" => &["INIT_A", "INIT_B", "INIT_C", "INIT_D"],
            _ => continue,
        };
        let is_set = |parameter: &&&str| {
            cell["parameters"][**parameter].as_str().is_some_and(|bits| bits.contains('1'))
        };
        if ["DOA_REG", "DOB_REG"].iter().any(|parameter| is_set(&parameter)) {
            return Err(Error::Check(format!(
                "{name} has an output register, whose enable and reset nextpnr does not time; \
                 follow the RAM with a `reg` instead"
            )));
        }
        if let Some(parameter) = cleared.iter().find(is_set) {
            return Err(Error::Check(format!(
                "{name} is a {} whose {parameter} nextpnr would build as zero; \
                 make it zero, or write the memory as an array",
                kind(cell)
            )));
        }
    }
    Ok(())
}

/// nextpnr looks for a RAM64M's contents under `INITA`, not `INIT_A`, so the cell is given both.
pub fn copy_initial_contents(netlist: &mut Netlist) {
    for memory in netlist.cells_mut().values_mut().filter(|cell| kind(cell) == "RAM64M") {
        for port in ['A', 'B', 'C', 'D'] {
            if let Some(contents) = memory["parameters"].get(format!("INIT_{port}")).cloned() {
                memory["parameters"][format!("INIT{port}")] = contents;
            }
        }
    }
}

/// Puts a LUT between a flip-flop and the block RAM data inputs that it drives. Wired straight, it
/// can miss the input's hold time by some 0.05 ns, and nextpnr does not mend hold times.
pub fn buffer_inputs(netlist: &mut Netlist) {
    let flip_flops = netlist.cells().values().filter(|cell| kind(cell).starts_with("FD"));
    let registered: HashSet<u64> =
        flip_flops.flat_map(|cell| nets(&cell["connections"]["Q"])).collect();

    let mut last_net = netlist.last_net();
    let (mut buffers, mut buffered) = (Vec::new(), HashMap::new());
    for memory in netlist.cells_mut().values_mut().filter(|cell| kind(cell).starts_with("RAMB")) {
        let ports = memory["connections"].as_object_mut().into_iter().flatten();
        let data = ports.filter(|(port, _)| port.starts_with("DI"));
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

    fn netlist() -> Netlist {
        let cells = json!({
            "register": { "type": "FDRE", "connections": { "Q": [2] } },
            "memory": {
                "type": "RAMB18E1",
                "connections": { "DIADI": [2, 3, "0", 2], "ADDRARDADDR": [2] },
            },
        });
        let module = json!({ "cells": cells, "netnames": { "all": { "bits": [2, 3] } } });
        Netlist::new(json!({ "modules": { "top": module } }), "top").unwrap()
    }

    #[test]
    fn only_registered_data_is_buffered() {
        let mut netlist = netlist();
        buffer_inputs(&mut netlist);
        let cells = netlist.cells();
        assert_eq!(
            cells["memory"]["connections"],
            json!({ "DIADI": [4, 3, "0", 4], "ADDRARDADDR": [2] })
        );
        assert_eq!(cells["hold_buffer$4"]["connections"], json!({ "I0": [2], "O": [4] }));
    }
}
