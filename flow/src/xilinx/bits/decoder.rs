//! Follows the wires back from every pad and register, and makes logic of the sites that it meets.
//!
//! Each gate of the [`Circuit`] has the point of the same number in the timing [`Graph`].

use std::collections::HashMap;

use super::block_ram::Ram;
use super::chip::{Chip, Node};
use super::routes::{Driver, Placed, Routes};
use super::settings::Settings;
use super::slice::Slice;
use crate::Error;
use crate::circuit::{Circuit, Clock, HIGH, LOW, OPEN, Signal, table};
use crate::timing::{Arc, BranchId, Check, Delay, Edge, Graph, Point, Window};

/// Vivado's uncertainty for a clock from a pin, and the most that its reports show for a PLL's.
const JITTER_PS: i32 = 35;
const PLL_JITTER_PS: i32 = 170;

/// The database has no delays for the clock's own wires. Each buffer that drives a row of the chip,
/// or half a column of one, may be later by this much, which gives the skews of Vivado's reports.
const ROW_SPREAD: Delay = Delay { fast: [0, 10], slow: [0, 150] };
const COLUMN_SPREAD: Delay = Delay { fast: [0, 20], slow: [0, 60] };

pub type Job<'a> = Box<dyn FnOnce(&mut Decoder<'a>) -> Result<(), Error> + 'a>;

pub struct Decoder<'a> {
    pub chip: &'a Chip,
    pub circuit: Circuit,
    pub graph: Graph,
    pub settings: &'a [Settings<'a>],
    routes: Routes<'a>,
    /// The gate at each place. It is `None` while the wires that lead to that are being followed.
    gates: HashMap<String, Option<Signal>>,
    nodes: HashMap<Node, Option<Arc>>,
    branches: HashMap<Node, BranchId>,
    /// The inputs of registers and memories wait here, since they may depend on their outputs.
    jobs: Vec<Job<'a>>,
}

/// A clock input: its edge for the logic, and for the timing.
#[derive(Clone, Copy)]
pub struct Clocked {
    pub clock: Clock,
    pub edge: Edge,
}

/// A signal, with no delay since its gate.
pub fn at_once(from: Signal) -> Arc {
    Arc::new(from, Delay::default())
}

pub fn decode<'a>(chip: &'a Chip, settings: &'a [Settings<'a>]) -> Result<(Circuit, Graph), Error> {
    let (circuit, mut graph) = (Circuit::default(), Graph::default());
    graph.points.resize_with(circuit.gates.len(), Point::default);
    let (routes, (gates, nodes, branches, jobs)) =
        (Routes::new(chip, settings), Default::default());
    let mut decoder =
        Decoder { chip, circuit, graph, settings, routes, gates, nodes, branches, jobs };
    for tile in (0..chip.tiles.len()).filter(|&tile| !settings[tile].is_blank) {
        for site in &chip.tile_type(tile).sites {
            decoder.start_at(Placed { tile, site })?;
        }
    }
    while let Some(job) = decoder.jobs.pop() {
        job(&mut decoder)?;
    }
    Ok((decoder.circuit, decoder.graph))
}

impl<'a> Decoder<'a> {
    /// Decodes whatever holds state or drives a pin in a site, whether or not anything reads it.
    fn start_at(&mut self, placed: Placed<'a>) -> Result<(), Error> {
        match &*placed.site.kind {
            "SLICEL" | "SLICEM" => Slice::new(self, placed).registers(self),
            "RAMB18E1" | "FIFO18E1" => Ram::new(self, placed).decode(self),
            "PLLE2_ADV" => self.pll(placed),
            "IOB33" | "IOB33M" | "IOB33S" => self.pad(placed),
            "BUFGCTRL" | "BUFHCE" => self.clock_buffer(placed),
            _ => Ok(()),
        }
    }

    fn output(&mut self, placed: Placed<'a>, pin: &str) -> Result<Arc, Error> {
        match &*placed.site.kind {
            "TIEOFF" => Ok(at_once(if pin == "HARD1" { HIGH } else { LOW })),
            "SLICEL" | "SLICEM" => Slice::new(self, placed).output(self, pin),
            "RAMB18E1" | "FIFO18E1" => Ram::new(self, placed).output(self, pin).map(at_once),
            "PLLE2_ADV" => self.source(self.place(placed, pin)).map(at_once),
            "IOB33" | "IOB33M" | "IOB33S" => self.pad_input(placed).map(at_once),
            // A site that is not set up as anything that the flow builds.
            _ => Ok(at_once(OPEN)),
        }
    }

    /// Such as `CLBLM_L_X10Y10/SLICE_X0Y0.A6LUT`.
    pub fn place(&self, placed: Placed, part: &str) -> String {
        format!("{}/{}.{part}", self.chip.tiles[placed.tile].name, placed.site.name)
    }

    fn pin(&self, placed: Placed, pin: &str) -> Result<(Node, Delay), Error> {
        let missing =
            || Error::Input(format!("Project X-Ray has no pin {}", self.place(placed, pin)));
        let pin = placed.site.pins.get(pin).ok_or_else(missing)?;
        Ok((self.chip.node(placed.tile, pin.wire), pin.delay))
    }

