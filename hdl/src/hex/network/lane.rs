//! One output channel of a convolution.

use rust_hdl::prelude::*;

use super::kernel::{KERNEL_LATENCY, Kernel, SUM_BITS};
use super::shape::{GAIN_SHIFT, GROUPS, LANE_WORDS, MOST_LEVEL, OUTPUT_BITS, TAPS};
use super::words::{Levels, Output, Word};
use crate::hex::Layer;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, Replica, WIDE_FACTOR_BITS, WIDE_LATENCY, WideMultiplier,
    several,
};

/// The clocks from a cell's taps to its output.
pub const LANE_LATENCY: usize = KERNEL_LATENCY + WIDE_LATENCY + ACTIVATION_LATENCY;
/// An output is given plus this, so that it is never negative.
pub const OUTPUT_OFFSET: i32 = 1 << (OUTPUT_BITS - 1);
const SCALED_BITS: usize = SUM_BITS + WIDE_FACTOR_BITS + 1;

/// A lane's words for one output channel, in the order in which they enter its chain.
pub fn words(layer: &Layer, channel: usize) -> impl Iterator<Item = Word> {
    let marks = |sign: i8| {
        layer.kernels[channel].map(|tap| {
            tap.iter().rev().fold(0, |word: u32, &weight| word << 1 | u32::from(weight == sign))
        })
    };
    let (adds, subtracts, gain) = (marks(1), marks(-1), i32::from(layer.gains[channel]));
    let surplus = MOST_LEVEL * subtracts.iter().map(|word| word.count_ones() as i32).sum::<i32>();
    let bias = layer.biases[channel] - surplus * gain + (OUTPUT_OFFSET << GAIN_SHIFT);
    let in_place = adds.into_iter().chain(subtracts).chain([gain as u32, bias as u32]);
    in_place.rev().map(ToBits::to_bits)
}

/// A kernel, its gain and its bias. It takes a cell each clock, and gives the `output`
/// [`LANE_LATENCY`] clocks later.
///
/// The next sweep's words pass through a chain of registers, which never stops. `next_sweep` is a
/// pulse one clock before they are all in place, and two before that sweep's first `taps`.
#[derive(LogicBlock)]
pub struct Lane {
    pub clock: Signal<In, Clock>,
    pub chain_in: Signal<In, Word>,
    pub chain_out: Signal<Out, Word>,
    pub next_sweep: Signal<In, Bit>,
    pub taps: Vec<Signal<In, Levels>>,
    pub output_plus_offset: Signal<Out, Output>,

    chain: Vec<DFF<Word>>,
    in_place: Replica<Bit>,
    taken: Vec<DFF<Word>>,
    /// The gain and the bias change as the sweep's first cell reaches each.
    gain_due: Delay<Bit>,
    bias_due: Delay<Bit>,
    gain: DFF<Bits<WIDE_FACTOR_BITS>>,
    bias: DFF<Bits<SCALED_BITS>>,
    kernel: Kernel,
    multiplier: WideMultiplier<SUM_BITS, SCALED_BITS>,
    activation: Activation<SCALED_BITS, OUTPUT_BITS>,
}

impl Default for Lane {
    fn default() -> Self {
        with_defaults!(Self {
            taps: several(TAPS * GROUPS),
            chain: several(LANE_WORDS),
            taken: several(LANE_WORDS),
            in_place: Replica::new(true),
            gain_due: Delay::new(KERNEL_LATENCY),
            bias_due: Delay::new(WIDE_LATENCY),
            activation: Activation::new(GAIN_SHIFT);
            clock, chain_in, chain_out, next_sweep, output_plus_offset, gain, bias, kernel, multiplier
        })
    }
}

impl Logic for Lane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, in_place, gain_due, bias_due, kernel, multiplier, activation);
        dff_setup!(self, clock, gain, bias);
        self.in_place.d.next = self.next_sweep.val();
        self.chain_out.next = self.chain_in.val();
        for place in 0..LANE_WORDS {
            self.chain[place].clock.next = self.clock.val();
            self.chain[place].d.next = self.chain_out.val();
            self.chain_out.next = self.chain[place].q.val();
            self.taken[place].clock.next = self.clock.val();
            self.taken[place].d.next = self.taken[place].q.val();
            if self.in_place.q.val() {
                self.taken[place].d.next = self.chain[place].q.val();
            }
        }
        self.gain_due.now.next = self.in_place.q.val();
        self.bias_due.now.next = self.gain_due.late.val();
        if self.gain_due.late.val() {
            self.gain.d.next = self.taken[14].q.val().get_bits::<WIDE_FACTOR_BITS>(0);
        }
        if self.bias_due.late.val() {
            self.bias.d.next = self.taken[15].q.val().get_bits::<SCALED_BITS>(0);
        }

        for tap in 0..TAPS {
            self.kernel.adds[tap].next = self.taken[tap].q.val();
            self.kernel.subtracts[tap].next = self.taken[7 + tap].q.val();
        }
        for word in 0..self.taps.len() {
            self.kernel.taps[word].next = self.taps[word].val();
        }
        self.multiplier.number.next = self.kernel.sum.val();
        self.multiplier.factor.next = self.gain.q.val();
        self.activation.sum.next = self.multiplier.product.val();
        self.activation.bias.next = self.bias.q.val();
        self.output_plus_offset.next = self.activation.level.val();
    }
}
