//! The connections between cells, and what each one's length costs.
//!
//! A wire costs more the less slack it has. The delays here are rough, and only guide the placer:
//! the Fmax comes from the routed design.

use std::collections::HashMap;

use super::clusters::ClusterId;
use super::packed::{Cell, CellId, Driver, Role};

/// In nanoseconds: any wire through the fabric, and each unit of its length.
const WIRE: f32 = 0.4;
const LENGTH: f32 = 0.02;
/// Each of a net's `n` loads costs `n` to the minus this, since they share most of their way.
const SHARING: f32 = 0.7;
/// What a wire on the slowest path costs more, and the power of its path's length that this falls with.
const HASTE: f32 = 3.0;
const SHARPNESS: i32 = 8;
/// How far each timing moves the costs. All the way, two paths would take turns to be the slowest.
const SMOOTHING: f32 = 0.15;
/// Every path should take at most this share of the slowest one's time.
const AIM: f32 = 0.75;
/// What each unit of length costs more, beyond a wire's allowance. Without it, a crowded chip makes
/// room by moving some cell far away, even one whose path has little slack.
const OVERRUN: f32 = 4.0;

/// What a wire costs at any length.
#[derive(Clone, Copy)]
pub struct Price {
    /// For each unit of length.
    pub rate: f32,
    /// The length beyond which each unit costs [`OVERRUN`] more. On a path that is slower than the
    /// [`AIM`], it is less than the length now.
    allowance: f32,
}

impl Price {
    pub fn at(self, length: f32) -> f32 {
        self.rate * length + OVERRUN * (length - self.allowance).max(0.0)
    }

    /// Of two wires between the same ends.
    pub fn and(self, other: Price) -> Price {
        Price { rate: self.rate + other.rate, allowance: self.allowance.min(other.allowance) }
    }
}

struct Wire {
    from: CellId,
    to: CellId,
    ends: [ClusterId; 2],
    /// Its delay at no length, with that of the cell that it goes through or its setup time.
    delay: f32,
    ends_path: bool,
    /// Its cost when it has slack to spare.
    share: f32,
    /// From 0, to 1 on the slowest path.
    urgency: f32,
    allowance: f32,
}

pub struct Wires {
    /// Each comes after those that lead to it.
    wires: Vec<Wire>,
    /// The time from the clock to each cell's outputs.
    launches: Vec<f32>,
}

impl Wires {
    pub fn new(cells: &[Cell], cluster_of: &[Option<ClusterId>]) -> Wires {
        // A memory takes one address on many pins.
        let pins = |cell: &'_ Cell| {
            let mut pins =
                Vec::from_iter(cell.inputs.iter().map(|(pin, by)| (by.clone(), entry(cell, pin))));
            pins.sort_by(|(one, _), (other, _)| (one.0, &one.1).cmp(&(other.0, &other.1)));
            pins.dedup_by(|(one, _), (other, _)| one == other);
            pins
        };
        let mut loads = HashMap::<Driver, f32>::new();
        cells.iter().flat_map(pins).for_each(|(by, _)| *loads.entry(by).or_default() += 1.0);

        let mut wires = Vec::new();
        for to in in_order(cells) {
            for (by, (delay, ends_path)) in pins(&cells[to]) {
                let (Some(source), Some(sink)) = (cluster_of[by.0], cluster_of[to]) else {
                    continue;
                };
                let is_dedicated = source == sink
                    || matches!(cells[to].role(), Role::Carry | Role::Multiplexer)
                    || (cells[by.0].role() == Role::Carry && cells[to].role() == Role::FlipFlop);
                let delay = if is_dedicated { delay } else { delay + WIRE };
                let (ends, share) = ([source, sink], loads[&by].powf(-SHARING));
                let (from, urgency, allowance) = (by.0, 0.0, 0.0);
                wires.push(Wire { from, to, ends, delay, ends_path, share, urgency, allowance });
            }
        }
        wires.sort_by_key(|wire| wire.ends_path);
        Wires { wires, launches: cells.iter().map(launch).collect() }
    }

    /// Times the design with wires of these lengths.
    pub fn time(&mut self, length: impl Fn([ClusterId; 2]) -> f32) {
        let delay = |wire: &Wire| wire.delay + LENGTH * length(wire.ends);
        let (mut before, mut after) = (self.launches.clone(), vec![0.0f32; self.launches.len()]);
        for wire in self.wires.iter().filter(|wire| !wire.ends_path) {
            before[wire.to] = before[wire.to].max(before[wire.from] + delay(wire));
        }
        let onward = |wire: &Wire, after: &[f32]| {
            delay(wire) + if wire.ends_path { 0.0 } else { after[wire.to] }
        };
        for wire in self.wires.iter().rev() {
            after[wire.from] = after[wire.from].max(onward(wire, &after));
        }
        let paths =
            Vec::from_iter(self.wires.iter().map(|wire| before[wire.from] + onward(wire, &after)));
        let period = paths.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        for (wire, path) in self.wires.iter_mut().zip(paths) {
            wire.urgency += SMOOTHING * ((path / period).powi(SHARPNESS) - wire.urgency);
            // A cell that moves stretches the wire in and the wire out, so each has half of the slack.
            wire.allowance = (length(wire.ends) + 0.5 * (AIM * period - path) / LENGTH).max(0.0);
        }
    }

    /// The clusters at the ends of each wire that has a length, and its price.
    pub fn prices(&self) -> impl Iterator<Item = ([ClusterId; 2], Price)> {
        let wires = self.wires.iter().filter(|wire| wire.ends[0] != wire.ends[1]);
        wires.map(|wire| {
            let rate = wire.share + HASTE * wire.urgency;
            (wire.ends, Price { rate, allowance: wire.allowance })
        })
    }
}

fn launch(cell: &Cell) -> f32 {
    match cell.role() {
        Role::FlipFlop => 0.3,
        Role::LutRam => 1.2,
        Role::BlockRam => 2.45,
        _ => 0.0,
    }
}

/// The delay from a pin to the cell's outputs or, if a path ends at the pin, its setup time.
fn entry(cell: &Cell, pin: &str) -> (f32, bool) {
    match cell.role() {
        Role::Carry if pin == "CIN" => (0.12, false),
        Role::Carry => (0.5, false),
        Role::Multiplexer => (0.25, false),
        Role::Lut => (0.15, false),
        Role::LutRam if pin.starts_with('A') => (0.15, false),
        Role::FlipFlop if pin == "D" => (0.1, true),
        _ => (0.5, true),
    }
}

/// The cells, each after those whose outputs go through it. A loop is cut anywhere.
fn in_order(cells: &[Cell]) -> Vec<CellId> {
    let (mut order, mut seen) = (Vec::new(), vec![false; cells.len()]);
    let mut stack = Vec::from_iter((0..cells.len()).map(|id| (id, false)));
    while let Some((id, is_ready)) = stack.pop() {
        if is_ready {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id], true) {
            stack.push((id, true));
            let through = cells[id].inputs.iter().filter(|(pin, _)| !entry(&cells[id], pin).1);
            stack.extend(through.map(|(_, by)| (by.0, false)));
        }
    }
    order
}
