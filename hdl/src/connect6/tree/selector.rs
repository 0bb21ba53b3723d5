//! Chooses among a node's children and its next untried candidate.

use rust_hdl::prelude::*;

use super::address::Address;
use super::children::Children;
use super::memory::{Access, Mean, Node};
use super::minimax::Minimax;
use crate::connect6::unit::task::{Surprisal, WIDTH_BITS};
use crate::connect6::{TreeWeights, tables};
use crate::parts::{Delay, constant, rom};
use crate::search::puct::{Puct, Score};

/// The clocks from a child to its score.
const SCORING: usize = 3;

/// Scores the children as they arrive, and keeps the best.
///
/// `parent`, which must have a child, and the three inputs after it hold from `start` to `done`, a
/// pulse four clocks after the last child. With it come the parent's `pulled` mean, and `claim` if the
/// untried candidate is best, or `descend` if a child is. That `child` has this visit counted, and its
/// own first child is read at once, which saves a clock if `start` follows in the next.
#[derive(LogicBlock)]
pub(super) struct Selector {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub parent: Signal<In, Node>,
    pub at_root: Signal<In, Bit>,
    /// The root's opponent is choosing.
    pub them: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,
    pub read: Signal<Out, Access>,
    pub arrived: Signal<In, Access>,
    pub node: Signal<In, Node>,

    pub done: Signal<Out, Bit>,
    pub pulled: Signal<Out, Mean>,
    pub claim: Signal<Out, Bit>,
    pub descend: Signal<Out, Bit>,
    pub child: Signal<Out, Node>,
    pub child_address: Signal<Out, Address>,

    children: Children,
    puct: Puct,
    minimax: Minimax,
    least_surprisal: ROM<Surprisal, WIDTH_BITS>,
    penalty: Constant<Mean>,
    flip: Signal<Local, Mean>,
    /// The untried candidate is no likelier than any child, and looks a little worse than its parent.
    untried_surprisal: DFF<Surprisal>,
    parent_mean: DFF<Mean>,
    untried_mean: DFF<Mean>,
    claimable: DFF<Bit>,
    /// Each child waits in these for its score.
    nodes: Delay<Node>,
    arrivals: Delay<Access>,
    contends: Delay<Bit>,
    ends: Delay<Bit>,
    leads: Signal<Local, Bit>,
    untried_leads: Signal<Local, Bit>,
    best_score: DFF<Score>,
    any_child: DFF<Bit>,
    /// The child that was scored in the last clock, whether it took the lead, and the leader before it.
    latest: DFF<Node>,
    latest_address: DFF<Address>,
    led: DFF<Bit>,
    best: DFF<Node>,
    best_address: DFF<Address>,
    finished: DFF<Bit>,
    claiming: DFF<Bit>,
    descending: DFF<Bit>,
    read_ahead: DFF<Bit>,
}

impl Selector {
    pub fn new(weights: &TreeWeights) -> Self {
        with_defaults!(Self {
            puct: Puct::new(weights.exploration),
            least_surprisal: rom(|rank| tables::least_surprisal(rank as u8).to_bits()),
            penalty: constant(weights.first_visit_penalty),
            nodes: Delay::new(SCORING),
            arrivals: Delay::new(SCORING),
            contends: Delay::new(SCORING),
            ends: Delay::new(SCORING);
            clock, clear, start, parent, at_root, them, may_claim, read, arrived, node, done, claim, descend, child,
            child_address, children, flip, untried_surprisal, parent_mean, untried_mean, claimable, leads,
            untried_leads, best_score, any_child, latest, latest_address, led, best, best_address, finished, claiming,
            descending, read_ahead, minimax, pulled
        })
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, untried_surprisal, best_score, any_child);
        clock!(self, clock, children, puct, parent_mean, untried_mean, claimable, nodes, arrivals);
        clock!(self, clock, contends, ends, latest, latest_address, led, best, best_address);
        clock!(self, clock, finished, claiming, descending, read_ahead, minimax);
        self.children.clear.next = self.clear.val();
        self.children.start.next = self.start.val();
        self.children.first.next = self.parent.val().child;
        self.children.of_root.next = self.at_root.val();
        self.children.read_ahead.next = self.read_ahead.q.val();
        self.children.arrived.next = self.arrived.val().valid;
        self.children.node.next = self.node.val();
        self.nodes.now.next = self.node.val();
        self.arrivals.now.next = self.arrived.val();
        self.contends.now.next = self.children.is_child.val() && !self.node.val().decided;
        self.ends.now.next = self.children.is_last.val();

