//! Chooses among a node's children and its next untried candidate.

use rust_hdl::prelude::*;

use super::appeal::Appeal;
use super::memory::{Access, Address, Doubt, Mean, Node};
use crate::connect6::{TreeWeights, tables};
use crate::parts::{constant, rom};

/// Walks a list of children, two clocks each, and weighs them as they come.
///
/// `parent`, which must have a child, `them` and `may_claim` hold from `start` to `done`, a pulse.
/// Then `claim` says that the untried candidate is best; otherwise, if `found`, a child is.
#[derive(LogicBlock)]
pub(super) struct Selector {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub parent: Signal<In, Node>,
    /// The root's opponent is choosing.
    pub them: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,
    pub read: Signal<Out, Access>,
    pub arrived: Signal<In, Bit>,
    pub node: Signal<In, Node>,

    pub done: Signal<Out, Bit>,
    pub claim: Signal<Out, Bit>,
    pub found: Signal<Out, Bit>,
    pub child: Signal<Out, Node>,
    pub child_address: Signal<Out, Address>,

    appeal: Appeal,
    doubt_of_rank: ROM<Doubt, 5>,
    penalty: Constant<Mean>,
    walking: DFF<Bit>,
    is_child: Signal<Local, Bit>,
    flip: Signal<Local, Mean>,
    /// The untried candidate is no likelier than any child, and looks a little worse than its parent.
    fresh_doubt: DFF<Doubt>,
    parent_mean: DFF<Mean>,
    fresh_mean: DFF<Mean>,
    /// Bit `n` is set `n + 1` clocks after a child, and after the last child.
    children: DFF<Bits<5>>,
    ends: DFF<Bits<7>>,
    /// A child passes through these while its appeal is worked out.
    reading: DFF<Address>,
    nodes: [DFF<Node>; 4],
    addresses: [DFF<Address>; 4],
    best: DFF<Bits<15>>,
    any_child: DFF<Bit>,
    improved: DFF<Bit>,
    fresh_wins: DFF<Bit>,
}

impl Selector {
    pub fn new(weights: &TreeWeights) -> Self {
        with_defaults!(Self {
            appeal: Appeal::new(weights.exploration),
            doubt_of_rank: rom(|rank| tables::doubt_of_rank(rank as u8).to_bits()),
            penalty: constant(weights.first_visit_penalty);
            clock, clear, start, parent, them, may_claim, read, arrived, node, done, claim, found, child, child_address,
            walking, is_child, flip, fresh_doubt, parent_mean, fresh_mean, children, ends, reading, nodes, addresses, best,
            any_child, improved, fresh_wins
        })
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, walking, fresh_doubt, parent_mean, fresh_mean, children, ends);
        dff_setup!(self, clock, reading, best, any_child, improved, fresh_wins);
        clock!(self, clock, appeal);
        for stage in 0..4 {
            self.nodes[stage].clock.next = self.clock.val();
            self.nodes[stage].d.next = self.nodes[stage].q.val();
            self.addresses[stage].clock.next = self.clock.val();
            self.addresses[stage].d.next = self.addresses[stage].q.val();
        }
        self.is_child.next = self.walking.q.val() && self.arrived.val();
        self.children.d.next = (self.children.q.val() << 1).replace_bit(0, self.is_child.val());
        self.ends.d.next = self.ends.q.val() << 1;
        self.flip.next = 0.into();
        if self.them.val() {
            self.flip.next = 0x1fff.into();
        }
        self.parent_mean.d.next = self.parent.val().mean ^ self.flip.val();
        self.fresh_mean.d.next = 0.into();
        if self.parent_mean.q.val() > self.penalty.val() {
            self.fresh_mean.d.next = self.parent_mean.q.val() - self.penalty.val();
        }
        self.doubt_of_rank.address.next = self.parent.val().tried;

        self.read.next.valid =
            self.start.val() || (self.is_child.val() && self.node.val().sibling != 0);
        self.read.next.address = self.parent.val().child;
        if self.walking.q.val() {
            self.read.next.address = self.node.val().sibling;
        } else {
            self.walking.d.next = self.start.val();
            self.reading.d.next = self.parent.val().child;
            self.fresh_doubt.d.next = self.doubt_of_rank.data.val();
        }
        if self.is_child.val() {
            self.nodes[0].d.next = self.node.val();
            self.addresses[0].d.next = self.reading.q.val();
            self.reading.d.next = self.node.val().sibling;
            if self.node.val().doubt > self.fresh_doubt.q.val() {
                self.fresh_doubt.d.next = self.node.val().doubt;
            }
            if self.node.val().sibling == 0 {
                self.walking.d.next = false;
                self.ends.d.next = 1.into();
            }
        }

        // The untried candidate follows the last child into the pipeline.
        self.appeal.parent_visits.next = self.parent.val().visits;
        self.appeal.mean.next = self.node.val().mean ^ self.flip.val();
        self.appeal.doubt.next = self.node.val().doubt;
        self.appeal.visits.next = self.node.val().visits;
        if self.ends.q.val().get_bit(0) {
            self.appeal.mean.next = self.fresh_mean.q.val();
            self.appeal.doubt.next = self.fresh_doubt.q.val();
            self.appeal.visits.next = 0.into();
        }
        for stage in 1..3 {
            if self.children.q.val().get_bit(2 * stage - 1) {
                self.nodes[stage].d.next = self.nodes[stage - 1].q.val();
                self.addresses[stage].d.next = self.addresses[stage - 1].q.val();
            }
        }

        // The list runs from the newest to the oldest, and the older child wins a tie. The winner
        // is copied a clock after the comparison, which could not drive so many enables in time.
        self.improved.d.next = false;
        if self.children.q.val().get_bit(4)
            && !self.nodes[2].q.val().decided
            && self.appeal.appeal.val() >= self.best.q.val()
        {
            self.best.d.next = self.appeal.appeal.val();
            self.any_child.d.next = true;
            self.improved.d.next = true;
        }
        if self.improved.q.val() {
            self.nodes[3].d.next = self.nodes[2].q.val();
            self.addresses[3].d.next = self.addresses[2].q.val();
        }
        if self.start.val() {
            self.best.d.next = 0.into();
            self.any_child.d.next = false;
        }
        if self.clear.val() {
            self.walking.d.next = false;
        }
        self.fresh_wins.d.next = self.may_claim.val()
            && (!self.any_child.q.val() || self.appeal.appeal.val() > self.best.q.val());

        self.done.next = self.ends.q.val().get_bit(6);
        self.claim.next = self.fresh_wins.q.val();
        self.found.next = self.any_child.q.val();
        self.child.next = self.nodes[3].q.val();
        self.child_address.next = self.addresses[3].q.val();
    }
}
