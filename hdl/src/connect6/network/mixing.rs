//! The third layer: a matrix on a cell's own channels and those that its windows sent back. The
//! weights are wired in, so it has adders and no multipliers.

use rust_hdl::prelude::*;

use super::shape::{CHANNEL_BITS, EMBEDDED, MESSAGES, MIX_SHIFT, MIXED};
use super::stream::{Channel, Place};
use super::{NetworkWeights, Table};
use crate::parts::{ACTIVATION_LATENCY, Activation, Delay, WeightedSum, rom, twos_complement};

pub(super) const INPUTS: usize = EMBEDDED + MESSAGES;
/// Room for every input at the greatest weight, the bias, and a sign.
const SUM_BITS: usize = CHANNEL_BITS + MIX_SHIFT + clog2(INPUTS + 3) + 1;
/// Whether the cell is active, and its stage.
const BIAS_ADDRESS_BITS: usize = 2;
type Sum = WeightedSum<CHANNEL_BITS, SUM_BITS>;

/// Takes a cell a clock. Its outputs come [`Mixing::LATENCY`] clocks later.
#[derive(LogicBlock)]
pub(super) struct Mixing {
    pub clock: Signal<In, Clock>,
    pub place_in: Signal<In, Place>,
    pub inputs: [Signal<In, Channel>; INPUTS],
    pub place: Signal<Out, Place>,
    pub mixed: [Signal<Out, Channel>; MIXED],

    /// Each input goes to every sum, so it has a register of its own.
    held: [DFF<Channel>; INPUTS],
    sums: [Sum; MIXED],
    /// By whether the cell is active, above its stage. That of any other takes everything away.
    biases: [ROM<Bits<SUM_BITS>, BIAS_ADDRESS_BITS>; MIXED],
    activations: [Activation<SUM_BITS, CHANNEL_BITS>; MIXED],
    summed: Delay<Place>,
    activated: Delay<Place>,
}

impl Mixing {
    pub const LATENCY: usize = 1 + Sum::latency(INPUTS) + ACTIVATION_LATENCY;

    pub fn new(weights: &NetworkWeights) -> Self {
        let column = |channel: usize| -> [i16; INPUTS] {
            std::array::from_fn(|input| weights.get(Table::Mixing, input, channel))
        };
        let bias = |address: usize, channel: usize| match address.checked_sub(2) {
            Some(stage) => {
                i32::from(weights.get(Table::MixingBiases, stage, channel))
                    - Sum::excess(&column(channel))
            }
            None => -(1 << (SUM_BITS - 1)),
        };
        with_defaults!(Self {
            sums: std::array::from_fn(|channel| Sum::new(&column(channel))),
            biases: std::array::from_fn(|channel| rom(|at| twos_complement(bias(at, channel)))),
            activations: std::array::from_fn(|_| Activation::new(MIX_SHIFT)),
            summed: Delay::new(Self::LATENCY - ACTIVATION_LATENCY),
            activated: Delay::new(ACTIVATION_LATENCY);
            clock, place_in, inputs, place, mixed, held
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
        for source in 0..self.inputs.len() {
            self.held[source].clock.next = self.clock.val();
            self.held[source].d.next = self.inputs[source].val();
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
        }
    }
}
