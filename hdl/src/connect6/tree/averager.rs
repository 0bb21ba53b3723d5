//! Moves a node's mean towards a result.

use rust_hdl::prelude::*;

use super::memory::{Mean, Visits};
use crate::connect6::sizes::MEAN_MAX_SHIFT;
use crate::parts::constant;

const SHIFTS: usize = MEAN_MAX_SHIFT as usize + 1;

/// Steps by the difference over the visits, rounded down to a power of two, so it needs no divider.
/// The inputs hold for three clocks, and `moved` is valid in the third.
#[derive(LogicBlock)]
pub(super) struct Averager {
    pub clock: Signal<In, Clock>,
    pub mean: Signal<In, Mean>,
    pub visits: Signal<In, Visits>,
    pub result: Signal<In, Mean>,
    pub moved: Signal<Out, Mean>,

    shifts: [Constant<Bits<4>>; SHIFTS],
    shift: DFF<Bits<4>>,
    /// Twice the difference, in two's complement with room for the sign to be shifted in.
    doubled: DFF<Bits<22>>,
    shifted: Signal<Local, Bits<22>>,
    /// Twice the step: the lowest bit rounds it.
    step: DFF<Bits<14>>,
}

impl Default for Averager {
    fn default() -> Self {
        with_defaults!(Self {
            shifts: std::array::from_fn(constant);
            clock, mean, visits, result, moved, shift, doubled, shifted, step
        })
    }
}

impl Logic for Averager {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, shift, doubled, step);
        self.shift.d.next = 0.into();
        for place in 1..self.shifts.len() {
            if self.visits.val().get_bits::<8>(place).any() {
                self.shift.d.next = self.shifts[place].val();
            }
        }
        self.doubled.d.next =
            (bit_cast::<22, 13>(self.result.val()) - bit_cast::<22, 13>(self.mean.val())) << 1;
        self.shifted.next = self.doubled.q.val() >> self.shift.q.val();
        self.step.d.next = self.shifted.val().get_bits::<14>(0);
        self.moved.next =
            self.mean.val() + self.step.q.val().get_bits::<13>(1) + self.step.q.val().get_bit(0);
    }
}
