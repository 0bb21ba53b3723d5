//! Reads a node's children from the memory.

use rust_hdl::prelude::*;

use super::cursor::At;
use crate::connect6::tree::memory::{ADDRESS_BITS, Access, Arrival, ROOT_CHILD_BITS};

/// Follows the list of the walker's node, three clocks a child. The root's children lie side by
/// side, from the newest down to address 1, so those are read one a clock.
///
/// `start` is a pulse. `read_ahead` comes with it if the first child was read in
/// the clock before. `is_child` marks each child's arrival, and `is_last` the oldest's, which ends
/// `busy`.
#[derive(LogicBlock, Default)]
pub(super) struct Children {
    pub clock: Signal<In, Clock>,
    pub at: At,
    pub start: Signal<In, Bit>,
    pub read_ahead: Signal<In, Bit>,
    pub read: Signal<Out, Access>,
    pub arrival: Arrival,
    pub busy: Signal<Out, Bit>,
    pub is_child: Signal<Out, Bit>,
    pub is_last: Signal<Out, Bit>,

    listing: DFF<Bit>,
    counting: DFF<Bit>,
    /// The root's child to read next, or zero.
    counter: DFF<Bits<ROOT_CHILD_BITS>>,
}

impl Logic for Children {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, listing, counting, counter);
        self.busy.next = self.listing.q.val();
        self.is_child.next = self.listing.q.val() && self.arrival.valid.val();
        self.is_last.next = self.is_child.val() && self.arrival.node.val().sibling == 0;

        self.read.next.valid = self.arrival.valid.val() && self.arrival.node.val().sibling != 0;
        self.read.next.address = self.arrival.node.val().sibling;
        if !self.listing.q.val() {
            self.read.next.valid = self.start.val() && !self.read_ahead.val();
            self.read.next.address = self.at.node.val().child;
            self.listing.d.next = self.start.val();
            self.counting.d.next = self.at.place.val().depth == 0;
            self.counter.d.next =
                bit_cast::<ROOT_CHILD_BITS, ADDRESS_BITS>(self.at.node.val().child) - 1;
        } else if self.counting.q.val() {
            self.read.next.valid = self.counter.q.val() != 0;
            self.read.next.address =
                bit_cast::<ADDRESS_BITS, ROOT_CHILD_BITS>(self.counter.q.val());
            if self.counter.q.val() != 0 {
                self.counter.d.next = self.counter.q.val() - 1;
            }
        }
        if self.is_last.val() || self.at.clear.val() {
            self.listing.d.next = false;
        }
    }
}
