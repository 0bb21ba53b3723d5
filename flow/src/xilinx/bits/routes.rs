//! What drives each node, and how long that takes.
//!
//! The delays are those of Project X-Ray's model. Each switch has one of its own, and it charges
//! its wire and that wire's loads through its resistance (Elmore's delay).

use std::collections::HashMap;

use super::chip::{Chip, Node, TileId};
use super::settings::Settings;
use super::switches::{self, Switch};
use super::tile_type::{Pin, Site};
use crate::timing::Delay;

/// A site, in one tile of its type.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub tile: TileId,
    pub site: &'a Site,
}

#[derive(Clone, Copy)]
pub enum Driver<'a> {
    Nothing,
    Switch(Switch<'a>, Node),
    Output(Placed<'a>, &'a str, &'a Pin),
    /// Several, which short each other out.
    Clash(TileId),
}

pub struct Routes<'a> {
    chip: &'a Chip,
    /// For each node.
    drivers: Vec<Driver<'a>>,
    /// The capacitance that each node's driver sees.
    loads: Vec<f32>,
}

impl<'a> Routes<'a> {
    pub fn new(chip: &'a Chip, settings: &[Settings<'a>]) -> Routes<'a> {
        let drivers = vec![Driver::Nothing; chip.node_rc.len()];
        let loads = chip.node_rc.iter().map(|rc| rc.capacitance).collect();
        let mut routes = Routes { chip, drivers, loads };
        for tile in 0..chip.tiles.len() {
            for site in &chip.tile_type(tile).sites {
                site.pins
                    .iter()
                    .for_each(|(name, pin)| routes.add_pin(Placed { tile, site }, name, pin));
            }
        }
        let mut free = HashMap::new();
        for (tile, settings) in settings.iter().enumerate() {
            let free =
                free.entry(&chip.layout(tile).kind).or_insert_with(|| switches::free(chip, tile));
            for switch in switches::closed(chip, tile, free, settings) {
                routes.add_switch(tile, switch);
            }
        }
        routes.pass_loads_back();
        routes
    }

    fn add_pin(&mut self, placed: Placed<'a>, name: &'a str, pin: &'a Pin) {
        let node = self.chip.node(placed.tile, pin.wire);
        if pin.is_output {
            self.drivers[node] = Driver::Output(placed, name, pin);
        }
        self.loads[node] += pin.rc.capacitance;
    }

    fn add_switch(&mut self, tile: TileId, switch: Switch<'a>) {
        let [from, to] = [switch.pip.from, switch.pip.to].map(|wire| self.chip.node(tile, wire));
        self.drivers[to] = match self.drivers[to] {
            Driver::Nothing => Driver::Switch(switch, from),
            _ if switch.is_default => return,
            Driver::Switch(other, _) if other.is_default => Driver::Switch(switch, from),
            Driver::Output(..) if switch.pip.is_pseudo => Driver::Switch(switch, from),
            _ => Driver::Clash(tile),
        };
        if !switch.pip.passes_load {
            self.loads[from] += switch.pip.rc.capacitance;
        }
    }

    fn pass_loads_back(&mut self) {
        /// More than any real chain of switches without a buffer. Damaged bits may make a ring of them.
        const LONGEST: usize = 16;
        for (node, own) in self.loads.clone().into_iter().enumerate().filter(|(_, own)| *own > 0.0)
        {
            let back = |&node: &Node| match self.drivers[node] {
                Driver::Switch(switch, from) if switch.pip.passes_load => Some(from),
                _ => None,
            };
            for earlier in std::iter::successors(back(&node), back).take(LONGEST) {
                self.loads[earlier] += own;
            }
        }
    }

    pub fn driver(&self, node: Node) -> Driver<'a> {
        self.drivers[node]
    }

    /// From the input of a node's driver to the far end of the node.
    pub fn delay(&self, node: Node) -> Delay {
        let (own, driver) = match self.drivers[node] {
            Driver::Switch(switch, _) => (switch.pip.delay, switch.pip.rc),
            Driver::Output(_, _, pin) => (pin.delay, pin.rc),
            Driver::Nothing | Driver::Clash(_) => return Delay::default(),
        };
        let charging = self.chip.node_rc[node].charging_ps(driver.resistance, self.loads[node]);
        own + Delay::of(charging.round() as i32)
    }
}
