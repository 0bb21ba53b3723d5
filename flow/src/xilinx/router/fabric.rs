//! The chip's switch boxes, as a graph to search.

use std::collections::HashMap;

use crate::timing::Delay;
use crate::xilinx::bits::{Chip, Node, Pip, TileId};
use crate::xilinx::database::Free;

/// In femtofarads: one switch, which is all that a search expects a wire to drive.
const USUAL_LOAD: f32 = 9.0;

/// One pip of one tile, and the node that it drives.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Step {
    pub node: u32,
    tile: u32,
    pip: u32,
}

/// A pip, as a search needs it.
#[derive(Clone, Copy)]
struct Hop {
    pip: u32,
    to: u16,
    delay_ps: u16,
    resistance: u16,
    /// Its wire leads only into a site.
    is_last: bool,
}

/// The switch boxes from which a node goes on: the least and the greatest, across and up.
#[derive(Clone, Copy)]
pub struct Span([[u8; 2]; 2]);

impl Span {
    const NOWHERE: Span = Span([[u8::MAX, 0]; 2]);

    fn include(&mut self, point: [u8; 2]) {
        for ([least, most], at) in self.0.iter_mut().zip(point) {
            (*least, *most) = (at.min(*least), at.max(*most));
        }
    }

    /// In switch boxes, across and up.
    pub fn distance(self, other: Span) -> [u8; 2] {
        [0, 1].map(|axis| {
            let ([least, most], [at, _]) = (self.0[axis], other.0[axis]);
            least.saturating_sub(at).max(at.saturating_sub(most))
        })
    }
}

pub struct Fabric<'a> {
    pub chip: &'a Chip,
    /// Those of every kind of switch box, each with its feature's name.
    pips: Vec<(&'a str, &'a Pip)>,
    numbers: HashMap<(&'a str, &'a str), u32>,
    /// The hops from each wire of each kind of switch box.
    hops: Vec<Vec<Hop>>,
    /// For each node: the tiles that it goes on from, and its wire's place in `hops`.
    exits: Vec<Vec<[u32; 2]>>,
    spans: Vec<Span>,
}

impl<'a> Fabric<'a> {
    pub fn new(chip: &'a Chip) -> Fabric<'a> {
        let nodes = chip.node_rc.len();
        let (pips, numbers, hops) = Default::default();
        let (exits, spans) = (vec![Vec::new(); nodes], vec![Span::NOWHERE; nodes]);
        let mut fabric = Fabric { chip, pips, numbers, hops, exits, spans };
        let (mut kinds, mut ends) = (HashMap::new(), Vec::new());
        for tile in (0..chip.tiles.len()).filter(|&tile| chip.tile_type(tile).is_switch_box) {
            let first = *kinds.entry(&chip.layout(tile).kind).or_insert_with(|| fabric.add(tile));
            let point = point_of(&chip.tiles[tile].name);
            for wire in 0..chip.tile_type(tile).wire_rc.len() {
                let node = chip.node(tile, wire);
                if fabric.hops[first + wire].is_empty() {
                    ends.push((node, point));
                } else {
                    fabric.exits[node].push([tile as u32, (first + wire) as u32]);
                    fabric.spans[node].include(point);
                }
            }
        }
        for (node, point) in ends.into_iter().filter(|&(node, _)| fabric.exits[node].is_empty()) {
            fabric.spans[node].include(point);
        }
        fabric
    }

    /// Adds a kind of switch box, and gives the place of its first wire in `hops`.
    fn add(&mut self, tile: TileId) -> usize {
        let (kind, tile_type) = (&self.chip.layout(tile).kind, self.chip.tile_type(tile));
        let (features, first) = (&self.chip.database.features[kind], self.hops.len());
        self.hops.resize(first + tile_type.wire_rc.len(), Vec::new());
        let mut pips = Vec::from_iter(&tile_type.pips);
        pips.sort_by_key(|&(name, _)| name);
        for (name, pip) in pips {
            let number = self.pips.len() as u32;
            self.pips.push((name, pip));
            self.numbers.insert((kind, name), number);
            if features.bits.contains_key(name) || features.free.get(name) == Some(&Free::Always) {
                let (delay_ps, resistance) = (pip.delay.slow[1] as u16, pip.rc.resistance as u16);
                let is_last = ["IMUX", "CTRL", "CLK"].iter().any(|wire| name.starts_with(wire));
                let hop = Hop { pip: number, to: pip.to as u16, delay_ps, resistance, is_last };
                self.hops[first + pip.from].push(hop);
            }
        }
        self.hops[first..].iter_mut().for_each(|hops| hops.sort_by_key(|hop| hop.is_last));
        first
    }

    /// The node that a switch box's feature starts from, and its step.
    pub fn step(&self, tile: TileId, feature: &str) -> Option<(Node, Step)> {
        let pip = *self.numbers.get(&(self.chip.layout(tile).kind.as_str(), feature))?;
        let Pip { from, to, .. } = *self.pips[pip as usize].1;
        let step = Step { node: self.chip.node(tile, to) as u32, tile: tile as u32, pip };
        Some((self.chip.node(tile, from), step))
    }

    /// As a line of FASM.
    pub fn feature(&self, step: Step) -> String {
        format!("{}.{}", self.chip.tiles[step.tile as usize].name, self.pips[step.pip as usize].0)
    }

    pub fn span(&self, node: u32) -> Span {
        self.spans[node as usize]
    }

    /// Calls `visit` with each step from a node, and its usual delay. Only if the node `is_there`
    /// do the steps into sites count.
    pub fn each_step(&self, from: u32, is_there: bool, mut visit: impl FnMut(Step, f32)) {
        for &[tile, wire] in &self.exits[from as usize] {
            for hop in self.hops[wire as usize].iter().take_while(|hop| is_there || !hop.is_last) {
                let node = self.chip.node(tile as usize, hop.to.into());
                let wire = self.chip.node_rc[node];
                let charging =
                    wire.charging_ps(hop.resistance.into(), wire.capacitance + USUAL_LOAD);
                visit(
                    Step { node: node as u32, tile, pip: hop.pip },
                    f32::from(hop.delay_ps) + charging,
                );
            }
        }
    }

    /// What a step loads the node before it with.
    pub fn load(&self, step: Step) -> f32 {
        self.pips[step.pip as usize].1.rc.capacitance
    }

    /// Of a step whose node drives so much `load`, beside its own.
    pub fn delay(&self, step: Step, load: f32) -> Delay {
        let (pip, wire) = (self.pips[step.pip as usize].1, self.chip.node_rc[step.node as usize]);
        let charging = wire.charging_ps(pip.rc.resistance, wire.capacitance + load);
        pip.delay + Delay::of(charging.round() as i32)
    }
}

/// A tile's name ends in the column and the row of its switch box.
fn point_of(tile: &str) -> [u8; 2] {
    let numbers = tile.rsplit_once("_X").and_then(|(_, numbers)| numbers.split_once('Y'));
    <[&str; 2]>::from(numbers.unwrap_or_default()).map(|number| number.parse().unwrap_or(0))
}
