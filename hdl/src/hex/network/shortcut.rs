//! What becomes of one lane's outputs: the residual stream, and the next layer's levels.

use rust_hdl::prelude::*;

use super::lane::OUTPUT_OFFSET;
use super::shape::{LEVEL_BITS, OUTPUT_BITS, STREAM_BITS, STREAM_SHIFT};
use super::words::{Level, Output, Shift};
use crate::parts::{ACTIVATION_LATENCY, Activation, Delay, constant, twos_complement};

/// The clocks from an output to its stream and its level.
pub const SHORTCUT_LATENCY: usize = 1 + ACTIVATION_LATENCY;
/// A channel of the stream is kept plus this, so that it is never negative.
const STREAM_OFFSET: i32 = 1 << (STREAM_BITS - 1);
const WIDE_BITS: usize = OUTPUT_BITS + STREAM_SHIFT + 1;

pub type Stream = Bits<STREAM_BITS>;

/// Adds an output to the stream, and gives the sum's level. In an `odd_layer` the level is the
/// output's own, and in the `first_layer` the stream starts from nothing.
///
/// It takes an output each clock, with the stream `before`.
#[derive(LogicBlock)]
pub struct Shortcut {
    pub clock: Signal<In, Clock>,
    pub output_plus_offset: Signal<In, Output>,
    pub stream_before: Signal<In, Stream>,
    pub first_layer: Signal<In, Bit>,
    pub odd_layer: Signal<In, Bit>,
    pub stream_after: Signal<Out, Stream>,
    pub level: Signal<Out, Level>,

    old: Signal<Local, Stream>,
    wide: Signal<Local, Bits<WIDE_BITS>>,
    sum: DFF<Bits<WIDE_BITS>>,
    was_odd: Delay<Bit>,
    to_stream: Activation<WIDE_BITS, STREAM_BITS>,
    to_level: Activation<WIDE_BITS, LEVEL_BITS>,
    stream_shift: Constant<Shift>,
    nothing: Constant<Stream>,
    less_one_offset: Constant<Bits<WIDE_BITS>>,
    less_both_offsets: Constant<Bits<WIDE_BITS>>,
    less_shifted_offset: Constant<Bits<WIDE_BITS>>,
}

impl Default for Shortcut {
    fn default() -> Self {
        let less = |offset: i32| Constant::new(twos_complement(-offset));
        with_defaults!(Self {
            was_odd: Delay::new(1),
            to_stream: Activation::new(0),
            to_level: Activation::new(STREAM_SHIFT),
            stream_shift: constant(STREAM_SHIFT),
            nothing: constant(STREAM_OFFSET as u32),
            less_one_offset: less(OUTPUT_OFFSET),
            less_both_offsets: less(OUTPUT_OFFSET + STREAM_OFFSET),
            less_shifted_offset: less(OUTPUT_OFFSET << STREAM_SHIFT);
            clock, output_plus_offset, stream_before, first_layer, odd_layer, stream_after, level,
            old, wide, sum
        })
    }
}

impl Logic for Shortcut {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum, was_odd, to_stream, to_level);
        self.old.next = self.stream_before.val();
        if self.first_layer.val() {
            self.old.next = self.nothing.val();
        }
        self.wide.next = bit_cast::<WIDE_BITS, OUTPUT_BITS>(self.output_plus_offset.val());
        self.sum.d.next = self.wide.val() + bit_cast::<WIDE_BITS, STREAM_BITS>(self.old.val());
        if self.odd_layer.val() {
            self.sum.d.next = self.wide.val() << self.stream_shift.val();
        }
        self.was_odd.now.next = self.odd_layer.val();

        self.to_stream.sum.next = self.sum.q.val();
        self.to_stream.bias.next = self.less_one_offset.val();
        self.to_level.sum.next = self.sum.q.val();
        self.to_level.bias.next = self.less_both_offsets.val();
        if self.was_odd.late.val() {
            self.to_level.bias.next = self.less_shifted_offset.val();
        }
        self.stream_after.next = self.to_stream.level.val();
        self.level.next = self.to_level.level.val();
    }
}
