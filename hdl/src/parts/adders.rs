use rust_hdl::prelude::*;

use super::{constant, several};

/// The stages of one slice's carry chain.
const CHAIN_STAGES: usize = 4;
/// A LUT can add so many bits of two numbers.
const MOST_LOW_BITS: usize = 3;
const PLACE_BITS: usize = clog2(u32::BITS as usize);

/// One level of a tree of adders: each of `sums` is that of two `terms`, a clock later.
///
/// Only half of a chip's slices can have a carry chain, and a large tree runs out of those before
/// it runs out of LUTs. So a narrow sum adds its lowest bits in LUTs, and takes one slice's chain.
#[derive(LogicBlock)]
pub struct Adders<const BITS: usize, const SUM_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub terms: Vec<Signal<In, Bits<BITS>>>,
    pub sums: Vec<Signal<Out, Bits<SUM_BITS>>>,

    held: Vec<DFF<Bits<SUM_BITS>>>,
    term: Signal<Local, Bits<BITS>>,
    left: Signal<Local, Bits<SUM_BITS>>,
    right: Signal<Local, Bits<SUM_BITS>>,
    carries: Signal<Local, Bits<SUM_BITS>>,
    high: Signal<Local, Bits<SUM_BITS>>,
    low_bits: Constant<Bits<PLACE_BITS>>,
    low_mask: Constant<Bits<SUM_BITS>>,
}

impl<const BITS: usize, const SUM_BITS: usize> Adders<BITS, SUM_BITS> {
    pub fn new(sums: usize) -> Self {
        let low_bits = Some(SUM_BITS - CHAIN_STAGES).filter(|&bits| bits <= MOST_LOW_BITS);
        let low_bits = low_bits.unwrap_or(0);
        with_defaults!(Self {
            terms: several(2 * sums),
            sums: several(sums),
            held: several(sums),
            low_bits: constant(low_bits),
            low_mask: constant((1_u32 << low_bits) - 1);
            clock, term, left, right, carries, high
        })
    }
}

impl<const BITS: usize, const SUM_BITS: usize> Logic for Adders<BITS, SUM_BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        for pair in 0..self.held.len() {
            self.term.next = self.terms[2 * pair].val();
            self.left.next = bit_cast::<SUM_BITS, BITS>(self.term.val());
            self.term.next = self.terms[2 * pair + 1].val();
            self.right.next = bit_cast::<SUM_BITS, BITS>(self.term.val());
            self.carries.next = 0.into();
            for _ripple in 0..MOST_LOW_BITS {
                self.carries.next = ((self.left.val() & self.right.val())
                    | ((self.left.val() | self.right.val()) & self.carries.val()))
                    << 1;
            }
            self.high.next = (self.left.val() >> self.low_bits.val())
                + (self.right.val() >> self.low_bits.val())
                + self.carries.val().get_bit(self.low_bits.val().index());
            self.held[pair].clock.next = self.clock.val();
            self.held[pair].d.next = (self.high.val() << self.low_bits.val())
                | ((self.left.val() ^ self.right.val() ^ self.carries.val()) & self.low_mask.val());
            self.sums[pair].next = self.held[pair].q.val();
        }
    }
}
