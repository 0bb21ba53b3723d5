use rust_hdl::prelude::*;

use super::{constant, several};

/// The most clocks from the start of a run to its sum.
const LONGEST: usize = 32;
const CLOCK_BITS: usize = clog2(LONGEST);

/// Sums several terms a clock over a run of clocks, in a tree of adders.
///
/// `start` comes with a run's first terms. `total` holds the run's sum from
/// [`Total::latency`] clocks after that until the next run's sum replaces it.
#[derive(LogicBlock)]
pub struct Total<const TERM_BITS: usize, const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub terms: Vec<Signal<In, Bits<TERM_BITS>>>,
    pub total: Signal<Out, Bits<BITS>>,

    term: Signal<Local, Bits<TERM_BITS>>,
    /// A heap: the children of `n` are `2n + 1` and `2n + 2`, and the terms are the last level.
    heap: Vec<Signal<Local, Bits<BITS>>>,
    sums: Vec<DFF<Bits<BITS>>>,
    /// The bits that each sum can need. Synthesis drops the others.
    masks: Vec<Constant<Bits<BITS>>>,
    running: DFF<Bits<BITS>>,
    held: DFF<Bits<BITS>>,
    starts: DFF<Bits<LONGEST>>,
    first_sum: Constant<Bits<CLOCK_BITS>>,
    run_over: Constant<Bits<CLOCK_BITS>>,
}

impl<const TERM_BITS: usize, const BITS: usize> Total<TERM_BITS, BITS> {
    pub const fn latency(terms: usize, run: usize) -> usize {
        clog2(terms) + run + 1
    }

    pub fn new(terms: usize, run: usize) -> Self {
        let levels = clog2(terms);
        let sums = (1usize << levels) - 1;
        let width = |node: usize| (TERM_BITS + levels - (node + 1).ilog2() as usize).min(BITS);
        with_defaults!(Self {
            terms: several(terms),
            heap: several(2 * sums + 1),
            sums: several(sums),
            masks: (0..sums).map(|node| constant((1u64 << width(node)) - 1)).collect(),
            first_sum: constant(levels - 1),
            run_over: constant(levels - 1 + run);
            clock, start, total, term, running, held, starts
        })
    }
}

impl<const TERM_BITS: usize, const BITS: usize> Logic for Total<TERM_BITS, BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, held, starts);
        for node in 0..self.heap.len() {
            self.heap[node].next = 0.into();
        }
        for leaf in 0..self.terms.len() {
            self.term.next = self.terms[leaf].val();
            self.heap[self.sums.len() + leaf].next = bit_cast::<BITS, TERM_BITS>(self.term.val());
        }
        for node in 0..self.sums.len() {
            self.heap[node].next = self.sums[node].q.val();
        }
        for node in 0..self.sums.len() {
            self.sums[node].clock.next = self.clock.val();
            self.sums[node].d.next = (self.heap[2 * node + 1].val()
                + self.heap[2 * node + 2].val())
                & self.masks[node].val();
        }

        self.starts.d.next = (self.starts.q.val() << 1).replace_bit(0, self.start.val());
        self.running.d.next = self.running.q.val() + self.sums[0].q.val();
        if self.starts.q.val().get_bit(self.first_sum.val().index()) {
            self.running.d.next = self.sums[0].q.val();
        }
        if self.starts.q.val().get_bit(self.run_over.val().index()) {
            self.held.d.next = self.running.q.val();
        }
        self.total.next = self.held.q.val();
    }
}
