//! What each block of a design takes, by the names that its source gives them.
//!
//! Synthesis flattens a design, and only its registers and memories keep their names. Any other cell
//! counts for the block of the nearest of those that it feeds.

mod page;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;

use serde::{Deserialize, Serialize};

pub use page::PAGE_TITLE;
pub(crate) use page::{PAGE, page};

use crate::Usage;
use crate::netlist::{Cell, Netlist};

/// A block with less of the LUTs, the flip-flops and the block RAMs is counted only in its parent.
const LEAST_SHARE: f64 = 0.02;
/// What each of the flow's wrappers calls the design inside it.
pub(crate) const WRAPPED: &str = "core";

/// A block with all that is within it. An array's copies count as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// Its path, such as `engine.tree.walker`.
    pub name: String,
    /// By Yosys's count, in which two small LUTs that share a site are two.
    #[serde(flatten)]
    pub usage: Usage,
}

/// A line for each block, and a blank one after them.
pub(crate) fn write_table(blocks: &[Block], formatter: &mut fmt::Formatter) -> fmt::Result {
    if blocks.is_empty() {
        return Ok(());
    }
    writeln!(formatter, "  LUTs  Flip-flops  Block RAMs  Block")?;
    for Block { name, usage: Usage { luts, flip_flops, brams } } in blocks {
        writeln!(formatter, "{luts:6} {flip_flops:11} {brams:11}  {name}")?;
    }
    writeln!(formatter)
}

/// The path of the block that each cell is in, by the cell's name.
pub(crate) struct Owners<'a>(HashMap<&'a str, (Cell<'a>, Vec<&'a str>)>);

impl<'a> Owners<'a> {
    pub fn of(netlist: &'a Netlist) -> Owners<'a> {
        let mut queue = named_cells(netlist);
        // The flow's own wrappers, such as the one with the PLL, hold the whole design.
        while queue.iter().any(|(_, path)| !path.is_empty())
            && queue.iter().all(|(_, path)| path.first().is_none_or(|&name| name == WRAPPED))
        {
            queue.iter_mut().for_each(|(_, path)| path.drain(..path.len().min(1)).for_each(drop));
        }
        let drivers: HashMap<u64, Cell> = (netlist.each_cell())
            .flat_map(|cell| cell.outputs().map(move |(_, _, net)| (net, cell)))
            .collect();
        let mut owners = HashMap::from_iter(queue.iter().map(|it| (it.0.name, it.clone())));
        while let Some((cell, path)) = queue.pop_front() {
            for &driver in cell.nets().filter_map(|net| drivers.get(&net)) {
                owners.entry(driver.name).or_insert_with(|| {
                    queue.push_back((driver, path.clone()));
                    (driver, path.clone())
                });
            }
        }
        Owners(owners)
    }

    /// Each comes before those within it.
    pub fn blocks(&self) -> Vec<Block> {
        let mut usages = BTreeMap::<&[&str], Usage>::new();
        for (cell, path) in self.0.values() {
            (0..=path.len())
                .for_each(|depth| usages.entry(&path[..depth]).or_default().add(cell.kind()));
        }
        let whole = usages.pop_first().unwrap_or_default().1;
        let large = usages.into_iter().filter(|(_, usage)| usage.share_of(&whole) >= LEAST_SHARE);
        large.map(|(path, usage)| Block { name: path.join("."), usage }).collect()
    }
}

/// The memories, which keep their own names, and the registers, whose outputs do.
fn named_cells(netlist: &Netlist) -> VecDeque<(Cell<'_>, Vec<&str>)> {
    let names = netlist.best_names();
    let named = netlist.each_cell().filter_map(|cell| {
        let is_register = cell.kind().starts_with("FD") || cell.kind() == "TRELLIS_FF";
        let output = cell.outputs().find_map(|(_, _, net)| names.get(&net)).filter(|_| is_register);
        let is_memory = cell.kind().contains("RAM") || cell.kind().contains("DP");
        let own = (is_memory && !cell.name.starts_with('$')).then_some(cell.name);
        Some((cell, block_of(own.or(output.map(|&(name, _)| name))?)))
    });
    named.collect()
}

/// From `engine.lanes$3.count.q` or `engine.lanes$3.words.0.1`, `engine.lanes`.
fn block_of(signal: &str) -> Vec<&str> {
    let signal =
        crate::netlist::tidy(signal).trim_end_matches(|it: char| it == '.' || it.is_ascii_digit());
    // rust-hdl's flip-flop is a block of its own, but not one that a person would list.
    let signal = signal.strip_suffix(".q").or(signal.strip_suffix(".mem")).unwrap_or(signal);
    let blocks = signal.rsplit_once('.').map_or("", |(blocks, _)| blocks).split_terminator('.');
    // This drops an array's index, and whatever would not be plain text in a page.
    blocks
        .filter_map(|name| name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next())
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_designs_only_block_is_not_taken_for_a_wrapper() {
        let register = json!({ "type": "FDRE", "port_directions": { "Q": "output" }, "connections": { "Q": [2] } });
        let netnames = json!({ "core.uart.count": { "hide_name": 0, "bits": [2] } });
        let top = json!({ "cells": { "$a": register }, "netnames": netnames });
        let netlist = Netlist::new(json!({ "modules": { "top": top } }), "top").unwrap();
        assert_eq!(Owners::of(&netlist).blocks()[0].name, "uart");
    }

    #[test]
    fn logic_counts_for_the_register_that_it_feeds() {
        let cell = |kind, input: u64, output: u64| {
            json!({ "type": kind, "port_directions": { "I": "input", "O": "output" },
                    "connections": { "I": [input], "O": [output] } })
        };
        let cells = json!({
            "$a": cell("FDRE", 1, 2), "$b": cell("LUT2", 2, 3), "$c": cell("LUT6", 3, 4),
            "$d": cell("FDRE", 4, 5), "$e": cell("FDRE", 5, 6),
            "sixfold_memories.core.link.rows.words.0.1": cell("RAMB18E1", 6, 7),
        });
        let net = |bit: u64| json!({ "hide_name": 0, "bits": [bit] });
        let netnames = json!({
            "core.link.byte.q": net(2), "core.engine.input": net(2),
            "core.engine.lanes$0.sum.q": net(5), "core.engine.lanes$1.sum.q": net(6),
        });
        let json = json!({ "modules": { "top": { "cells": cells, "netnames": netnames } } });
        let netlist = Netlist::new(json, "top").unwrap();
        let blocks = Owners::of(&netlist).blocks();
        assert_eq!(
            Vec::from_iter(blocks.iter().map(|block| format!("{}: {}", block.name, block.usage))),
            [
                "engine: 2 LUTs, 2 flip-flops, 0 block RAMs",
                "engine.lanes: 2 LUTs, 2 flip-flops, 0 block RAMs",
                "link: 0 LUTs, 1 flip-flops, 0.5 block RAMs",
                "link.rows: 0 LUTs, 0 flip-flops, 0.5 block RAMs",
            ]
        );
    }
}
