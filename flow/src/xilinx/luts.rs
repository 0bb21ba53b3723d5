//! Leaves no LUT with one net on two inputs, for which nextpnr can write the wrong truth table.

use serde_json::{Map, Value, json};

use crate::netlist::{Netlist, kind};

/// Makes each such LUT a smaller one. Constants go too, since nextpnr makes nets of them.
pub fn merge_repeated_inputs(netlist: &mut Netlist) {
    for cell in netlist.cells_mut().values_mut() {
        if let Some(width) = kind(cell).strip_prefix("LUT").and_then(|width| width.parse().ok()) {
            merge(cell, width);
        }
    }
}

fn merge(lut: &mut Value, width: usize) {
    let inputs =
        Vec::from_iter((0..width).map(|pin| lut["connections"][format!("I{pin}")][0].clone()));
    let mut nets = Vec::new();
    for input in inputs.iter().filter(|input| input.is_u64()) {
        if !nets.contains(input) {
            nets.push(input.clone());
        }
    }
    if nets.len() == width {
        return;
    }

    // Yosys writes a truth table with its last row first.
    let table = lut["parameters"]["INIT"].as_str().unwrap_or_default();
    let output_in = |row: usize| {
        let level = |input: &Value| match nets.iter().position(|net| net == input) {
            Some(pin) => row >> pin & 1,
            None => usize::from(input == "1"),
        };
        let old_row = inputs.iter().rev().fold(0, |old_row, input| old_row << 1 | level(input));
        table.chars().nth_back(old_row).unwrap_or('0')
    };
    let pins = nets.len().max(1);
    let merged: String = (0..1 << pins).rev().map(output_in).collect();
    nets.resize(pins, json!("0"));

    let mut connections = Map::from_iter([("O".to_owned(), lut["connections"]["O"].take())]);
    let mut directions = Map::from_iter([("O".to_owned(), json!("output"))]);
    for (pin, net) in nets.into_iter().enumerate() {
        connections.insert(format!("I{pin}"), json!([net]));
        directions.insert(format!("I{pin}"), json!("input"));
    }
    lut["type"] = json!(format!("LUT{pins}"));
    lut["parameters"] = json!({ "INIT": merged });
    lut["connections"] = connections.into();
    lut["port_directions"] = directions.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What becomes of a LUT3 that gives `I2 ? I1 : I0`.
    fn merged_multiplexer([low, high, select]: [Value; 3]) -> (Value, Value) {
        let mut lut = json!({
            "type": "LUT3",
            "parameters": { "INIT": "11001010" },
            "connections": { "I0": [low], "I1": [high], "I2": [select], "O": [9] },
        });
        merge(&mut lut, 3);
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
