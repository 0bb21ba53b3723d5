//! Finds the turns that the tree has in the other order.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::state::State;
use crate::connect6::tree::memory::{Access, Address, Arrival};

/// A turn's second stone is a transposition if an older sibling of the first has that stone too.
///
/// `Take` starts at the node's sibling, and `Compare` follows the list from there, four clocks a node. It ends
/// with a pulse on `repeated` if one of them is at the stone on trial, and otherwise on `fresh`.
#[derive(LogicBlock, Default)]
pub(super) struct Transpositions {
    pub clock: Signal<In, Clock>,
    pub at: At,
    pub read: Signal<Out, Access>,
    pub arrival: Arrival,
    pub repeated: Signal<Out, Bit>,
    pub fresh: Signal<Out, Bit>,

    /// `link` and `same` are of a node that came in the last clock.
    ready: DFF<Bit>,
    link: DFF<Address>,
    same: DFF<Bit>,
    stepping: Signal<Local, Bit>,
}

impl Logic for Transpositions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ready, link, same);
        self.ready.d.next = self.arrival.valid.val();
        self.link.d.next = self.arrival.node.val().sibling;
        self.same.d.next = self.arrival.node.val().point == self.at.place.val().point;
        if self.at.state.val() == State::Take {
            self.ready.d.next = true;
            self.link.d.next = self.at.node.val().sibling;
            self.same.d.next = false;
        }

        self.stepping.next = self.at.state.val() == State::Compare && self.ready.q.val();
        self.repeated.next = self.stepping.val() && self.same.q.val();
        self.fresh.next = self.stepping.val() && !self.same.q.val() && self.link.q.val() == 0;
        self.read.next.valid = self.stepping.val() && !self.same.q.val() && self.link.q.val() != 0;
        self.read.next.address = self.link.q.val();
    }
}
