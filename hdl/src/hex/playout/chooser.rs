use rust_hdl::prelude::*;

use super::constants::{CHILDREN, PENALTY_BITS, VISIT_BITS};
use super::logarithm::{LOG_BITS, Logarithm};
use super::words::{Address, MEAN_BITS, Node};
use crate::parts::{FAR_LATENCY, constant};

/// From a child's address to its score.
const DELAY: usize = FAR_LATENCY + 2;
const STEP_BITS: usize = clog2(CHILDREN + DELAY + 1);
const SCORE_BITS: usize = VISIT_BITS + MEAN_BITS;

/// Chooses among a node's children, reading one a clock from the tree's memory. Of equals, the first.
///
/// The search takes the greatest mean, less a penalty that grows with the logarithm of the visits;
/// the answer (`by_visits`, held) takes the most visited, then the greatest mean. `start` gives the
/// `first` child. `done` is a pulse [`CHILDREN`] + [`DELAY`] + 1 clocks later, and `best` and
/// `best_address` then hold until the next `start`.
#[derive(LogicBlock)]
pub struct Chooser {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub first: Signal<In, Address>,
    pub by_visits: Signal<In, Bit>,

    pub address: Signal<Out, Address>,
    pub node: Signal<In, Node>,

    pub done: Signal<Out, Bit>,
    pub best: Signal<Out, Node>,
    pub best_address: Signal<Out, Address>,

    reading: DFF<Address>,
    steps_left: DFF<Bits<STEP_BITS>>,
    logarithm: Logarithm,
    weighed: DFF<Node>,
    /// The penalty, counted down from its greatest so that no score is negative.
    allowance: DFF<Bits<LOG_BITS>>,
    scored: DFF<Node>,
    score: DFF<Bits<SCORE_BITS>>,
    leader: DFF<Node>,
    leader_address: DFF<Address>,
    leader_score: DFF<Bits<SCORE_BITS>>,
    finished: DFF<Bit>,

    mean: Signal<Local, Bits<SCORE_BITS>>,
    steps: Constant<Bits<STEP_BITS>>,
    children: Constant<Bits<STEP_BITS>>,
    delay: Constant<Address>,
    penalty_bits: Constant<Bits<{ clog2(SCORE_BITS) }>>,
}

impl Chooser {
    pub fn new() -> Self {
        with_defaults!(Self {
            steps: constant(CHILDREN + DELAY),
            children: constant(CHILDREN),
            delay: constant(DELAY),
            penalty_bits: constant(PENALTY_BITS);
            clock, start, first, by_visits, address, node, done, best, best_address, reading,
            steps_left, logarithm, weighed, allowance, scored, score, leader, leader_address,
            leader_score, finished, mean
        })
    }
}

impl Logic for Chooser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, reading, steps_left, weighed, allowance, scored, score);
        dff_setup!(self, clock, leader, leader_address, leader_score, finished);

        self.logarithm.visits.next = self.node.val().visits;
        self.allowance.d.next = !self.logarithm.quarters.val();
        self.weighed.d.next = self.node.val();

        self.mean.next = bit_cast::<SCORE_BITS, MEAN_BITS>(self.weighed.q.val().mean);
        self.score.d.next = self.mean.val()
            + (bit_cast::<SCORE_BITS, LOG_BITS>(self.allowance.q.val()) << self.penalty_bits.val());
        if self.by_visits.val() {
            self.score.d.next = (bit_cast::<SCORE_BITS, VISIT_BITS>(self.weighed.q.val().visits)
                << 15)
                | self.mean.val();
        }
        self.scored.d.next = self.weighed.q.val();

        if self.steps_left.q.val() != 0 {
            self.steps_left.d.next = self.steps_left.q.val() - 1;
            self.reading.d.next = self.reading.q.val() + 1;
            // The first child is always present, and leads until another beats it.
            if (self.steps_left.q.val() == self.children.val())
                || ((self.steps_left.q.val() < self.children.val())
                    && self.scored.q.val().present
                    && (self.score.q.val() > self.leader_score.q.val()))
            {
                self.leader.d.next = self.scored.q.val();
                self.leader_address.d.next = self.reading.q.val() - self.delay.val();
                self.leader_score.d.next = self.score.q.val();
            }
        }
        if self.start.val() {
            self.steps_left.d.next = self.steps.val();
            self.reading.d.next = self.first.val();
        }
        self.finished.d.next = self.steps_left.q.val() == 1;

        self.address.next = self.reading.q.val();
        self.done.next = self.finished.q.val();
        self.best.next = self.leader.q.val();
        self.best_address.next = self.leader_address.q.val();
    }
}
