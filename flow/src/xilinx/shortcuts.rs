//! Shortens the long chains of small LUTs that synthesis leaves.
//!
//! ABC saves area wherever a path is no deeper than the deepest, and may make six LUT2s in a row of
//! what two LUTs can do. But a LUT takes a whole site whatever its width, and each costs a wire. So a
//! LUT on a long path takes in the logic of those that it waits for, if its six inputs allow.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::luts::Lut;
use crate::netlist::{Cell, Netlist, nets};

const MOST_INPUTS: usize = 6;
/// In tenths of a nanosecond, roughly: a LUT with its wire, and a path that is worth shortening.
const LUT_TIME: u32 = 8;
const LONG: u32 = 4 * LUT_TIME;

/// Only a LUT that synthesis made. Any other is as its author wants it.
fn changeable(cell: Cell) -> Option<Lut> {
    cell.name.starts_with('$').then(|| Lut::of(cell))?
}

/// The same function as `lut`'s, with the logic of the `feeders` inside it.
fn absorbing(lut: &Lut, feeders: &HashMap<u64, &Lut>) -> Option<Lut> {
    let sources = |net| feeders.get(net).map_or(std::slice::from_ref(net), |it| &it.inputs[..]);
    let mut inputs = Vec::from_iter(lut.inputs.iter().flat_map(sources).copied());
    inputs.sort_unstable();
    inputs.dedup();
    (inputs.len() <= MOST_INPUTS).then(|| {
        Lut::tabulate(inputs, |level| {
            lut.output(|net| feeders.get(&net).map_or(level(net), |feeder| feeder.output(level)))
        })
    })
}

/// `None` for a cell at which paths start and end.
fn time_through(cell: Cell) -> Option<u32> {
    match cell.kind() {
        "MUXCY" => Some(1),
        "CARRY4" | "XORCY" | "MUXF7" | "MUXF8" => Some(LUT_TIME / 2),
        kind => (kind.starts_with("LUT") || kind == "INV").then_some(LUT_TIME),
    }
}

fn outputs(cell: Cell<'_>) -> impl Iterator<Item = u64> {
    cell.outputs().map(|(_, _, net)| net)
}

fn inputs(cell: Cell<'_>) -> impl Iterator<Item = u64> {
    cell.nets().filter(move |&net| outputs(cell).all(|output| output != net))
}

/// The logic, each cell after those that feed it. A loop is cut anywhere.
fn in_order(netlist: &Netlist) -> Vec<(Cell<'_>, u32)> {
    let logic = Vec::from_iter(netlist.each_cell().filter_map(|it| Some((it, time_through(it)?))));
    let drivers: HashMap<u64, usize> =
        (0..logic.len()).flat_map(|id| outputs(logic[id].0).map(move |net| (net, id))).collect();
    let feeders = |id: usize| inputs(logic[id].0).filter_map(|net| drivers.get(&net).copied());
    Vec::from_iter(
        super::order::feeders_first(logic.len(), feeders).into_iter().map(|id| logic[id]),
    )
}

pub fn take(netlist: &mut Netlist) {
    let logic = in_order(netlist);
    let latest = |times: &HashMap<u64, u32>, nets: &mut dyn Iterator<Item = u64>| {
        nets.filter_map(|net| times.get(&net).copied()).max().unwrap_or(0)
    };
    let mut after = HashMap::new();
    for &(cell, time) in logic.iter().rev() {
        let left = time + latest(&after, &mut outputs(cell));
        inputs(cell).for_each(|net| {
            _ = after.entry(net).and_modify(|it| *it = left.max(*it)).or_insert(left)
        });
    }

    let memories = netlist.each_cell().filter(|cell| cell.kind().starts_with("RAM"));
    let mut before = HashMap::from_iter(memories.flat_map(outputs).map(|net| (net, 2 * LUT_TIME)));
    let (mut luts, mut changed) = (HashMap::<u64, Lut>::new(), Vec::new());
    for &(cell, time) in &logic {
        let mut arrival = latest(&before, &mut inputs(cell));
        if let Some((mut lut, output)) = changeable(cell).zip(outputs(cell).next()) {
            while arrival > 0 && arrival + time + after.get(&output).unwrap_or(&0) >= LONG {
                let last = lut.inputs.iter().filter(|net| before.get(net) == Some(&arrival));
                let feeders: Option<_> = last.map(|&net| Some((net, luts.get(&net)?))).collect();
                let Some(shorter) = feeders.and_then(|feeders| absorbing(&lut, &feeders)) else {
                    break;
                };
                arrival = latest(&before, &mut shorter.inputs.iter().copied());
                changed.push((cell.name.to_owned(), shorter.cell(&json!(output))));
                lut = shorter;
            }
            luts.insert(output, lut);
        }
        before.extend(outputs(cell).map(|net| (net, arrival + time)));
    }
    netlist.cells_mut().extend(changed);
    drop_unread(netlist, &luts);
}

fn drop_unread(netlist: &mut Netlist, luts: &HashMap<u64, Lut>) {
    let output = |cell: &Value| nets(&cell["connections"]["O"]).find(|net| luts.contains_key(net));
    let others = netlist.each_cell().filter(|&cell| changeable(cell).is_none());
    let mut wanted =
        Vec::from_iter(others.flat_map(Cell::nets).chain(netlist.port_bits().map(|it| it.1)));
    let mut read = HashSet::new();
    while let Some(net) = wanted.pop() {
        wanted
            .extend(luts.get(&net).filter(|_| read.insert(net)).iter().flat_map(|lut| &lut.inputs));
    }
    netlist.cells_mut().retain(|_, cell| output(cell).is_none_or(|net| read.contains(&net)));
}

#[test]
fn a_chain_of_small_luts_gets_shorter_and_keeps_its_function() {
    const LAST: u64 = 108;
    // Nets 0 to 8 come from outside, and the chain's are from 101 on.
    let link = |place: u64| {
        let before = if place == 1 { 0 } else { 99 + place };
        let table = [0b0110, 0b1101, 0b0010, 0b1001][place as usize % 4];
        (format!("${place}"), Lut { inputs: vec![before, place], table }.cell(&json!(100 + place)))
    };
    let top = json!({ "cells": Value::from_iter((1..=8).map(link)), "ports": { "out": { "bits": [LAST] } } });
    let mut netlist = Netlist::new(json!({ "modules": { "top": top } }), "top").unwrap();
    let function = |netlist: &Netlist| {
        Vec::from_iter((0..1 << 9).map(|row| {
            let mut levels: HashMap<u64, bool> =
                (0..9).map(|net| (net, row >> net & 1 == 1)).collect();
            for (cell, _) in in_order(netlist) {
                let level = Lut::of(cell).unwrap().output(|net| levels[&net]);
                levels.extend(outputs(cell).map(|net| (net, level)));
            }
            levels[&LAST]
        }))
    };
    let before = function(&netlist);
    take(&mut netlist);
    assert_eq!(function(&netlist), before);
    assert_eq!(netlist.usage().luts, 3);
}
