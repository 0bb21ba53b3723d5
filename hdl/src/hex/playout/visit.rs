use rust_hdl::prelude::*;

use super::constants::{MEAN_FRACTION_BITS, MEMORY_BITS, VISIT_BITS};
use super::logarithm::{Logarithm, WHOLE_BITS};
use super::words::{COUNT_BITS, Count, MEAN_BITS, Node};
use crate::parts::constant;

/// Counts one more visit to a node, and moves its mean towards `value`.
///
/// The step is one over the visits, rounded up to a power of two, so nothing divides. Hold the
/// inputs: `visited` is right [`Self::LATENCY`] clocks later.
#[derive(LogicBlock)]
pub struct Visit {
    pub clock: Signal<In, Clock>,
    pub node: Signal<In, Node>,
    pub value: Signal<In, Count>,
    pub visited: Signal<Out, Node>,

    logarithm: Logarithm,
    doublings: DFF<Bits<WHOLE_BITS>>,
    step_bits: DFF<Bits<WHOLE_BITS>>,
    forgotten: DFF<Bits<MEAN_BITS>>,
    learnt: DFF<Bits<MEAN_BITS>>,

    scaled: Signal<Local, Bits<MEAN_BITS>>,
    visits: Signal<Local, Bits<VISIT_BITS>>,
    memory_bits: Constant<Bits<WHOLE_BITS>>,
    fraction_bits: Constant<Bits<{ clog2(MEAN_BITS) }>>,
}

impl Visit {
    pub const LATENCY: usize = 3;

    pub fn new() -> Self {
        with_defaults!(Self {
            memory_bits: constant(MEMORY_BITS),
            fraction_bits: constant(MEAN_FRACTION_BITS);
            clock, node, value, visited, logarithm, doublings, step_bits, forgotten, learnt, scaled,
            visits
        })
    }
}

impl Logic for Visit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, doublings, step_bits, forgotten, learnt);
        self.visits.next = self.node.val().visits;
        self.logarithm.visits.next = self.visits.val();
        self.doublings.d.next = self.logarithm.quarters.val().get_bits::<WHOLE_BITS>(2);

        self.step_bits.d.next = self.doublings.q.val();
        if self.doublings.q.val() > self.memory_bits.val() {
            self.step_bits.d.next = self.memory_bits.val();
        }

        self.scaled.next =
            bit_cast::<MEAN_BITS, COUNT_BITS>(self.value.val()) << self.fraction_bits.val();
        self.forgotten.d.next = self.node.val().mean >> self.step_bits.q.val();
        self.learnt.d.next = self.scaled.val() >> self.step_bits.q.val();

        self.visited.next = self.node.val();
        self.visited.next.mean =
            self.node.val().mean - self.forgotten.q.val() + self.learnt.q.val();
        if !self.visits.val().all() {
            self.visited.next.visits = self.visits.val() + 1;
        }
    }
}
