//! The walker's side of the nodes' memory.

use rust_hdl::prelude::*;

use super::state::State;
use super::transpositions::Transpositions;
use crate::connect6::TreeWeights;
use crate::connect6::tree::address::Address;
use crate::connect6::tree::backup::Backup;
use crate::connect6::tree::memory::{Access, Mean, Node};
use crate::connect6::tree::selector::Selector;
use crate::connect6::tree::trails::Place;

/// Shares the memory among the [`Selector`], the [`Backup`], the search for [`Transpositions`], and the
/// states that read or write the lane's own `node`. Those states' `read` and `write` follow the inputs at
/// once. `select` starts the selector and `Ascend` the backup; each block's doc gives its timing.
#[derive(LogicBlock)]
pub(super) struct MemoryPort {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub state: Signal<In, State>,
    pub place: Signal<In, Place>,
    pub node: Signal<In, Node>,
    /// The lane leaves its node for a child, old or new.
    pub going_down: Signal<Out, Bit>,

    pub select: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,
    pub selected: Signal<Out, Bit>,
    /// With `selected`: the mean that `node` now has.
    pub pulled: Signal<Out, Mean>,
    pub claim: Signal<Out, Bit>,
    pub descend: Signal<Out, Bit>,
    pub child: Signal<Out, Node>,
    pub child_address: Signal<Out, Address>,

    pub repeated: Signal<Out, Bit>,
    pub fresh: Signal<Out, Bit>,

    pub result: Signal<In, Mean>,
    pub has_result: Signal<In, Bit>,
    pub backed_up: Signal<Out, Bit>,
    /// The node that the backup is writing, and whether it is one below the root.
    pub averaged: Signal<Out, Node>,
    pub lift: Signal<Out, Bit>,

    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Access>,
    pub written: Signal<Out, Node>,
    pub arrived: Signal<In, Access>,
    pub arrival: Signal<In, Node>,

    selector: Selector,
    transpositions: Transpositions,
    backup: Backup,
}

impl MemoryPort {
    pub fn new(weights: &TreeWeights) -> Self {
        with_defaults!(Self {
            selector: Selector::new(weights);
            clock, clear, state, place, node, going_down, select, may_claim, selected, pulled, claim,
            descend, child, child_address, result, has_result, backed_up, averaged, lift, read,
            write, written, arrived, arrival, backup, repeated, fresh, transpositions
        })
    }
}

impl Logic for MemoryPort {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, selector, transpositions, backup);
        self.going_down.next = self.selector.descend.val() || self.state.val() == State::Grow;
        self.selector.clear.next = self.clear.val();
        self.selector.start.next = self.select.val();
        self.selector.parent.next = self.node.val();
        self.selector.at_root.next = self.place.val().depth == 0;
        self.selector.them.next = (self.place.val().depth & 2) == 2;
        self.selector.may_claim.next = self.may_claim.val();
        self.selector.arrived.next = self.arrived.val();
        self.selector.node.next = self.arrival.val();

        self.transpositions.state.next = self.state.val();
        self.transpositions.sibling.next = self.node.val().sibling;
        self.transpositions.point.next = self.place.val().point;
        self.transpositions.arrived.next = self.arrived.val().valid;
        self.transpositions.arrival.next = self.arrival.val();

        self.backup.clear.next = self.clear.val();
        self.backup.start.next = self.state.val() == State::Ascend;
        self.backup.result.next = self.result.val();
        self.backup.has_result.next = self.has_result.val();
        self.backup.arrived.next = self.arrived.val();
        self.backup.node.next = self.arrival.val();

        self.read.next = self.selector.read.val();
        if self.state.val() == State::Fetch
            || self.state.val() == State::Store
            || self.state.val() == State::Ascend
        {
            self.read.next.valid = true;
            self.read.next.address = self.place.val().address;
        } else if self.state.val() == State::Compare {
            self.read.next = self.transpositions.read.val();
        }
        self.write.next.valid = self.going_down.val()
            || self.state.val() == State::Issue
            || self.state.val() == State::Climb
            || self.state.val() == State::BackUp
            || self.clear.val();
        self.write.next.address = self.place.val().address;
        self.written.next = self.node.val();
        if self.selector.descend.val() {
            self.written.next.mean = self.selector.pulled.val();
        }
        if self.backup.write.val().valid {
            self.write.next = self.backup.write.val();
            self.written.next = self.backup.written.val();
        }

        self.selected.next = self.selector.done.val();
        self.pulled.next = self.selector.pulled.val();
        self.claim.next = self.selector.claim.val();
        self.descend.next = self.selector.descend.val();
        self.child.next = self.selector.child.val();
        self.child_address.next = self.selector.child_address.val();
        self.repeated.next = self.transpositions.repeated.val();
        self.fresh.next = self.transpositions.fresh.val();
        self.backed_up.next = self.backup.done.val();
        self.averaged.next = self.backup.written.val();
        self.lift.next = self.backup.write.val().valid && !self.backup.done.val();
    }
}