        // The scores, as the side that is choosing sees them.
        self.flip.next = 0.into();
        if self.them.val() {
            self.flip.next = !self.flip.val();
        }
        self.parent_mean.d.next = self.parent.val().mean ^ self.flip.val();
        self.untried_mean.d.next = 0.into();
        if self.parent_mean.q.val() > self.penalty.val() {
            self.untried_mean.d.next = self.parent_mean.q.val() - self.penalty.val();
        }
        self.least_surprisal.address.next = self.parent.val().tried;
        if !self.children.busy.val() {
            self.untried_surprisal.d.next = self.least_surprisal.data.val();
        } else if self.arrived.val().valid
            && self.node.val().surprisal > self.untried_surprisal.q.val()
        {
            self.untried_surprisal.d.next = self.node.val().surprisal;
        }
        self.puct.parent_visits.next = self.parent.val().visits;
        self.puct.mean.next = self.node.val().mean ^ self.flip.val();
        self.puct.surprisal.next = self.node.val().surprisal;
        self.puct.visits.next = self.node.val().visits;
        self.puct.untried_mean.next = self.untried_mean.q.val();
        self.puct.untried_surprisal.next = self.untried_surprisal.q.val();
        self.minimax.restart.next = self.finished.q.val() || self.clear.val();
        self.minimax.parent.next = self.parent_mean.q.val();
        self.minimax.contends.next = self.contends.now.val();
        self.minimax.mean.next = self.puct.mean.val();
        self.pulled.next = self.minimax.pulled.val() ^ self.flip.val();

        // The list runs from the newest to the oldest, and the older child wins a tie.
        self.leads.next =
            self.contends.late.val() && self.puct.score.val() >= self.best_score.q.val();
        if self.finished.q.val() || self.clear.val() {
            self.best_score.d.next = 0.into();
            self.any_child.d.next = false;
        } else if self.leads.val() {
            self.best_score.d.next = self.puct.score.val();
            self.any_child.d.next = true;
        }
        self.claimable.d.next = self.may_claim.val();
        self.untried_leads.next = self.claimable.q.val()
            && self.puct.untried_score.val() > self.best_score.q.val()
            && (!self.contends.late.val() || self.puct.untried_score.val() > self.puct.score.val());
        self.finished.d.next = self.ends.late.val();
        self.claiming.d.next = self.ends.late.val() && self.untried_leads.val();
        self.descending.d.next = self.ends.late.val()
            && !self.untried_leads.val()
            && (self.any_child.q.val() || self.contends.late.val());

        // The leader is copied a clock after the comparison, which could not drive so many bits in time.
        self.led.d.next = self.leads.val();
        self.latest.d.next = self.nodes.late.val();
        if self.nodes.late.val().visits != 0xffff {
            self.latest.d.next.visits = self.nodes.late.val().visits + 1;
        }
        self.latest_address.d.next = self.arrivals.late.val().address;
        self.child.next = self.best.q.val();
        self.child_address.next = self.best_address.q.val();
        if self.led.q.val() {
            self.child.next = self.latest.q.val();
            self.child_address.next = self.latest_address.q.val();
        }
        self.best.d.next = self.child.val();
        self.best_address.d.next = self.child_address.val();

        self.read.next = self.children.read.val();
        self.read_ahead.d.next = self.descending.q.val();
        if self.descending.q.val() {
            self.read.next.valid = true;
            self.read.next.address = self.child.val().child;
        }
        self.done.next = self.finished.q.val();
        self.claim.next = self.claiming.q.val();
        self.descend.next = self.descending.q.val();
    }
}
