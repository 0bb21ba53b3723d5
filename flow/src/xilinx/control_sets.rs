//! Helps nextpnr to place flip-flops that have an enable or a reset.
//!
//! A slice has one of each for all its flip-flops: its *control set*. On a full chip the plain
//! flip-flops spread into every slice, and nextpnr's static placer then looks for ever for one that
//! another control set can have.

use std::collections::HashSet;

use serde_json::Value;

use crate::netlist::{Netlist, kind, nets};

/// A Yosys command that turns an enable or a reset with few loads into logic.
pub const THIN_OUT: &str =
    "dfflegalize -cell $_DFFE_?P?P_ 01 -cell $_SDFFE_?P?P_ 01 -mince 6 -minsrst 8";

/// Renames those flip-flops, and the LUTs that are packed with them, to sort after every other cell.
/// nextpnr places the cells that it read last first.
pub fn place_first(netlist: &mut Netlist) {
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
    use serde_json::json;

    use super::*;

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
        place_first(&mut netlist);
        assert_eq!(Vec::from_iter(netlist.cells().keys()), ["c", "d", "~a", "~b"]);
    }
}
