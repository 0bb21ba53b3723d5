use rust_hdl::prelude::*;

use super::constants::{BATCH, MEAN_FRACTION_BITS, UNTRIED_DISCOUNT};
use super::words::{COUNT_BITS, Candidate, Count, MEAN_BITS, Node};
use crate::parts::constant;

/// Two counts, added.
const SUM_BITS: usize = COUNT_BITS + 1;

/// Turns a batch into a value for its leaf, and candidates into that leaf's children.
///
/// A cell that agrees with the winner in `BATCH / 2 + x` playouts gains `x` wins for whoever takes
/// it. The side to move is credited with half of the best cell's gain, since the playouts do not
/// know whose turn it is. At `take`, `candidate` is the best; `value` is right two clocks later,
/// and from then on `child` is the `candidate` of the moment.
#[derive(LogicBlock)]
pub struct Estimate {
    pub clock: Signal<In, Clock>,
    pub take: Signal<In, Bit>,
    pub dark_wins: Signal<In, Count>,
    pub light_to_move: Signal<In, Bit>,
    pub candidate: Signal<In, Candidate>,
    /// For the side to move, below `BATCH`.
    pub value: Signal<Out, Count>,
    pub child: Signal<Out, Node>,

    wins: DFF<Bits<SUM_BITS>>,
    gain: DFF<Bits<SUM_BITS>>,
    /// The agreement at which a child's estimate would equal the value.
    par: DFF<Bits<SUM_BITS>>,
    valued: DFF<Bits<SUM_BITS>>,

    agreement: Signal<Local, Bits<SUM_BITS>>,
    sum: Signal<Local, Bits<SUM_BITS>>,
    leaf: Constant<Node>,
    batch: Constant<Bits<SUM_BITS>>,
    discount: Constant<Bits<SUM_BITS>>,
    fraction_bits: Constant<Bits<{ clog2(MEAN_BITS) }>>,
}

impl Estimate {
    pub fn new() -> Self {
        with_defaults!(Self {
            leaf: Constant::new(Node::default()),
            batch: constant(BATCH),
            discount: constant(UNTRIED_DISCOUNT),
            fraction_bits: constant(MEAN_FRACTION_BITS);
            clock, take, dark_wins, light_to_move, candidate, value, child, wins, gain, par, valued,
            agreement, sum
        })
    }
}

impl Logic for Estimate {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, wins, gain, par, valued);
        self.agreement.next = bit_cast::<SUM_BITS, COUNT_BITS>(self.candidate.val().merit);
        if self.take.val() {
            self.wins.d.next = bit_cast::<SUM_BITS, COUNT_BITS>(self.dark_wins.val());
            if self.light_to_move.val() {
                self.wins.d.next =
                    self.batch.val() - bit_cast::<SUM_BITS, COUNT_BITS>(self.dark_wins.val());
            }
            self.gain.d.next = 0.into();
            if self.agreement.val() > (self.batch.val() >> 1) {
                self.gain.d.next = self.agreement.val() - (self.batch.val() >> 1);
            }
            self.par.d.next = self.agreement.val() + self.discount.val();
        }

        self.sum.next = self.wins.q.val() + (self.gain.q.val() >> 1);
        self.valued.d.next = self.sum.val();
        if self.sum.val() >= self.batch.val() {
            self.valued.d.next = self.batch.val() - 1;
        }
        self.value.next = self.valued.q.val().get_bits::<COUNT_BITS>(0);

        self.child.next = self.leaf.val();
        self.child.next.present = self.candidate.val().present;
        self.child.next.row = self.candidate.val().row;
        self.child.next.column = self.candidate.val().column;
        self.sum.next = self.valued.q.val() + self.agreement.val();
        if self.sum.val() > self.par.q.val() {
            self.sum.next = self.sum.val() - self.par.q.val();
            self.child.next.mean =
                bit_cast::<MEAN_BITS, SUM_BITS>(self.sum.val()) << self.fraction_bits.val();
        }
    }
}
