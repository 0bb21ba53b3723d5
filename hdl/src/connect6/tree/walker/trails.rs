//! Where each lane is in the tree, and its way back to the root.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::state::State;
use crate::connect6::cell::{Cell, DEPTH_BITS, Depth, LANE_BITS, Lane};
use crate::connect6::tree::memory::Address;
use crate::connect6::unit::task::{TaskKind, Width};
use crate::parts::{BlockRam, LutRam};

const PATH_BITS: usize = LANE_BITS + DEPTH_BITS;
constants!(DEPTH_BITS);

/// What the walker knows of a lane, and keeps while the lane's task runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Place {
    pub address: Address,
    pub depth: Depth,
    pub kind: TaskKind,
    /// For `Rank`, the rank. For `Assess`, the surprisal of `point`, the stone on trial.
    pub tag: Width,
    pub point: Cell,
}

/// Each lane's place, and the stack of the nodes above it.
///
/// `Issue` stores the place for `lane`, and `kept` shows it a clock after `lane`. `descend` and `Grow`
/// note that the lane goes down from its place. `parent` is the node above its depth, a clock later.
#[derive(LogicBlock)]
pub(super) struct Trails {
    pub clock: Signal<In, Clock>,
    pub lane: Signal<In, Lane>,
    pub at: At,
    pub descend: Signal<In, Bit>,
    pub kept: Signal<Out, Place>,
    pub parent: Signal<Out, Address>,

    places: LutRam<Place, LANE_BITS>,
    /// Each lane's node at each depth.
    paths: BlockRam<Address, PATH_BITS>,
    base: Signal<Local, Bits<PATH_BITS>>,
    above: Signal<Local, Depth>,
    constants: Constants,
}

impl Trails {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            paths: BlockRam::with_depth(lanes.next_power_of_two() << DEPTH_BITS);
            clock, lane, at, descend, kept, parent, places, base, above, constants
        })
    }
}

impl Logic for Trails {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, places, paths);
        self.places.write.next = self.at.state.val() == State::Issue;
        self.places.write_address.next = self.lane.val();
        self.places.write_data.next = self.at.place.val();
        self.places.read_address.next = self.lane.val();
        self.kept.next = self.places.read_data.val();

        self.base.next = bit_cast::<PATH_BITS, LANE_BITS>(self.lane.val()) << DEPTH_BITS.val();
        self.above.next = self.at.place.val().depth - 1;
        self.paths.write.next = self.descend.val() || self.at.state.val() == State::Grow;
        self.paths.write_address.next =
            self.base.val() | bit_cast::<PATH_BITS, DEPTH_BITS>(self.at.place.val().depth);
        self.paths.write_data.next = self.at.place.val().address;
        self.paths.read_address.next =
            self.base.val() | bit_cast::<PATH_BITS, DEPTH_BITS>(self.above.val());
        self.parent.next = self.paths.read_data.val();
    }
}
