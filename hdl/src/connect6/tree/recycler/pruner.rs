//! Cuts a node off from its children.

use rust_hdl::prelude::*;

use super::State;
use crate::connect6::tree::memory::{Address, Arrival, Node, Update};

/// Holds the node under the sweep's `hand`, and changes it and its children as each state wants.
///
/// A changed node is written in the clock after `Released` or `Cut`. If it is left with neither
/// parent nor children, `frees` is high in that state, and the node at the address of `write` is
/// linked to `free_list`.
#[derive(LogicBlock, Default)]
pub(super) struct Pruner {
    pub clock: Signal<In, Clock>,
    pub state: Signal<In, State>,
    pub hand: Signal<In, Address>,
    pub free_list: Signal<In, Address>,
    pub arrival: Arrival,

    /// The node at `hand`. Its `child` is the next to be cut off.
    pub parent: Signal<Out, Node>,
    pub frees: Signal<Out, Bit>,
    pub write: Signal<Out, Update>,

    under_hand: DFF<Node>,
    changed: DFF<Node>,
    changed_address: DFF<Address>,
    writing: DFF<Bit>,
}

impl Logic for Pruner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, under_hand, changed, changed_address, writing);
        match self.state.val() {
            State::Looking => self.under_hand.d.next = self.arrival.node.val(),
            State::Release => {
                self.changed_address.d.next = self.under_hand.q.val().child;
                if self.under_hand.q.val().child == 0 {
                    self.changed.d.next = self.under_hand.q.val();
                    self.changed.d.next.tried = 0.into();
                    self.changed.d.next.open = 0.into();
                    self.changed_address.d.next = self.hand.val();
                }
            }
            State::Releasing => {
                self.changed.d.next = self.arrival.node.val();
                self.changed.d.next.visits = 0.into();
                if self.arrival.valid.val() {
                    self.under_hand.d.next.child = self.arrival.node.val().sibling;
                }
            }
            _ => {}
        }

        // A node that still has children waits for the hand, so that no stack is needed.
        self.writing.d.next = false;
        self.frees.next = false;
        if self.state.val() == State::Released || self.state.val() == State::Cut {
            self.writing.d.next = true;
            if self.changed.q.val().visits == 0 && self.changed.q.val().child == 0 {
                self.changed.d.next.sibling = self.free_list.val();
                self.frees.next = true;
            }
        }

        self.parent.next = self.under_hand.q.val();
        self.write.next.valid = self.writing.q.val();
        self.write.next.address = self.changed_address.q.val();
        self.write.next.node = self.changed.q.val();
    }
}
