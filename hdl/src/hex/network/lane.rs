//! One output channel of a convolution.

use rust_hdl::prelude::*;

use super::shape::{
    GAIN_SHIFT, LEVEL_BITS, MOST_BIAS, MOST_FACTOR, MOST_LEVEL, OUTPUT_BITS, Shape, TAPS,
};
use super::words::{GROUP_CHANNELS, Level, Levels, Output, WORD_BITS, Word};
use crate::hex::Layer;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Adders, Delay, Replica, WIDE_FACTOR_BITS, WIDE_LATENCY,
    WideMultiplier, several,
};

/// An output is given plus this, so that it is never negative.
pub const OUTPUT_OFFSET: i32 = 1 << (OUTPUT_BITS - 1);
const BIAS_OFFSET: i32 = OUTPUT_OFFSET << GAIN_SHIFT;
const MOST_SUM: usize = TAPS * Shape::WIDEST.channels * MOST_LEVEL as usize;
const SUM_BITS: usize = clog2(MOST_SUM + 1);
const SCALED_BITS: usize =
    1 + clog2(MOST_SUM * MOST_FACTOR as usize + MOST_BIAS as usize + BIAS_OFFSET as usize + 1);
/// A weight has a bit that says to add, and one that says to subtract.
pub const WORD_WEIGHTS: usize = WORD_BITS / 2;

/// The length of [`words`].
pub const fn lane_words(channels: usize) -> usize {
    2 + TAPS * channels / WORD_WEIGHTS
}

/// A lane's words for one output channel, in the order in which they enter its chain. In place,
/// they are the gain, the bias, and the kernel's weights in the order of the window's taps.
pub fn words(layer: &Layer, channel: usize) -> impl Iterator<Item = Word> {
    let (kernel, gain) = (&layer.kernels[channel], i32::from(layer.gains[channel]));
    let group = |first: usize| kernel.iter().flat_map(move |tap| &tap[first..][..GROUP_CHANNELS]);
    let weights = Vec::from_iter((0..kernel[0].len()).step_by(GROUP_CHANNELS).flat_map(group));
    let surplus = MOST_LEVEL * weights.iter().filter(|&&&weight| weight < 0).count() as i32;
    let bias = layer.biases[channel] - surplus * gain + BIAS_OFFSET;
    let mark = |word: u32, &&weight: &&i8| word << 2 | [0b10, 0, 0b01][(weight + 1) as usize];
    let marks = weights.chunks(WORD_WEIGHTS).map(|weights| weights.iter().rfold(0, mark));
    let in_place = Vec::from_iter([gain as u32, bias as u32].into_iter().chain(marks));
    in_place.into_iter().rev().map(ToBits::to_bits)
}

constants!(GROUP_CHANNELS, LEVEL_BITS);

/// A ternary kernel, its gain and its bias. It takes a cell each clock, and gives the output
/// [`Lane::latency`] clocks later.
///
/// To subtract a level, it adds the complement: the greatest level less this one. So no term is
/// negative and none needs a sign. The bias takes the surplus away again.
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
    marks: Signal<Local, Word>,
    levels: Signal<Local, Levels>,
    level: Signal<Local, Level>,
    adders: Adders<LEVEL_BITS, SUM_BITS>,
    multiplier: WideMultiplier<SUM_BITS, SCALED_BITS>,
    activation: Activation<SCALED_BITS, OUTPUT_BITS>,
    constants: Constants,
}

impl Lane {
    pub fn latency(channels: usize) -> usize {
        clog2(TAPS * channels) + WIDE_LATENCY + ACTIVATION_LATENCY
    }

    pub fn new(channels: usize) -> Self {
        with_defaults!(Self {
            taps: several(TAPS * channels / GROUP_CHANNELS),
            chain: several(lane_words(channels)),
            taken: several(lane_words(channels)),
            in_place: Replica::new(true),
            gain_due: Delay::new(clog2(TAPS * channels)),
            bias_due: Delay::new(WIDE_LATENCY),
            adders: Adders::new(TAPS * channels),
            activation: Activation::new(GAIN_SHIFT);
            constants, clock, chain_in, chain_out, next_sweep, output_plus_offset, gain, bias, marks, levels,
            level, multiplier
        })
    }
}

impl Logic for Lane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, in_place, gain_due, bias_due, adders, multiplier, activation);
        dff_setup!(self, clock, gain, bias);
        self.in_place.d.next = self.next_sweep.val();
        self.chain_out.next = self.chain_in.val();
        for place in 0..self.chain.len() {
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
            self.gain.d.next = self.taken[0].q.val().get_bits::<WIDE_FACTOR_BITS>(0);
        }
        if self.bias_due.late.val() {
            self.bias.d.next = self.taken[1].q.val().get_bits::<SCALED_BITS>(0);
        }

        for pair in 0..(self.taps.len() / 2) {
            self.marks.next = self.taken[2 + pair].q.val();
            for half in 0..2 {
                self.levels.next = self.taps[2 * pair + half].val();
                for at in 0..GROUP_CHANNELS {
                    self.level.next = 0.into();
                    if self.marks.val().get_bit(0) {
                        self.level.next = self.levels.val().get_bits::<LEVEL_BITS>(0);
                    } else if self.marks.val().get_bit(1) {
                        self.level.next = !self.levels.val().get_bits::<LEVEL_BITS>(0);
                    }
                    self.adders.terms[(2 * pair + half) * GROUP_CHANNELS + at].next =
                        self.level.val();
                    self.marks.next = self.marks.val() >> 2;
                    self.levels.next = self.levels.val() >> LEVEL_BITS.val();
                }
            }
        }
        self.multiplier.number.next = self.adders.sum.val();
        self.multiplier.factor.next = self.gain.q.val();
        self.activation.sum.next = self.multiplier.product.val();
        self.activation.bias.next = self.bias.q.val();
        self.output_plus_offset.next = self.activation.level.val();
    }
}