    /// What reaches an input of a site.
    pub fn input(&mut self, placed: Placed, pin: &str) -> Result<Arc, Error> {
        let (node, delay) = self.pin(placed, pin)?;
        Ok(self.follow(node)? + delay)
    }

    fn follow(&mut self, node: Node) -> Result<Arc, Error> {
        if let Some(&known) = self.nodes.get(&node) {
            return known.ok_or_else(|| Error::loop_at(&self.unfinished()));
        }
        self.nodes.insert(node, None);
        let driven = match self.routes.driver(node) {
            Driver::Nothing => at_once(OPEN),
            Driver::Output(placed, pin, _) => self.output(placed, pin)?,
            Driver::Switch(switch, from) => {
                let mut arc = self.follow(from)?;
                if switch.pip.in_switch_box {
                    arc.connection = Some(node);
                }
                self.invert_if(switch.inverts, arc)
            }
            Driver::Clash(tile) => {
                let tile = &self.chip.tiles[tile].name;
                return Err(Error::Check(format!("the bitstream drives a wire of {tile} twice")));
            }
        };
        let arc = driven + self.routes.delay(node);
        self.nodes.insert(node, Some(arc));
        Ok(arc)
    }

    /// A gate that is being decoded, and so lies on any loop that is met, or after it.
    fn unfinished(&self) -> String {
        let places = self.gates.iter().filter(|(_, gate)| gate.is_none()).map(|(place, _)| place);
        places.min().cloned().unwrap_or_else(|| "a wire".to_owned())
    }

    pub fn clock(&mut self, placed: Placed, pin: &str, falling: bool) -> Result<Clocked, Error> {
        let signal = self.input(placed, pin)?.from;
        let branch = self.branch(self.pin(placed, pin)?.0);
        let source = (self.graph.branches[branch].root, signal);
        if !self.graph.sources.contains(&source) {
            self.graph.sources.push(source);
        }
        Ok(Clocked { clock: Clock { signal, falling }, edge: Edge { branch, falling } })
    }

    fn branch(&mut self, node: Node) -> BranchId {
        if let Some(&branch) = self.branches.get(&node) {
            return branch;
        }
        let branch = match self.routes.driver(node) {
            Driver::Switch(switch, from) => {
                let spread = match switch.name {
                    name if name.starts_with("CLK_HROW_CK_HCLK_OUT") => ROW_SPREAD,
                    name if name.starts_with("HCLK_LEAF_CLK") => COLUMN_SPREAD,
                    _ => Delay::default(),
                };
                let parent = self.branch(from);
                self.graph.add_branch(parent, self.routes.delay(node) + spread)
            }
            Driver::Output(placed, ..) if placed.site.kind == "PLLE2_ADV" => {
                self.graph.add_clock(PLL_JITTER_PS)
            }
            _ => self.graph.add_clock(JITTER_PS),
        };
        self.branches.insert(node, branch);
        branch
    }

    /// The gate at a place, which `make` adds the first time that it is asked for.
    pub fn once(
        &mut self,
        place: String,
        make: impl FnOnce(&mut Self, String) -> Result<Signal, Error>,
    ) -> Result<Signal, Error> {
        if let Some(&known) = self.gates.get(&place) {
            return known.ok_or_else(|| Error::loop_at(&place));
        }
        self.gates.insert(place.clone(), None);
        let signal = make(self, place.clone())?;
        self.gates.insert(place, Some(signal));
        Ok(signal)
    }

    pub fn later(&mut self, job: impl FnOnce(&mut Decoder<'a>) -> Result<(), Error> + 'a) {
        self.jobs.push(Box::new(job));
    }

    /// A gate whose timing follows its logic: no path goes through an input that cannot change it.
    pub fn logic(&mut self, place: String, inputs: &[Arc], table: u64) -> Signal {
        let signals = Vec::from_iter(inputs.iter().map(|arc| arc.from));
        let signal = self.circuit.add_logic(place, &signals, table);
        let used = &self.circuit.gates[signal].inputs;
        let arcs = inputs.iter().filter(|arc| used.contains(&arc.from)).copied().collect();
        self.time(signal, arcs, None)
    }

    /// Gives a new gate its point. A constant has one already.
    pub fn time(&mut self, gate: Signal, arcs: Vec<Arc>, launch: Option<(Edge, Delay)>) -> Signal {
        if gate == self.graph.points.len() {
            let name = self.circuit.gates[gate].place.clone();
            self.graph.points.push(Point { name, arcs, launch });
        }
        gate
    }

    /// An output at which no timed path starts.
    pub fn source(&mut self, place: String) -> Result<Signal, Error> {
        self.once(place, |decoder, place| {
            let gate = decoder.circuit.add_state(place, Vec::new(), 0);
            Ok(decoder.time(gate, Vec::new(), None))
        })
    }

    pub fn invert_if(&mut self, inverts: bool, arc: Arc) -> Arc {
        if inverts { at_once(self.logic(String::new(), &[arc], table::NOT)) } else { arc }
    }

    /// Notes that an input has a window to keep to, and gives its signal.
    pub fn check(&mut self, name: String, data: Arc, clocked: Clocked, window: Window) -> Signal {
        if data.from > OPEN {
            self.graph.checks.push(Check { name, data, edge: clocked.edge, window });
        }
        data.from
    }
}
