//! A LUT's function, apart from its form in the netlist.

use serde_json::{Value, json};

use crate::netlist::{Cell, Netlist};

/// Its inputs are distinct nets. Each row of the table is a bit, with the first input lowest in the
/// row's number.
#[derive(Clone, Debug, PartialEq)]
pub struct Lut {
    pub inputs: Vec<u64>,
    pub table: u64,
}

impl Lut {
    /// `function` is told the level of each of the `inputs`, of which there may be six.
    pub fn tabulate(inputs: Vec<u64>, function: impl Fn(&dyn Fn(u64) -> bool) -> bool) -> Lut {
        let pin = |net| inputs.iter().position(|&input| input == net);
        let is_high = |row: &u32| function(&|net| pin(net).is_some_and(|pin| row >> pin & 1 == 1));
        let table = (0..1 << inputs.len()).filter(is_high).map(|row| 1 << row).sum();
        Lut { inputs, table }
    }

    /// That of a LUT or an inverter, with its constants worked in.
    pub fn of(cell: Cell) -> Option<Lut> {
        let pins = pins(cell)?;
        let table = if cell.kind() == "INV" { 0b01 } else { cell.number("INIT").unwrap_or(0) };
        let mut inputs = Vec::new();
        for net in pins.iter().filter_map(|bit| bit.as_u64()) {
            if !inputs.contains(&net) {
                inputs.push(net);
            }
        }
        Some(Lut::tabulate(inputs, |level| {
            look_up(table, pins.iter().map(|&bit| bit.as_u64().map_or(bit == "1", level)))
        }))
    }

    pub fn output(&self, level: impl Fn(u64) -> bool) -> bool {
        look_up(self.table, self.inputs.iter().map(|&net| level(net)))
    }

    pub fn cell(&self, output: &Value) -> Value {
        // There is no LUT0, so a constant is a LUT1 whose rows are alike.
        let (bits, table) = match self.inputs[..] {
            [] => (vec![json!("0")], self.table * 0b11),
            _ => (Vec::from_iter(self.inputs.iter().map(|net| json!(net))), self.table),
        };
        let rows = 1 << bits.len();
        let mut cell = json!({
            "type": format!("LUT{}", bits.len()),
            "parameters": { "INIT": format!("{table:0rows$b}") },
            "port_directions": { "O": "output" },
            "connections": { "O": [output] },
        });
        for (pin, bit) in bits.into_iter().enumerate() {
            cell["port_directions"][format!("I{pin}")] = json!("input");
            cell["connections"][format!("I{pin}")] = json!([bit]);
        }
        cell
    }
}

/// What is on each input of a LUT or an inverter.
fn pins(cell: Cell<'_>) -> Option<Vec<&Value>> {
    if cell.kind() == "INV" {
        return Some(vec![cell.bit("I", 0)]);
    }
    let width: u8 = cell.kind().strip_prefix("LUT")?.parse().ok()?;
    Some(Vec::from_iter((0..width).map(|pin| cell.bit(&format!("I{pin}"), 0))))
}

fn look_up(table: u64, levels: impl DoubleEndedIterator<Item = bool>) -> bool {
    table >> levels.rev().fold(0, |row, level| row << 1 | u32::from(level)) & 1 == 1
}

/// Leaves no LUT with one net on two inputs, for which nextpnr can write the wrong truth table.
/// Constants go too, since nextpnr makes nets of them.
pub fn merge_repeated_inputs(netlist: &mut Netlist) {
    let merged = Vec::from_iter(netlist.each_cell().filter_map(|cell| {
        let (lut, output) = (Lut::of(cell)?, cell.bit("O", 0));
        let is_smaller = lut.inputs.len() < pins(cell)?.len() && !output.is_null();
        is_smaller.then(|| (cell.name.to_owned(), lut.cell(output)))
    }));
    netlist.cells_mut().extend(merged);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What becomes of a LUT3 that gives `I2 ? I1 : I0`.
    fn merged_multiplexer([low, high, select]: [Value; 3]) -> (Value, Value) {
        let lut = json!({
            "type": "LUT3",
            "parameters": { "INIT": "11001010" },
            "connections": { "I0": [low], "I1": [high], "I2": [select], "O": [9] },
        });
        let modules = json!({ "modules": { "top": { "cells": { "lut": lut } } } });
        let mut netlist = Netlist::new(modules, "top").unwrap();
        merge_repeated_inputs(&mut netlist);
        let lut = &mut netlist.cells_mut()["lut"];
        assert_eq!(
            lut["type"],
            format!("LUT{}", lut["connections"].as_object().unwrap().len() - 1)
        );
        (lut["parameters"]["INIT"].take(), lut["connections"].take())
    }

    #[test]
    fn a_merged_lut_has_the_same_function() {
        let two = json!({ "I0": [2], "I1": [3], "O": [9] });
        assert_eq!(
            merged_multiplexer([json!(2), json!(3), json!(2)]),
            (json!("1000"), two.clone())
        );
        assert_eq!(
            merged_multiplexer([json!(2), json!(3), json!(3)]),
            (json!("1110"), two.clone())
        );
        assert_eq!(merged_multiplexer([json!("1"), json!(2), json!(3)]), (json!("1011"), two));
        assert_eq!(merged_multiplexer([json!("0"), json!("1"), json!("1")]).0, "11");
        assert_eq!(merged_multiplexer([json!(2), json!(3), json!(4)]).0, "11001010");
    }
}
