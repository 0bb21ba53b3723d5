//! The lane whose turn it is, and what the scheduler knows of each lane.

use rust_hdl::prelude::*;

use super::control::State;
use crate::connect6::cell::{LANE_BITS, Lane, MAX_LANES};
use crate::connect6::sizes::{QUANTUM, TASK_SCAN_BITS};
use crate::connect6::unit::task::TaskScans;
use crate::parts::{LutRam, constant};

pub(super) const QUANTUM_BITS: usize = QUANTUM.ilog2() as usize;
const QUANTA_BITS: usize = TASK_SCAN_BITS - QUANTUM_BITS;
constants!(QUANTUM_BITS);

/// A round-robin counter of the lanes, with each one's flags and its count of quanta.
///
/// `advance` moves on to the next lane. The other inputs are for the
/// present lane. `has_task` follows a change of lane by a clock, and `allowance` by two.
#[derive(LogicBlock)]
pub(super) struct Rotation {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub advance: Signal<In, Bit>,
    pub lane: Signal<Out, Lane>,

    pub state: Signal<In, State>,
    /// In `Walking`: the tree gives the lane a task, and that must end before a sweep.
    pub issue: Signal<In, Bit>,
    pub exposed: Signal<In, Bit>,
    pub has_task: Signal<Out, Bit>,
    pub any_exposed: Signal<Out, Bit>,
    /// One more quantum of the lane's scans is counted. After `Prove` or `Walk`, none is.
    pub count: Signal<In, Bit>,
    /// A quantum more than the scans that are counted.
    pub allowance: Signal<Out, TaskScans>,

    lane_held: DFF<Lane>,
    busy_lanes: DFF<Bits<MAX_LANES>>,
    exposed_lanes: DFF<Bits<MAX_LANES>>,
    busy: DFF<Bit>,
    quanta: LutRam<Bits<QUANTA_BITS>, LANE_BITS>,
    allowed: DFF<Bits<QUANTA_BITS>>,
    last_lane: Constant<Lane>,
    constants: Constants,
}

impl Rotation {
    pub fn new(lanes: usize) -> Self {
        const { assert!(QUANTUM.is_power_of_two(), "quanta are counted by a task's top bits") };
        with_defaults!(Self {
            last_lane: constant(lanes - 1);
            clock, clear, advance, lane, state, issue, exposed, has_task, any_exposed, count, allowance,
            lane_held, busy_lanes, exposed_lanes, busy, quanta, allowed, constants
        })
    }
}

impl Logic for Rotation {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lane_held, busy_lanes, exposed_lanes);
        clock!(self, clock, busy, quanta, allowed);
        self.lane.next = self.lane_held.q.val();
        if self.advance.val() {
            self.lane_held.d.next = self.lane.val() + 1;
            if self.lane.val() == self.last_lane.val() {
                self.lane_held.d.next = 0.into();
            }
        }

        if self.state.val() == State::Walking {
            self.busy_lanes.d.next =
                self.busy_lanes.q.val().replace_bit(self.lane.val().index(), self.issue.val());
            self.exposed_lanes.d.next =
                self.exposed_lanes.q.val().replace_bit(self.lane.val().index(), self.exposed.val());
        }
        self.busy.d.next = self.busy_lanes.q.val().get_bit(self.lane.val().index());
        self.has_task.next = self.busy.q.val();
        self.any_exposed.next = self.exposed_lanes.q.val().any();

        self.quanta.read_address.next = self.lane.val();
        self.allowed.d.next = self.quanta.read_data.val() + 1;
        self.allowance.next =
            bit_cast::<TASK_SCAN_BITS, QUANTA_BITS>(self.allowed.q.val()) << QUANTUM_BITS.val();
        self.quanta.write.next = self.count.val();
        self.quanta.write_address.next = self.lane.val();
        self.quanta.write_data.next = self.allowed.q.val();
        if self.state.val() == State::Prove || self.state.val() == State::Walk {
            self.quanta.write.next = true;
            self.quanta.write_data.next = 0.into();
        }

        if self.clear.val() {
            self.lane_held.d.next = 0.into();
            self.busy_lanes.d.next = 0.into();
            self.exposed_lanes.d.next = 0.into();
        }
    }
}
