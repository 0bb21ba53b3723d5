//! The connections between cells, and what each one's length costs.
//!
//! A wire costs more the less slack it has. The delays here are fitted to routed designs, and only
//! guide the placer: the Fmax comes from the bitstream.

use std::collections::HashMap;

use super::clusters::{ClusterId, Clusters};
use super::floor::{Position, distance};
use super::hold::{Holds, Least};
use super::packed::{Cell, CellId, Driver, Role};
use crate::xilinx::order::feeders_first;
use crate::xilinx::pin_delays::{INPUT_PS, LUT_PS};

/// In nanoseconds: any wire through the fabric, each unit of its length, and each e-fold of its net's loads.
const WIRE: f32 = 0.40;
const LENGTH: f32 = 0.018;
const FANOUT: f32 = 0.07;
/// Each of a net's `n` loads costs `n` to the minus this, since they share most of their way.
const SHARING: f32 = 0.7;
/// What a wire on the slowest path costs more, and the power of its path's length that this falls with.
const HASTE: f32 = 3.0;
const SHARPNESS: i32 = 8;
/// How far each timing moves the costs. All the way, two paths would take turns to be the slowest.
const SMOOTHING: f32 = 0.15;
/// Every path should take at most this share of the slowest one's time.
const AIM: f32 = 0.8;
/// What each unit of length costs more, beyond a wire's allowance. Without it, a crowded chip makes
/// room by moving some cell far away, even one whose path has little slack.
const OVERRUN: f32 = 4.0;
/// What each unit costs by which a wire is too short for a hold time.
const SHORTFALL: f32 = 6.0;

/// What a wire costs at any length.
#[derive(Clone, Copy)]
pub struct Price {
    /// For each unit of length.
    pub rate: f32,
    /// The length beyond which each unit costs [`OVERRUN`] more. On a path that is slower than the
    /// [`AIM`], it is less than the length now.
    allowance: f32,
    least: Least,
}

impl Price {
    pub fn between(self, ends: [Position; 2]) -> f32 {
        let length = distance(ends);
        self.rate * length
            + OVERRUN * (length - self.allowance).max(0.0)
            + SHORTFALL * (self.least.between(ends) - length).max(0.0)
    }

    /// Of two wires between the same ends.
    pub fn and(self, other: Price) -> Price {
        let (rate, allowance) = (self.rate + other.rate, self.allowance.min(other.allowance));
        Price { rate, allowance, least: self.least.and(other.least) }
    }
}

pub struct Wire {
    pub from: Driver,
    pub to: CellId,
    pub ends: [ClusterId; 2],
    /// When its signal arrives, before any delay of a LUT's input.
    pub arrival: f32,
    /// Its delay at no length, with that of the cell that it goes through or its setup time.
    delay: f32,
    /// The number of inputs that it can choose among, if it goes to a LUT. The last is the fastest.
    choices: usize,
    ends_path: bool,
    /// Its cost when it has slack to spare.
    share: f32,
    /// From 0, to 1 on the slowest path.
    urgency: f32,
    allowance: f32,
    least: Least,
}

pub struct Wires {
    /// Each comes after those that lead to it, and beside the others into the same LUT.
    pub all: Vec<Wire>,
    /// The time from the clock to each cell's outputs.
    launches: Vec<f32>,
}

impl Wires {
    pub fn new(cells: &[Cell], clusters: &Clusters) -> Wires {
        // A memory takes one address on many pins.
        fn pins(cell: &Cell) -> Vec<(&Driver, bool, &str)> {
            let pins = cell.inputs.iter().map(|(pin, by)| (by, entry(cell, pin).1, pin.as_str()));
            let mut pins = Vec::from_iter(pins);
            pins.sort();
            pins.dedup_by_key(|&mut (by, ends_path, _)| (by, ends_path));
            pins
        }
        let mut loads = HashMap::<&Driver, f32>::new();
        cells.iter().flat_map(pins).for_each(|(by, ..)| *loads.entry(by).or_default() += 1.0);

        let (holds, mut all) = (Holds::new(cells), Vec::new());
        for to in in_order(cells) {
            for (by, ends_path, pin) in pins(&cells[to]) {
                let (Some(source), Some(sink)) = (clusters.of_cell[by.0], clusters.of_cell[to])
                else {
                    continue;
                };
                let role = cells[to].role();
                let is_dedicated = match role {
                    Role::Carry => pin != "CYINIT",
                    Role::Multiplexer => pin != "S0",
                    _ => source == sink && pin == "D",
                };
                let way = if is_dedicated {
                    0.0
                } else {
                    exit(&cells[by.0]) + WIRE + FANOUT * loads[by].ln()
                };
                all.push(Wire {
                    from: by.clone(),
                    to,
                    ends: [source, sink],
                    arrival: 0.0,
                    delay: way + entry(&cells[to], pin).0,
                    choices: if role == Role::Lut { clusters.all[sink].lut_inputs() } else { 0 },
                    ends_path,
                    share: loads[by].powf(-SHARING),
                    urgency: 0.0,
                    allowance: 0.0,
                    least: if is_dedicated { Least::default() } else { holds.least(by.0, to, pin) },
                });
            }
        }
        all.sort_by_key(|wire| wire.ends_path);
        Wires { all, launches: cells.iter().map(launch).collect() }
    }

