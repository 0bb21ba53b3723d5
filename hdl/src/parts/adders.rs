use rust_hdl::prelude::*;

use super::{constant, several};

/// The stages of one slice's carry chain.
const CHAIN_STAGES: usize = 4;
/// A LUT can add so many bits of two numbers.
const MOST_LOW_BITS: usize = 3;
const PLACE_BITS: usize = clog2(u32::BITS as usize);

/// A tree of adders. It takes its `terms` each clock, and their `sum` comes a clock later for each
/// level of the tree.
///
/// Only half of a chip's slices can have a carry chain, and a large tree runs out of those before
/// it runs out of LUTs. So a narrow sum adds its lowest bits in LUTs, and takes one slice's chain.
#[derive(LogicBlock)]
pub struct Adders<const TERM_BITS: usize, const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub terms: Vec<Signal<In, Bits<TERM_BITS>>>,
    pub sum: Signal<Out, Bits<BITS>>,

    /// A heap: the children of `n` are `2n + 1` and `2n + 2`, and the terms are the last level.
    heap: Vec<Signal<Local, Bits<BITS>>>,
    sums: Vec<DFF<Bits<BITS>>>,
    term: Signal<Local, Bits<TERM_BITS>>,
    left: Signal<Local, Bits<BITS>>,
    right: Signal<Local, Bits<BITS>>,
    carries: Signal<Local, Bits<BITS>>,
    high: Signal<Local, Bits<BITS>>,
    /// The bits that each sum can need. Synthesis drops the others.
    masks: Vec<Constant<Bits<BITS>>>,
    low_bits: Vec<Constant<Bits<PLACE_BITS>>>,
    low_masks: Vec<Constant<Bits<BITS>>>,
}

impl<const TERM_BITS: usize, const BITS: usize> Adders<TERM_BITS, BITS> {
    pub fn new(terms: usize) -> Self {
        let sums = terms.next_power_of_two() - 1;
        let widths = (1..=sums).map(|node| TERM_BITS + clog2(terms) - node.ilog2() as usize);
        let low_bits = widths.clone().map(|width| width - CHAIN_STAGES);
        let low_bits = low_bits.map(|bits| if bits <= MOST_LOW_BITS { bits } else { 0 });
        let mask = |bits: usize| constant((1_u32 << bits) - 1);
        with_defaults!(Self {
            terms: several(terms),
            heap: several(2 * sums + 1),
            sums: several(sums),
            masks: widths.map(mask).collect(),
            low_bits: low_bits.clone().map(constant).collect(),
            low_masks: low_bits.map(mask).collect();
            clock, sum, term, left, right, carries, high
        })
    }
}

impl<const TERM_BITS: usize, const BITS: usize> Logic for Adders<TERM_BITS, BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        for node in 0..self.sums.len() {
            self.heap[node].next = self.sums[node].q.val();
        }
        for leaf in 0..self.terms.len() {
            self.term.next = self.terms[leaf].val();
            self.heap[self.sums.len() + leaf].next = bit_cast::<BITS, TERM_BITS>(self.term.val());
        }
        for leaf in self.terms.len()..(self.sums.len() + 1) {
            self.heap[self.sums.len() + leaf].next = 0.into();
        }
        for node in 0..self.sums.len() {
            self.left.next = self.heap[2 * node + 1].val();
            self.right.next = self.heap[2 * node + 2].val();
            self.carries.next = 0.into();
            for _ripple in 0..MOST_LOW_BITS {
                self.carries.next = ((self.left.val() & self.right.val())
                    | ((self.left.val() | self.right.val()) & self.carries.val()))
                    << 1;
            }
            self.high.next = (self.left.val() >> self.low_bits[node].val())
                + (self.right.val() >> self.low_bits[node].val())
                + self.carries.val().get_bit(self.low_bits[node].val().index());
            self.sums[node].clock.next = self.clock.val();
            self.sums[node].d.next = ((self.high.val() << self.low_bits[node].val())
                & self.masks[node].val())
                | ((self.left.val() ^ self.right.val() ^ self.carries.val())
                    & self.low_masks[node].val());
        }
        self.sum.next = self.sums[0].q.val();
    }
}
