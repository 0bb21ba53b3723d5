//! The design's own names for places on the chip.

use std::collections::HashMap;

use crate::netlist::{Netlist, tidy};

#[derive(Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    pub fn add(&mut self, place: &str, name: &str) {
        self.0.insert(place.to_owned(), tidy(name).to_owned());
    }

    /// A place, which a pin's name may follow, with the design's name for it in front.
    pub fn describe(&self, text: &str) -> String {
        let (place, pin) = text.split_at(text.find(',').unwrap_or(text.len()));
        let cell = place.rsplit_once('.').map_or(place, |(cell, _)| cell);
        match self.0.get(place).or(self.0.get(cell)) {
            Some(name) => format!("{name}{pin} ({place})"),
            None => text.to_owned(),
        }
    }
}

/// The best of each net's names.
pub fn of_nets(netlist: &Netlist) -> HashMap<u64, String> {
    let text =
        |name: &str, index: Option<usize>| index.map_or(name.into(), |it| format!("{name}[{it}]"));
    netlist.best_names().into_iter().map(|(net, (name, index))| (net, text(name, index))).collect()
}