    /// Times the design with wires of these lengths.
    pub fn time(&mut self, length: impl Fn([ClusterId; 2]) -> f32) {
        let paths = self.paths(&length, true);
        let period = longest(&paths);
        for (wire, path) in self.all.iter_mut().zip(paths) {
            wire.urgency += SMOOTHING * ((path / period).powi(SHARPNESS) - wire.urgency);
            // A cell that moves stretches the wire in and the wire out, so each has half of the slack.
            wire.allowance = (length(wire.ends) + 0.5 * (AIM * period - path) / LENGTH).max(0.0);
        }
    }

    /// For each wire, whether its paths are in time even if they enter every LUT by the slowest input.
    pub fn leisurely(&mut self, length: impl Fn([ClusterId; 2]) -> f32) -> Vec<bool> {
        let slowly = self.paths(&length, false);
        let period = longest(&self.paths(&length, true));
        slowly.into_iter().map(|path| path < AIM * period).collect()
    }

    /// The time of the slowest path along each wire. In `haste`, the later that a signal comes to a
    /// LUT the faster its input is.
    fn paths(&mut self, length: &impl Fn([ClusterId; 2]) -> f32, haste: bool) -> Vec<f32> {
        let (mut before, mut after) = (self.launches.clone(), vec![0.0f32; self.launches.len()]);
        let mut delays = Vec::with_capacity(self.all.len());
        for inputs in
            self.all.chunk_by_mut(|one, next| one.to == next.to && one.ends_path == next.ends_path)
        {
            for wire in &mut *inputs {
                wire.arrival = before[wire.from.0] + wire.delay + LENGTH * length(wire.ends);
            }
            for (index, wire) in inputs.iter().enumerate() {
                let is_later =
                    |(at, other): &(usize, &Wire)| (other.arrival, *at) > (wire.arrival, index);
                let input = wire.choices.checked_sub(1).map(|fastest| match haste {
                    true => {
                        fastest.saturating_sub(inputs.iter().enumerate().filter(is_later).count())
                    }
                    false => 0,
                });
                let time = wire.arrival + input.map_or(0.0, input_delay);
                delays.push(time - before[wire.from.0]);
                if !wire.ends_path {
                    before[wire.to] = before[wire.to].max(time);
                }
            }
        }
        for (wire, delay) in self.all.iter().zip(&mut delays).rev() {
            *delay += if wire.ends_path { 0.0 } else { after[wire.to] };
            after[wire.from.0] = after[wire.from.0].max(*delay);
            *delay += before[wire.from.0];
        }
        delays
    }

    /// The clusters at the ends of each wire that has a length, and its price.
    pub fn prices(&self) -> impl Iterator<Item = ([ClusterId; 2], Price)> {
        let wires = self.all.iter().filter(|wire| wire.ends[0] != wire.ends[1]);
        wires.map(|wire| {
            let rate = wire.share + HASTE * wire.urgency;
            (wire.ends, Price { rate, allowance: wire.allowance, least: wire.least })
        })
    }
}

fn longest(paths: &[f32]) -> f32 {
    paths.iter().copied().fold(f32::MIN_POSITIVE, f32::max)
}

fn input_delay(input: usize) -> f32 {
    INPUT_PS[input] as f32 / 1000.0
}

fn launch(cell: &Cell) -> f32 {
    match cell.role() {
        Role::FlipFlop => 0.5,
        Role::LutRam => 1.3,
        Role::BlockRam => 2.45,
        _ => 0.0,
    }
}

/// The delay of the multiplexer through which some cells' outputs leave their slice.
fn exit(cell: &Cell) -> f32 {
    if matches!(cell.role(), Role::Carry | Role::Multiplexer) { 0.2 } else { 0.0 }
}

/// The delay from a pin to the cell's outputs or, if a path ends at the pin, its setup time.
fn entry(cell: &Cell, pin: &str) -> (f32, bool) {
    let lut = LUT_PS as f32 / 1000.0;
    let address =
        pin.strip_prefix('A').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    match (cell.role(), address) {
        (Role::Carry, _) if pin == "CIN" => (0.15, false),
        (Role::Carry, _) => (0.55, false),
        (Role::Multiplexer, _) => (0.25, false),
        (Role::Lut, _) => (lut, false),
        (Role::LutRam, Some(input)) => (lut + input_delay(input), false),
        (Role::FlipFlop, _) if pin == "D" => (0.05, true),
        (Role::FlipFlop, _) if pin == "CE" => (0.2, true),
        _ => (0.55, true),
    }
}

/// The cells, each after those whose outputs go through it. A loop is cut anywhere.
fn in_order(cells: &[Cell]) -> Vec<CellId> {
    feeders_first(cells.len(), |id| {
        let through = cells[id].inputs.iter().filter(move |(pin, _)| !entry(&cells[id], pin).1);
        through.map(|(_, by)| by.0)
    })
}
