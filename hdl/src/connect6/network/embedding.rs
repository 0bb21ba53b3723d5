//! The first layer: each of a cell's eight patterns picks a row of a table, and the rows are summed.

use rust_hdl::prelude::*;

use super::shape::{CHANNEL_BITS, PATTERNS};
use super::stream::{Channel, LINES, PATTERN_BITS, Pattern, Place};
use super::{NetworkWeights, Table};
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, WeightedSum, rom, several, twos_complement,
};

const ROWS: usize = 2 * LINES;
/// The table's numbers, counted from the least.
const ENTRY_BITS: usize = 6;
const SUM_BITS: usize = ENTRY_BITS + clog2(ROWS) + 1;
/// The stage above the pattern.
const ADDRESS_BITS: usize = PATTERN_BITS + 1;
type Sum = WeightedSum<ENTRY_BITS, SUM_BITS>;
const SUM_LATENCY: usize = 1 + Sum::latency(ROWS);

constants!(PATTERN_BITS);

/// One channel. `level` comes [`Embedding::LATENCY`] clocks after `addresses`, and
/// [`ACTIVATION_LATENCY`] after `bias`.
#[derive(LogicBlock)]
struct Neuron {
    pub clock: Signal<In, Clock>,
    pub addresses: [Signal<In, Bits<ADDRESS_BITS>>; ROWS],
    pub bias: Signal<In, Bits<SUM_BITS>>,
    pub level: Signal<Out, Channel>,

    tables: [ROM<Bits<ENTRY_BITS>, ADDRESS_BITS>; ROWS],
    entries: [DFF<Bits<ENTRY_BITS>>; ROWS],
    sum: Sum,
    activation: Activation<SUM_BITS, CHANNEL_BITS>,
}

impl Neuron {
    fn new(weights: &NetworkWeights, channel: usize) -> Self {
        let table = |side: usize| {
            rom(|address| {
                let row = (address / PATTERNS * 2 + side) * PATTERNS + address % PATTERNS;
                let entry = weights.get(Table::Embedding, row, channel);
                twos_complement((entry - Table::Embedding.range().start()).into())
            })
        };
        with_defaults!(Self {
            tables: std::array::from_fn(|row| table(row / LINES)),
            sum: Sum::new(&[1; ROWS]),
            activation: Activation::new(0);
            clock, addresses, bias, level, entries
        })
    }
}

impl Logic for Neuron {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum, activation);
        for row in 0..self.tables.len() {
            self.tables[row].address.next = self.addresses[row].val();
            self.entries[row].clock.next = self.clock.val();
            self.entries[row].d.next = self.tables[row].data.val();
            self.sum.inputs[row].next = self.entries[row].q.val();
        }
        self.activation.sum.next = self.sum.sum.val();
        self.activation.bias.next = self.bias.val();
        self.level.next = self.activation.level.val();
    }
}

/// Takes a cell a clock. Its outputs come [`Embedding::LATENCY`] clocks later.
#[derive(LogicBlock)]
pub(super) struct Embedding {
    pub clock: Signal<In, Clock>,
    pub place_in: Signal<In, Place>,
    pub patterns: [Signal<In, Pattern>; ROWS],
    pub place: Signal<Out, Place>,
    pub channels: Vec<Signal<Out, Channel>>,

    neurons: Vec<Neuron>,
    pattern: Signal<Local, Pattern>,
    address: Signal<Local, Bits<ADDRESS_BITS>>,
    summed: Delay<Place>,
    activated: Delay<Place>,
    /// Takes away what the entries are counted from or, for a cell that is not active, everything.
    biases: ROM<Bits<SUM_BITS>, 1>,
    constants: Constants,
}

impl Embedding {
    pub const LATENCY: usize = SUM_LATENCY + ACTIVATION_LATENCY;

    pub fn new(weights: &NetworkWeights) -> Self {
        let least = i32::from(*Table::Embedding.range().start());
        let biases = [-(1 << (SUM_BITS - 1)), ROWS as i32 * least];
        let width = weights.shape().embedded;
        with_defaults!(Self {
            channels: several(width),
            neurons: (0..width).map(|channel| Neuron::new(weights, channel)).collect(),
            summed: Delay::new(SUM_LATENCY),
            activated: Delay::new(ACTIVATION_LATENCY),
            biases: rom(|active| twos_complement(biases[active]));
            clock, place_in, patterns, place, pattern, address, constants
        })
    }
}

impl Logic for Embedding {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, summed, activated);
        self.summed.now.next = self.place_in.val();
        self.activated.now.next = self.summed.late.val();
        self.place.next = self.activated.late.val();
        self.biases.address.next = bit_cast::<1, 1>(self.summed.late.val().active.into());
        for row in 0..self.patterns.len() {
            self.pattern.next = self.patterns[row].val();
            self.address.next = bit_cast::<ADDRESS_BITS, PATTERN_BITS>(self.pattern.val());
            for channel in 0..self.neurons.len() {
                self.neurons[channel].addresses[row].next =
                    self.address.val().replace_bit(PATTERN_BITS, self.place_in.val().second);
            }
        }
        for channel in 0..self.neurons.len() {
            self.neurons[channel].clock.next = self.clock.val();
            self.neurons[channel].bias.next = self.biases.data.val();
            self.channels[channel].next = self.neurons[channel].level.val();
        }
    }
}
