//! The third layer: a matrix on a cell's own channels and those that its windows sent back. The
//! weights are wired in, so it has adders and no multipliers.

use rust_hdl::prelude::*;

use super::shape::{CHANNEL_BITS, MIX_SHIFT, Shape, WIDEST};
use super::stream::{Channel, Place};
use super::{NetworkWeights, Table};
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, WeightedSum, rom, several, twos_complement,
};

/// Room for every input at the greatest weight, the bias, and a sign.
const fn sum_bits(inputs: usize) -> usize {
    CHANNEL_BITS + MIX_SHIFT + clog2(inputs + 3) + 1
}

const SUM_BITS: usize = sum_bits(2 * WIDEST);
/// Whether the cell is active, and its stage.
const BIAS_ADDRESS_BITS: usize = 2;
type Sum = WeightedSum<CHANNEL_BITS, SUM_BITS>;

/// Takes a cell a clock. Its outputs come [`Mixing::latency`] clocks later.
#[derive(LogicBlock)]
pub(super) struct Mixing {
    pub clock: Signal<In, Clock>,
    pub place_in: Signal<In, Place>,
    pub embedded: Vec<Signal<In, Channel>>,
    pub gathered: Vec<Signal<In, Channel>>,
    pub place: Signal<Out, Place>,
    pub mixed: Vec<Signal<Out, Channel>>,
    /// For the pools: the inputs as they come, and then `mixed`.
    pub channels: Vec<Signal<Out, Channel>>,

    /// Each input goes to every sum, so it has a register of its own.
    held: Vec<DFF<Channel>>,
    sums: Vec<Sum>,
    /// By whether the cell is active, above its stage. That of any other takes everything away.
    biases: Vec<ROM<Bits<SUM_BITS>, BIAS_ADDRESS_BITS>>,
    activations: Vec<Activation<SUM_BITS, CHANNEL_BITS>>,
    summed: Delay<Place>,
    activated: Delay<Place>,
}

impl Mixing {
    pub fn latency(shape: Shape) -> usize {
        1 + Sum::latency(shape.inputs()) + ACTIVATION_LATENCY
    }

    pub fn new(weights: &NetworkWeights) -> Self {
        let shape = weights.shape();
        let (inputs, width) = (shape.inputs(), shape.mixed);
        let bits = sum_bits(inputs);
        let column = |channel: usize| {
            Vec::from_iter((0..inputs).map(|input| weights.get(Table::Mixing, input, channel)))
        };
        let bias = |address: usize, channel: usize| match address.checked_sub(2) {
            Some(stage) => {
                i32::from(weights.get(Table::MixingBiases, stage, channel))
                    - Sum::excess(&column(channel))
            }
            None => -(1 << (bits - 1)),
        };
        with_defaults!(Self {
            embedded: several(shape.embedded),
            gathered: several(shape.messages),
            channels: several(shape.channels()),
            mixed: several(width),
            held: several(inputs),
            sums: (0..width).map(|channel| Sum::new(&column(channel))).collect(),
            biases: (0..width).map(|channel| rom(|at| twos_complement(bias(at, channel)))).collect(),
            activations: (0..width).map(|_| Activation::within(bits, MIX_SHIFT)).collect(),
            summed: Delay::new(Self::latency(shape) - ACTIVATION_LATENCY),
            activated: Delay::new(ACTIVATION_LATENCY);
            clock, place_in, place
        })
    }
}

impl Logic for Mixing {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, summed, activated);
        self.summed.now.next = self.place_in.val();
        self.activated.now.next = self.summed.late.val();
        self.place.next = self.activated.late.val();
        for source in 0..self.embedded.len() {
            self.held[source].d.next = self.embedded[source].val();
            self.channels[source].next = self.embedded[source].val();
        }
        for source in 0..self.gathered.len() {
            self.held[self.embedded.len() + source].d.next = self.gathered[source].val();
            self.channels[self.embedded.len() + source].next = self.gathered[source].val();
        }
        for source in 0..self.held.len() {
            self.held[source].clock.next = self.clock.val();
            for channel in 0..self.sums.len() {
                self.sums[channel].inputs[source].next = self.held[source].q.val();
            }
        }
        for channel in 0..self.sums.len() {
            self.sums[channel].clock.next = self.clock.val();
            self.biases[channel].address.next =
                (bit_cast::<BIAS_ADDRESS_BITS, 1>(self.summed.late.val().active.into()) << 1)
                    | bit_cast::<BIAS_ADDRESS_BITS, 1>(self.summed.late.val().second.into());
            self.activations[channel].clock.next = self.clock.val();
            self.activations[channel].sum.next = self.sums[channel].sum.val();
            self.activations[channel].bias.next = self.biases[channel].data.val();
            self.mixed[channel].next = self.activations[channel].level.val();
            self.channels[self.held.len() + channel].next = self.activations[channel].level.val();
        }
    }
}
