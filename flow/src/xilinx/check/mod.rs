//! Checks that the logic in a bitstream is the logic of Yosys's netlist.
//!
//! Both become a [`Circuit`]. nextpnr says where it put each cell, but that only pairs the two up:
//! a wrong word from it fails the check, and cannot pass it.

mod compare;
mod intended;
mod memories;
mod names;
mod simulation;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use names::Names;

use super::bits::Chip;
use crate::circuit::Circuit;
use crate::folder::Folder;
use crate::netlist::Netlist;
use crate::pins::Pads;
use crate::{Error, routing};

/// Each cell's place, under the name that nextpnr knows it by.
type Places = HashMap<String, String>;

/// What the bitstream of a routed netlist should hold.
pub struct Intent {
    circuit: Circuit,
    pub names: Names,
}

impl Intent {
    pub fn new(
        netlist: &Netlist,
        pads: &Pads,
        chip: &Chip,
        folder: &Folder,
    ) -> Result<Intent, Error> {
        let places = routing::sites(folder)?.into_iter().filter_map(|(cell, (x, y, part))| {
            Some((cell, format!("{}/{part}", chip.tile_at([x, y])?.name)))
        });
        intended::read(netlist, pads, &places.collect())
    }

    /// Each way in which the bits differ, in a sentence.
    pub fn differences(&self, bits: &Circuit) -> Vec<String> {
        let differences = compare::differences(&self.circuit, bits).into_iter();
        differences.map(|(place, what)| format!("{} {what}", self.names.describe(&place))).collect()
    }
}
