//! Chooses among a node's children and its next untried candidate.

use rust_hdl::prelude::*;

use super::children::Children;
use super::cursor::At;
use super::minimax::Minimax;
use crate::connect6::tree::memory::{Access, Address, Arrival, Node};
use crate::connect6::unit::task::WIDTH_BITS;
use crate::connect6::{TreeWeights, tables};
use crate::parts::{Delay, constant, rom};
use crate::search::puct::{Puct, Score};
use crate::search::words::{Mean, Surprisal};

/// The clocks from a child to its score.
const SCORING: usize = 3;

bundle! {
    /// The selector's answer. `done` is a pulse, and the rest come with it.
    pub(super) struct SelectionSource {
        pub done: Signal<Out, Bit>,
        /// The parent's mean, pulled towards its best child's.
        pub pulled: Signal<Out, Mean>,
        /// The untried candidate is best; or else this child is, which has the visit counted.
        pub claim: Signal<Out, Bit>,
        pub descend: Signal<Out, Bit>,
        pub child: Signal<Out, Node>,
        pub address: Signal<Out, Address>,
        /// Before all that, a pulse for each child.
        pub weighed: Signal<Out, Bit>,
    }

    pub(super) struct Selection;
}

/// Scores the children of the walker's node as they arrive, and keeps the best.
///
/// The node must have a child. It and `may_claim` hold from `start` to the selection, which comes four
/// clocks after the last child. The chosen child's own first child is read at once, which saves a
/// clock if `start` follows in the next.
#[derive(LogicBlock)]
pub(super) struct Selector {
    pub clock: Signal<In, Clock>,
    pub at: At,
    pub start: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,
    /// What a child is stamped with, as it is visited.
    pub era: Signal<In, Bit>,
    pub read: Signal<Out, Access>,
    pub arrival: Arrival,
    pub selection: SelectionSource,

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
    addresses: Delay<Address>,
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
    weighed: DFF<Bit>,
}

impl Selector {
    pub fn new(weights: &TreeWeights) -> Self {
        with_defaults!(Self {
            puct: Puct::new(weights.exploration),
            least_surprisal: rom(|rank| tables::least_surprisal(rank as u8).to_bits()),
            penalty: constant(weights.first_visit_penalty),
            nodes: Delay::new(SCORING),
            addresses: Delay::new(SCORING),
            contends: Delay::new(SCORING),
            ends: Delay::new(SCORING);
            clock, at, start, may_claim, era, read, arrival, selection, children, minimax, flip, untried_surprisal,
            parent_mean, untried_mean, claimable, leads, untried_leads, best_score, any_child, latest,
            latest_address, led, best, best_address, finished, claiming, descending, read_ahead, weighed
        })
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, untried_surprisal, best_score, any_child);
        clock!(self, clock, children, puct, parent_mean, untried_mean, claimable, nodes, addresses);
        clock!(self, clock, contends, ends, latest, latest_address, led, best, best_address);
        clock!(self, clock, finished, claiming, descending, read_ahead, weighed, minimax);
        At::link(&mut self.at, &mut self.children.at);
        Arrival::link(&mut self.arrival, &mut self.children.arrival);
        self.children.start.next = self.start.val();
        self.children.read_ahead.next = self.read_ahead.q.val();
        self.nodes.now.next = self.arrival.node.val();
        self.addresses.now.next = self.arrival.address.val();
        self.contends.now.next = self.children.is_child.val() && !self.arrival.node.val().decided;
        self.ends.now.next = self.children.is_last.val();
        self.weighed.d.next = self.children.is_child.val();
        self.selection.weighed.next = self.weighed.q.val();

        // The scores, as the side that is choosing sees them.
        self.flip.next = 0.into();
        if self.at.them.val() {
            self.flip.next = !self.flip.val();
        }
        self.parent_mean.d.next = self.at.node.val().mean ^ self.flip.val();
        self.untried_mean.d.next = 0.into();
        if self.parent_mean.q.val() > self.penalty.val() {
            self.untried_mean.d.next = self.parent_mean.q.val() - self.penalty.val();
        }
        self.least_surprisal.address.next = self.at.node.val().tried;
        if !self.children.busy.val() {
            self.untried_surprisal.d.next = self.least_surprisal.data.val();
        } else if self.arrival.valid.val()
            && self.arrival.node.val().surprisal > self.untried_surprisal.q.val()
        {
            self.untried_surprisal.d.next = self.arrival.node.val().surprisal;
        }
        self.puct.parent_visits.next = self.at.node.val().visits;
        self.puct.mean.next = self.arrival.node.val().mean ^ self.flip.val();
        self.puct.surprisal.next = self.arrival.node.val().surprisal;
        self.puct.visits.next = self.arrival.node.val().visits;
        self.puct.untried_mean.next = self.untried_mean.q.val();
        self.puct.untried_surprisal.next = self.untried_surprisal.q.val();
        self.minimax.restart.next = self.finished.q.val() || self.at.clear.val();
        self.minimax.parent.next = self.parent_mean.q.val();
        self.minimax.contends.next = self.contends.now.val();
        self.minimax.mean.next = self.puct.mean.val();
        self.selection.pulled.next = self.minimax.pulled.val() ^ self.flip.val();

        // The list runs from the newest to the oldest, and the older child wins a tie.
        self.leads.next =
            self.contends.late.val() && self.puct.score.val() >= self.best_score.q.val();
        if self.finished.q.val() || self.at.clear.val() {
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
        self.latest.d.next.mark = self.era.val();
        if !self.nodes.late.val().visits.all() {
            self.latest.d.next.visits = self.nodes.late.val().visits + 1;
        }
        self.latest_address.d.next = self.addresses.late.val();
        self.selection.child.next = self.best.q.val();
        self.selection.address.next = self.best_address.q.val();
        if self.led.q.val() {
            self.selection.child.next = self.latest.q.val();
            self.selection.address.next = self.latest_address.q.val();
        }
        self.best.d.next = self.selection.child.val();
        self.best_address.d.next = self.selection.address.val();

        self.read.next = self.children.read.val();
        self.read_ahead.d.next = self.descending.q.val();
        if self.descending.q.val() {
            self.read.next.valid = true;
            self.read.next.address = self.selection.child.val().child;
        }
        self.selection.done.next = self.finished.q.val();
        self.selection.claim.next = self.claiming.q.val();
        self.selection.descend.next = self.descending.q.val();
    }
}
