//! Where each lane is in the tree, and its way back to the root.

use rust_hdl::prelude::*;

use super::memory::Address;
use crate::connect6::cell::{Cell, Depth, Lane};
use crate::connect6::unit::task::{Errand, Width};
use crate::parts::LutRam;

/// What the walker knows of a lane, and keeps while the lane's task runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Place {
    pub address: Address,
    pub depth: Depth,
    pub errand: Errand,
    /// For `Rank`, the rank. For `Assess`, the doubt of `point`, the stone on trial.
    pub tag: Width,
    pub point: Cell,
}

/// `keep` stores `place` for `lane`, and `kept` shows it a clock after `lane`. `descend` notes
/// that the lane goes down from `place`, and `parent` is the node above `place`, a clock later.
#[derive(LogicBlock, Default)]
pub(super) struct Trails {
    pub clock: Signal<In, Clock>,
    pub lane: Signal<In, Lane>,
    pub place: Signal<In, Place>,
    pub keep: Signal<In, Bit>,
    pub descend: Signal<In, Bit>,
    pub kept: Signal<Out, Place>,
    pub parent: Signal<Out, Address>,

    places: LutRam<Place, 5>,
    parents: RAM<Address, 11>,
    here: Signal<Local, Bits<11>>,
    writing: DFF<Bit>,
    left: DFF<Address>,
}

impl Logic for Trails {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, places, writing, left);
        self.places.write.next = self.keep.val();
        self.places.write_address.next = self.lane.val();
        self.places.write_data.next = self.place.val();
        self.places.read_address.next = self.lane.val();
        self.kept.next = self.places.read_data.val();

        // The write waits a clock, until `place` has the child's depth.
        self.writing.d.next = self.descend.val();
        self.left.d.next = self.place.val().address;
        self.here.next =
            (bit_cast::<11, 5>(self.lane.val()) << 6) | bit_cast::<11, 6>(self.place.val().depth);
        self.parents.write_clock.next = self.clock.val();
        self.parents.write_enable.next = self.writing.q.val();
        self.parents.write_address.next = self.here.val();
        self.parents.write_data.next = self.left.q.val();
        self.parents.read_clock.next = self.clock.val();
        self.parents.read_address.next = self.here.val();
        self.parent.next = self.parents.read_data.val();
    }
}
