//! Moves a node's mean towards a result.

use rust_hdl::prelude::*;

use super::tables::{MEAN_BITS, MEAN_MAX_SHIFT, step_shift};
use super::words::{Mean, VISIT_BITS, Visits};
use crate::parts::{Delay, constant};

const SHIFTS: usize = MEAN_MAX_SHIFT as usize + 1;
const WIDE_BITS: usize = MEAN_BITS + SHIFTS;
const STEP_BITS: usize = MEAN_BITS + 1;
pub const LATENCY: usize = 3;
const SHIFT_BITS: usize = clog2(SHIFTS);
/// The bits of the visits from the greatest shift up.
const OCTAVES: usize = VISIT_BITS - MEAN_MAX_SHIFT as usize;

/// Steps by the difference over the visits, rounded down to a power of two, so it needs no divider.
/// It takes a node a clock, and `moved` comes [`LATENCY`] clocks later.
#[derive(LogicBlock)]
pub struct Averager {
    pub clock: Signal<In, Clock>,
    pub mean: Signal<In, Mean>,
    pub visits: Signal<In, Visits>,
    pub result: Signal<In, Mean>,
    pub moved: Signal<Out, Mean>,

    shifts: [Constant<Bits<SHIFT_BITS>>; SHIFTS],
    shift: DFF<Bits<SHIFT_BITS>>,
    /// Twice the difference, in two's complement with room for the sign to be shifted in.
    doubled: DFF<Bits<WIDE_BITS>>,
    shifted: Signal<Local, Bits<WIDE_BITS>>,
    /// Twice the step: the lowest bit rounds it.
    step: DFF<Bits<STEP_BITS>>,
    means: Delay<Mean>,
    sum: DFF<Mean>,
}

impl Averager {
    /// The step of a node with more than one visit is halved `inertia` times.
    pub fn new(inertia: u32) -> Self {
        with_defaults!(Self {
            shifts: std::array::from_fn(|octave| constant(step_shift(octave as u32, inertia))),
            means: Delay::new(LATENCY - 1);
            clock, mean, visits, result, moved, shift, doubled, shifted, step, sum
        })
    }
}

impl Logic for Averager {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, shift, doubled, step, means, sum);
        self.shift.d.next = 0.into();
        for place in 1..self.shifts.len() {
            if self.visits.val().get_bits::<OCTAVES>(place).any() {
                self.shift.d.next = self.shifts[place].val();
            }
        }
        self.doubled.d.next = (bit_cast::<WIDE_BITS, MEAN_BITS>(self.result.val())
            - bit_cast::<WIDE_BITS, MEAN_BITS>(self.mean.val()))
            << 1;
        self.shifted.next = self.doubled.q.val() >> self.shift.q.val();
        self.step.d.next = self.shifted.val().get_bits::<STEP_BITS>(0);
        self.means.now.next = self.mean.val();
        self.moved.next = self.sum.q.val();
        self.sum.d.next = self.means.late.val()
            + self.step.q.val().get_bits::<MEAN_BITS>(1)
            + self.step.q.val().get_bit(0);
    }
}
