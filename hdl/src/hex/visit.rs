use rust_hdl::prelude::*;

use super::constants::{MEAN_FRACTION_BITS, MEMORY_BITS};
use super::logarithm::Logarithm;
use super::words::{Count, Node};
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
    doublings: DFF<Bits<4>>,
    step_bits: DFF<Bits<4>>,
    forgotten: DFF<Bits<15>>,
    learnt: DFF<Bits<15>>,

    scaled: Signal<Local, Bits<15>>,
    visits: Signal<Local, Bits<12>>,
    memory_bits: Constant<Bits<4>>,
    fraction_bits: Constant<Bits<4>>,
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
        self.doublings.d.next = self.logarithm.quarters.val().get_bits::<4>(2);

        self.step_bits.d.next = self.doublings.q.val();
        if self.doublings.q.val() > self.memory_bits.val() {
            self.step_bits.d.next = self.memory_bits.val();
        }

        self.scaled.next = bit_cast::<15, 12>(self.value.val()) << self.fraction_bits.val();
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
