//! Finds the turns that the tree has in the other order.

use rust_hdl::prelude::*;

use super::state::State;
use crate::connect6::cell::Cell;
use crate::connect6::tree::address::Address;
use crate::connect6::tree::memory::{Access, Node};

/// A turn's second stone is a transposition if an older sibling of the first has that stone too.
///
/// `Take` starts at `sibling`, and `Compare` follows the list from there, four clocks a node. It ends
/// with a pulse on `repeated` if one of them is at `point`, and otherwise on `fresh`.
#[derive(LogicBlock, Default)]
pub(super) struct Transpositions {
    pub clock: Signal<In, Clock>,
    pub state: Signal<In, State>,
    pub sibling: Signal<In, Address>,
    pub point: Signal<In, Cell>,
    pub read: Signal<Out, Access>,
    pub arrived: Signal<In, Bit>,
    pub arrival: Signal<In, Node>,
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
        self.ready.d.next = self.arrived.val();
        self.link.d.next = self.arrival.val().sibling;
        self.same.d.next = self.arrival.val().point == self.point.val();
        if self.state.val() == State::Take {
            self.ready.d.next = true;
            self.link.d.next = self.sibling.val();
            self.same.d.next = false;
        }

        self.stepping.next = self.state.val() == State::Compare && self.ready.q.val();
        self.repeated.next = self.stepping.val() && self.same.q.val();
        self.fresh.next = self.stepping.val() && !self.same.q.val() && self.link.q.val() == 0;
        self.read.next.valid = self.stepping.val() && !self.same.q.val() && self.link.q.val() != 0;
        self.read.next.address = self.link.q.val();
    }
}
