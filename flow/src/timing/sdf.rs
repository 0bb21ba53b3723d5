//! The delays of a routed design, read from the SDF file that nextpnr writes, an entry a line.

use std::collections::HashMap;

/// A place in [`Delays::pins`].
pub type PinId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pin<'a> {
    pub cell: &'a str,
    pub port: &'a str,
}

/// A wire, or a way through a cell.
pub struct Arc {
    pub from: PinId,
    pub to: PinId,
    pub delay_ps: i32,
}

/// A register's input, which must be steady for a time before an edge of its clock.
#[derive(Clone, Copy)]
pub struct Setup {
    pub data: PinId,
    pub clock: PinId,
    pub falling: bool,
    pub time_ps: i32,
}

/// Every figure is that of the slow corner.
#[derive(Default)]
pub struct Delays<'a> {
    pub pins: Vec<Pin<'a>>,
    pub wires: Vec<Arc>,
    pub cell_arcs: Vec<Arc>,
    pub setups: Vec<Setup>,
    ids: HashMap<Pin<'a>, PinId>,
    kinds: HashMap<&'a str, &'a str>,
}

impl<'a> Delays<'a> {
    /// Fails with the first line that it cannot read.
    pub fn parse(text: &'a str) -> Result<Delays<'a>, &'a str> {
        let mut delays = Delays::default();
        let (mut kind, mut cell) = ("", "");
        for line in text.lines() {
            let words = line.split_whitespace().map(|word| word.trim_matches(['(', ')', '"']));
            match Vec::from_iter(words)[..] {
                ["CELLTYPE", name] => kind = name,
                ["INSTANCE", name] => {
                    cell = name;
                    delays.kinds.insert(cell, kind);
                }
                ref entry => delays.add(cell, entry).ok_or(line)?,
            }
        }
        Ok(delays)
    }

    fn add(&mut self, cell: &'a str, entry: &[&'a str]) -> Option<()> {
        let slow = |corners: &str| corners.rsplit(':').next()?.parse::<i32>().ok();
        match *entry {
            ["INTERCONNECT", from, to, rise, fall] => {
                let (from, to) = (from.rsplit_once('/')?, to.rsplit_once('/')?);
                let (from, to) = (self.id(from.0, from.1), self.id(to.0, to.1));
                self.wires.push(Arc { from, to, delay_ps: slow(rise)?.max(slow(fall)?) });
            }
            ["IOPATH", from, to, rise, fall] => {
                let (from, to) = (self.id(cell, from), self.id(cell, to));
                self.cell_arcs.push(Arc { from, to, delay_ps: slow(rise)?.max(slow(fall)?) });
            }
            ["SETUPHOLD", _, data, edge, clock, setup, _hold] => {
                let (data, clock) = (self.id(cell, data), self.id(cell, clock));
                let falling = edge == "negedge";
                self.setups.push(Setup { data, clock, falling, time_ps: slow(setup)? });
            }
            ["INTERCONNECT" | "IOPATH" | "SETUPHOLD", ..] => return None,
            _ => {}
        }
        Some(())
    }

    fn id(&mut self, cell: &'a str, port: &'a str) -> PinId {
        let pin = Pin { cell, port };
        *self.ids.entry(pin).or_insert_with(|| {
            self.pins.push(pin);
            self.pins.len() - 1
        })
    }

    /// Another pin of the same cell, if it is in use.
    pub fn beside(&self, pin: PinId, port: &'a str) -> Option<PinId> {
        self.ids.get(&Pin { port, ..self.pins[pin] }).copied()
    }

    /// nextpnr's name for the type of a pin's cell.
    pub fn kind(&self, pin: PinId) -> &'a str {
        self.kinds.get(self.pins[pin].cell).copied().unwrap_or_default()
    }

    pub fn name(&self, pin: PinId) -> String {
        let Pin { cell, port } = self.pins[pin];
        format!("pin {port} of {cell}").replace('\\', "")
    }
}
