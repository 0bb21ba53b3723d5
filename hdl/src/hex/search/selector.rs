use rust_hdl::prelude::*;

use super::edges::EDGE_LATENCY;
use super::limits::CANDIDATES;
use super::words::{ADDRESS_BITS, Address, Edge, Node};
use crate::hex::TreeWeights;
use crate::parts::{FAR_LATENCY, constant};
use crate::search::puct::{Puct, Score};
use crate::search::tables::MEAN_EVEN;
use crate::search::words::{Mean, VISIT_BITS};

/// The clocks that each stone takes: it is read, held in a register, scored, and compared.
const BEAT: usize = 9;
const _: () = assert!(FAR_LATENCY + 1 + 3 < BEAT && EDGE_LATENCY + 2 < BEAT);

constants!(BEAT, CANDIDATES, MEAN_EVEN);

/// Chooses by PUCT among a node's children and its next candidate. Of equals, the oldest child.
///
/// `start` is a pulse, from which `parent` must be steady. It reads the candidate as `untried`, and
/// each `child` at `address`. `done` is a pulse. Then `best` is the child, or 0; and `has_choice` is
/// false if there was nothing to choose. With `fair`, a child is the better the more even it is.
#[derive(LogicBlock)]
pub struct Selector {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub fair: Signal<In, Bit>,
    pub parent: Signal<In, Node>,
    pub untried: Signal<In, Edge>,
    pub address: Signal<Out, Address>,
    pub child: Signal<In, Node>,
    pub done: Signal<Out, Bit>,
    pub best: Signal<Out, Address>,
    pub has_choice: Signal<Out, Bit>,

    /// A bit for each clock of a beat.
    beat: DFF<Bits<BEAT>>,
    /// The child that is being scored, or 0 for the candidate.
    scored: DFF<Address>,
    held: DFF<Node>,
    for_mover: DFF<Mean>,
    expected: DFF<Mean>,
    puct: Puct,
    best_score: DFF<Score>,
    best_child: DFF<Address>,
    following: Signal<Local, Address>,
    finished: DFF<Bit>,
    penalty: Constant<Mean>,
    constants: Constants,
}

impl Selector {
    pub fn new(weights: TreeWeights) -> Self {
        with_defaults!(Self {
            puct: Puct::new(weights.exploration),
            penalty: constant(weights.first_visit_penalty);
            clock, start, cancel, fair, parent, untried, address, child, done, best, has_choice,
            beat, scored, held, for_mover, expected, best_score, best_child, following, finished,
            constants
        })
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, puct);
        dff_setup!(
            self, clock, beat, scored, held, for_mover, expected, best_score, best_child, finished
        );
        self.held.d.next = self.child.val();
        if self.fair.val() && self.child.val().mean >= MEAN_EVEN.val() {
            self.held.d.next.mean = !self.child.val().mean + 1;
        }
        self.for_mover.d.next = !self.parent.val().mean + 1;
        self.expected.d.next = 0.into();
        if self.for_mover.q.val() > self.penalty.val() {
            self.expected.d.next = self.for_mover.q.val() - self.penalty.val();
        }
        self.puct.parent_visits.next =
            bit_cast::<VISIT_BITS, ADDRESS_BITS>(self.parent.val().visits);
        self.puct.untried_mean.next = self.expected.q.val();
        self.puct.untried_surprisal.next = self.untried.val().surprisal;
        self.puct.mean.next = self.held.q.val().mean;
        self.puct.surprisal.next = self.held.q.val().surprisal;
        self.puct.visits.next = bit_cast::<VISIT_BITS, ADDRESS_BITS>(self.held.q.val().visits);

        self.beat.d.next = self.beat.q.val() << 1;
        self.finished.d.next = false;
        self.following.next = self.held.q.val().older_sibling;
        if self.scored.q.val() == 0 {
            self.following.next = self.parent.val().newest_child;
        }
        if self.beat.q.val().get_bit(BEAT - 1) {
            if self.scored.q.val() == 0 {
                if self.untried.val().present && self.parent.val().tried != CANDIDATES.val() {
                    self.best_score.d.next = self.puct.untried_score.val();
                }
            } else if self.puct.score.val() >= self.best_score.q.val() {
                self.best_score.d.next = self.puct.score.val();
                self.best_child.d.next = self.scored.q.val();
            }
            self.scored.d.next = self.following.val();
            self.finished.d.next = self.following.val() == 0;
            self.beat.d.next = bits::<BEAT>(0).replace_bit(0, self.following.val() != 0);
        }
        if self.start.val() {
            self.beat.d.next = 2.into();
            self.scored.d.next = 0.into();
            self.best_score.d.next = 0.into();
            self.best_child.d.next = 0.into();
        }
        if self.cancel.val() {
            self.beat.d.next = 0.into();
        }
        self.address.next = self.scored.q.val();
        self.done.next = self.finished.q.val();
        self.best.next = self.best_child.q.val();
        self.has_choice.next = self.best_score.q.val().any();
    }
}
