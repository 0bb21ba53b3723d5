//! A design's nets: out of nextpnr's FASM, and back into it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::fabric::{Fabric, Step};
use super::luts::{Entry, INPUTS, Lut};
use crate::timing::Delay;
use crate::xilinx::bits::Node;
use crate::xilinx::fasm::{self, Setting};

/// In ohms, and near enough for any output of a site.
const SOURCE_RESISTANCE: f32 = 1500.0;

/// One output of a site, and the inputs that it drives through the fabric.
#[derive(Clone)]
pub struct Net {
    pub source: u32,
    pub connections: Vec<Connection>,
}

#[derive(Clone)]
pub struct Connection {
    /// The node at which nextpnr's route ended, by which the timing graph knows it.
    pub name: Node,
    /// Where it may end.
    pub entries: Vec<Entry>,
    /// From the source. It is empty while the connection is ripped up.
    pub route: Vec<Step>,
    pub delay: Delay,
    /// What the timing graph has for it.
    pub timed: Delay,
}

/// All that is needed to write the FASM again with other routes.
pub struct Layout<'a> {
    /// The lines that no route bears on.
    kept: Vec<&'a str>,
    luts: Vec<Lut>,
    /// The nodes of the clocks and the constants, which stay as they are.
    pub reserved: HashSet<Node>,
}

impl Net {
    /// Each step once, with the node that it leaves.
    pub fn steps(&self) -> HashMap<u32, (u32, Step)> {
        let mut steps = HashMap::new();
        for Connection { route, .. } in &self.connections {
            let starts = [self.source].into_iter().chain(route.iter().map(|step| step.node));
            steps.extend(starts.zip(route).map(|(from, &step)| (step.node, (from, step))));
        }
        steps
    }

    /// Works out each connection's delay. Every branch slows the wire that it leaves.
    pub fn time(&mut self, fabric: &Fabric) {
        let mut loads = HashMap::<u32, f32>::new();
        let mut steps = Vec::from_iter(self.steps().into_values());
        steps.sort_by_key(|(_, step)| step.node);
        for (from, step) in steps {
            *loads.entry(from).or_default() += fabric.load(step);
        }
        let load = |node: u32| loads.get(&node).copied().unwrap_or(0.0);
        let start = Delay::of((SOURCE_RESISTANCE * load(self.source) / 1000.0) as i32);
        for Connection { entries, route, delay, .. } in &mut self.connections {
            let end = route.last().and_then(|last| entries.iter().find(|it| it.node == last.node));
            let way = route.iter().map(|&step| fabric.delay(step, load(step.node)));
            *delay = way.chain(end.map(|entry| entry.delay)).fold(start, |sum, more| sum + more);
        }
    }
}

impl<'a> Layout<'a> {
    pub fn read(text: &'a str, fabric: &Fabric) -> (Layout<'a>, Vec<Net>) {
        let chip = fabric.chip;
        let tiles = HashMap::<_, _>::from_iter(chip.tiles.iter().map(|it| &*it.name).zip(0..));
        let lines = || fasm::lines(text).map(|(_, line)| line);
        let on = HashSet::from_iter(lines().filter(|line| line.contains(".SLICE")));
        let mut layout = Layout { kept: Vec::new(), luts: Vec::new(), reserved: HashSet::new() };
        let (mut drivers, mut ends) = (BTreeMap::new(), BTreeSet::new());
        for line in lines() {
            let setting = Setting::parse(line);
            let Some((&tile, setting)) = setting.and_then(|it| Some((tiles.get(it.tile)?, it)))
            else {
                layout.kept.push(line);
                continue;
            };
            if let Some((from, step)) = fabric.step(tile, setting.feature) {
                drivers.insert(step.node as Node, (from, step, line));
            } else if let Some(lut) = Lut::new(chip, tile, &setting, &on) {
                layout.luts.push(lut);
            } else {
                let pip = chip.tile_type(tile).pips.get(setting.feature);
                ends.extend(pip.map(|pip| chip.node(tile, pip.from)));
                // A slice's pips set no bit, and would name inputs that a signal has left.
                layout.kept.extend((pip.is_none() || !line.starts_with("CLB")).then_some(line));
            }
        }
        let passed = HashSet::<Node>::from_iter(drivers.values().map(|&(from, ..)| from));
        ends.extend(drivers.keys().filter(|node| !passed.contains(node)));

        let alike = layout.luts.iter().flat_map(|lut| {
            let inputs = &lut.inputs[..lut.alike];
            inputs.iter().map(move |input| (input.node as Node, inputs))
        });
        let alike = HashMap::<_, _>::from_iter(alike);
        let mut nets = BTreeMap::<Node, Net>::new();
        for name in ends {
            let back = std::iter::successors(drivers.get(&name), |(from, ..)| drivers.get(from));
            let back = Vec::from_iter(back);
            let Some(&&(source, _, first)) = back.last() else { continue };
            let is_clock = back[0].2.contains(".CLK") || first.contains("GCLK");
            if back.len() == 1 && first.ends_with("VCC_WIRE") && alike.contains_key(&name) {
                // An input with no signal is high all the same.
            } else if is_clock || first.ends_with("_WIRE") {
                let new =
                    back.iter().filter(|(_, step, _)| layout.reserved.insert(step.node as Node));
                layout.kept.extend(new.map(|(.., line)| line));
            } else {
                let own = [Entry { node: name as u32, delay: Delay::default() }];
                let entries = alike.get(&name).copied().unwrap_or(&own).to_vec();
                let route = back.iter().rev().map(|&&(_, step, _)| step).collect();
                let (delay, timed) = Default::default();
                let net = Net { source: source as u32, connections: Vec::new() };
                let connection = Connection { name, entries, route, delay, timed };
                nets.entry(source).or_insert(net).connections.push(connection);
            }
        }
        for net in nets.values_mut() {
            net.time(fabric);
            net.connections.iter_mut().for_each(|it| it.timed = it.delay);
        }
        for (detour, direct, saved) in layout.luts.iter().filter_map(|lut| lut.detour) {
            let Some(Net { connections, .. }) = nets.remove(&detour) else { continue };
            let ripped =
                |it: Connection| Connection { route: Vec::new(), timed: it.timed + saved, ..it };
            let net = Net { source: direct as u32, connections: Vec::new() };
            nets.entry(direct)
                .or_insert(net)
                .connections
                .extend(connections.into_iter().map(ripped));
        }
        (layout, nets.into_values().collect())
    }

    pub fn write(&self, nets: &[Net], fabric: &Fabric) -> String {
        let connections = nets.iter().flat_map(|net| &net.connections);
        let ends = connections.filter_map(|it| Some((it.name, it.route.last()?.node)));
        let ends = HashMap::<_, _>::from_iter(ends);
        let luts = self.luts.iter().map(|lut| {
            let moved = |input: usize| match lut.inputs[input].node as Node {
                node if input >= lut.alike || self.reserved.contains(&node) => Some(input),
                node => lut.inputs.iter().position(|now| ends.get(&node) == Some(&now.node)),
            };
            lut.line(std::array::from_fn::<_, INPUTS, _>(moved))
        });
        let steps = nets.iter().flat_map(|net| net.steps().into_values());
        let pips = BTreeSet::from_iter(steps.map(|(_, step)| fabric.feature(step)));
        let lines = self.kept.iter().map(|&line| line.to_owned()).chain(luts).chain(pips);
        lines.map(|line| line + "\n").collect()
    }
}
