//! Takes turns among the lanes that want something.

use rust_hdl::prelude::*;

use crate::connect6::cell::{Lane, Lanes, MAX_LANES};
use crate::parts::constant;

/// A set of waiting lanes, served in rotation so that none starves.
///
/// A lane in `joining` is offered two clocks later at the soonest. `take` removes the lane that is
/// offered, and none is offered in the next clock.
#[derive(LogicBlock)]
pub(super) struct Waiting {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub joining: Signal<In, Lanes>,
    pub take: Signal<In, Bit>,
    pub offered: Signal<Out, Bit>,
    pub lane: Signal<Out, Lane>,

    members: DFF<Lanes>,
    /// The lanes above the one that was served last.
    ahead: DFF<Lanes>,
    eligible: Signal<Local, Lanes>,
    first_eligible: Signal<Local, Lane>,
    numbers: [Constant<Lane>; MAX_LANES],
    /// The lanes that there are. Synthesis drops the others.
    all: Constant<Lanes>,
    chosen: DFF<Lane>,
    valid: DFF<Bit>,
    staying: Signal<Local, Lanes>,
    chosen_bit: Signal<Local, Lanes>,
}

impl Waiting {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            numbers: std::array::from_fn(constant),
            all: constant((1usize << lanes) - 1);
            clock, clear, joining, take, offered, lane, members, ahead, eligible, first_eligible, chosen, valid,
            staying, chosen_bit
        })
    }
}

impl Logic for Waiting {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, members, ahead, chosen, valid);
        self.eligible.next = self.members.q.val() & self.ahead.q.val();
        self.chosen.d.next = 0.into();
        self.first_eligible.next = 0.into();
        for back in 0..16 {
            if self.members.q.val().get_bit(15 - back) {
                self.chosen.d.next = self.numbers[15 - back].val();
            }
            if self.eligible.val().get_bit(15 - back) {
                self.first_eligible.next = self.numbers[15 - back].val();
            }
        }
        if self.eligible.val().any() {
            self.chosen.d.next = self.first_eligible.val();
        }
        self.valid.d.next = self.members.q.val().any() && !self.take.val();

        self.chosen_bit.next = bits::<MAX_LANES>(1) << self.chosen.q.val();
        self.staying.next = self.members.q.val() | self.joining.val();
        if self.take.val() {
            self.staying.next =
                (self.members.q.val() & !self.chosen_bit.val()) | self.joining.val();
            self.ahead.d.next = bits::<MAX_LANES>(0xfffe) << self.chosen.q.val();
        }
        self.members.d.next = self.staying.val() & self.all.val();
        if self.clear.val() {
            self.members.d.next = 0.into();
        }
        self.offered.next = self.valid.q.val();
        self.lane.next = self.chosen.q.val();
    }
}
