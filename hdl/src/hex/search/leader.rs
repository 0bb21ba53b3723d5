use rust_hdl::prelude::*;

use super::limits::{CONVINCING_MEAN, CONVINCING_VISITS};
use super::words::{Count, Edge, Node, Verdict};
use crate::search::tables::MEAN_EVEN;
use crate::search::words::Mean;

constants!(CONVINCING_MEAN, CONVINCING_VISITS, MEAN_EVEN);

/// The root's most visited stone; of equals, the one that got there first.
///
/// It starts as the root's `first_candidate`, with the root's own mean. The outputs follow a
/// `child_stored` by two clocks, and `advanced` is a pulse for each rise in the leader's visits.
#[derive(LogicBlock, Default)]
pub struct Leader {
    pub clock: Signal<In, Clock>,
    pub fair: Signal<In, Bit>,
    pub first_given: Signal<In, Bit>,
    pub first_candidate: Signal<In, Edge>,
    pub of_root: Signal<In, Verdict>,
    pub child_stored: Signal<In, Bit>,
    pub child: Signal<In, Node>,

    /// Its mean is for the side to move. A `fair` opening is worth what the other side leaves of it.
    pub stone: Signal<Out, Node>,
    pub advanced: Signal<Out, Bit>,
    pub convincing: Signal<Out, Bit>,

    leading: DFF<Node>,
    /// Visits come one at a time, so a child takes the lead with exactly so many.
    to_lead: DFF<Count>,
    worth: DFF<Mean>,
    rose: DFF<Bit>,
    is_convincing: DFF<Bit>,
    constants: Constants,
}

impl Logic for Leader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, leading, to_lead, worth, rose, is_convincing);
        self.to_lead.d.next = self.leading.q.val().visits + 1;
        self.rose.d.next = false;
        if self.first_given.val() {
            self.leading.d.next.row = self.first_candidate.val().row;
            self.leading.d.next.column = self.first_candidate.val().column;
            self.leading.d.next.visits = 0.into();
        }
        if self.of_root.val().done {
            self.leading.d.next.mean = self.of_root.val().mean;
        }
        if self.child_stored.val() && self.child.val().visits == self.to_lead.q.val() {
            self.leading.d.next = self.child.val();
            self.rose.d.next = true;
        }
        self.worth.d.next = self.leading.q.val().mean;
        if self.fair.val() && self.leading.q.val().mean >= MEAN_EVEN.val() {
            self.worth.d.next = !self.leading.q.val().mean + 1;
        }
        self.is_convincing.d.next = self.worth.q.val() >= CONVINCING_MEAN.val()
            && self.leading.q.val().visits >= CONVINCING_VISITS.val();

        self.stone.next = self.leading.q.val();
        self.stone.next.mean = self.worth.q.val();
        self.advanced.next = self.rose.q.val();
        self.convincing.next = self.is_convincing.q.val();
    }
}
