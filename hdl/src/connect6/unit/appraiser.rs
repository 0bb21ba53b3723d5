//! Adds up the value's channels.

use rust_hdl::prelude::*;

use crate::connect6::ValueWeights;
use crate::connect6::cell::Slot;
use crate::connect6::sizes::{GAIN_BITS, ODDS_BITS, ODDS_SHIFT};
use crate::parts::{LutRam, constant, rom};

/// Two's complement, and wide enough for every channel at its greatest.
type Sum = Bits<28>;

/// Keeps a sum for each slot, and adds a channel's value times its gain, a bit of the gain a clock.
///
/// The inputs hold from a clock before `start` until `done`, a pulse ten clocks after it. `odds`
/// comes with `done`. Channel 0 starts the sum afresh.
#[derive(LogicBlock)]
pub(super) struct Appraiser {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub slot: Signal<In, Slot>,
    pub channel: Signal<In, Bits<3>>,
    pub value: Signal<In, Bits<17>>,
    pub done: Signal<Out, Bit>,
    pub odds: Signal<Out, Bits<ODDS_BITS>>,

    /// In two's complement: the top bit takes away.
    gains: ROM<Bits<{ GAIN_BITS + 1 }>, 3>,
    bias: Constant<Sum>,
    odds_shift: Constant<Bits<5>>,
    sums: LutRam<Sum, 3>,
    sum: DFF<Sum>,
    multiple: DFF<Sum>,
    gain: DFF<Bits<{ GAIN_BITS + 1 }>>,
    /// Bit `n` is set while bit `n` of the gain is used.
    steps: DFF<Bits<{ GAIN_BITS + 3 }>>,
    addend: Signal<Local, Sum>,
    shifted: Signal<Local, Sum>,
    clamped: DFF<Bits<ODDS_BITS>>,
}

impl Appraiser {
    pub fn new(weights: &ValueWeights) -> Self {
        let bias = (i32::from(weights.bias) + (1 << (ODDS_BITS - 1))) << ODDS_SHIFT;
        with_defaults!(Self {
            gains: rom(|index| weights.channels.get(index).map_or(0, |channel| channel.gain as u8).to_bits()),
            bias: constant(bias as u32),
            odds_shift: constant(ODDS_SHIFT);
            clock, start, slot, channel, value, done, odds, sums, sum, multiple, gain, steps, addend, shifted, clamped
        })
    }
}

impl Logic for Appraiser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum, multiple, gain, steps, clamped);
        clock!(self, clock, sums);
        self.gains.address.next = self.channel.val();
        self.sums.read_address.next = self.slot.val();
        self.steps.d.next = (self.steps.q.val() << 1).replace_bit(0, self.start.val());
        self.multiple.d.next = self.multiple.q.val() << 1;
        self.gain.d.next = self.gain.q.val() >> 1;
        self.addend.next = self.multiple.q.val();
        if self.steps.q.val().get_bit(7) {
            self.addend.next = !self.multiple.q.val();
        }
        if self.gain.q.val().get_bit(0) {
            self.sum.d.next = self.sum.q.val() + self.addend.val() + self.steps.q.val().get_bit(7);
        }
        if self.start.val() {
            self.multiple.d.next = bit_cast::<28, 17>(self.value.val());
            self.gain.d.next = self.gains.data.val();
            self.sum.d.next = self.sums.read_data.val();
            if self.channel.val() == 0 {
                self.sum.d.next = self.bias.val();
            }
        }

        self.sums.write.next = self.steps.q.val().get_bit(8);
        self.sums.write_address.next = self.slot.val();
        self.sums.write_data.next = self.sum.q.val();
        self.shifted.next = self.sum.q.val() >> self.odds_shift.val();
        self.clamped.d.next = self.shifted.val().get_bits::<8>(0);
        if self.sum.q.val().get_bit(27) {
            self.clamped.d.next = 0.into();
        } else if self.shifted.val().get_bits::<20>(8).any() {
            self.clamped.d.next = 0xff.into();
        }
        self.done.next = self.steps.q.val().get_bit(9);
        self.odds.next = self.clamped.q.val();
    }
}
