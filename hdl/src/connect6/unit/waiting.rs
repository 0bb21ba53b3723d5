//! Takes turns among the lanes that want something.

use rust_hdl::prelude::*;

use crate::connect6::cell::{Lane, Lanes, MAX_LANES};
use crate::parts::constant;

constants!(MAX_LANES);

bundle! {
    /// A lane that waits. `take` removes it, and none is `valid` in the next clock.
    pub(super) struct OfferSource {
        pub valid: Signal<Out, Bit>,
        pub lane: Signal<Out, Lane>,
        pub take: Signal<In, Bit>,
    }

    pub(super) struct OfferSink;
}

/// A set of waiting lanes, served in rotation so that none starves. A lane in `joining` is offered two
/// clocks later at the soonest.
#[derive(LogicBlock)]
pub(super) struct Waiting {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub joining: Signal<In, Lanes>,
    pub offer: OfferSource,

    members: DFF<Lanes>,
    /// The lanes above the one that was served last.
    ahead: DFF<Lanes>,
    eligible: Signal<Local, Lanes>,
    first_eligible: Signal<Local, Lane>,
    /// The lanes that there are. Synthesis drops the others.
    all: Constant<Lanes>,
    chosen: DFF<Lane>,
    valid: DFF<Bit>,
    staying: Signal<Local, Lanes>,
    chosen_bit: Signal<Local, Lanes>,
    constants: Constants,
}

impl Waiting {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            all: constant((1usize << lanes) - 1);
            clock, clear, joining, offer, members, ahead, eligible, first_eligible, chosen, valid, staying,
            chosen_bit, constants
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
        for back in 0..MAX_LANES {
            if self.members.q.val().get_bit(MAX_LANES - 1 - back) {
                self.chosen.d.next = (MAX_LANES - 1 - back).to_bits();
            }
            if self.eligible.val().get_bit(MAX_LANES - 1 - back) {
                self.first_eligible.next = (MAX_LANES - 1 - back).to_bits();
            }
        }
        if self.eligible.val().any() {
            self.chosen.d.next = self.first_eligible.val();
        }
        self.valid.d.next = self.members.q.val().any() && !self.offer.take.val();

        self.chosen_bit.next = bits::<MAX_LANES>(1) << self.chosen.q.val();
        self.staying.next = self.members.q.val() | self.joining.val();
        if self.offer.take.val() {
            self.staying.next =
                (self.members.q.val() & !self.chosen_bit.val()) | self.joining.val();
            self.ahead.d.next = (self.all.val() << 1) << self.chosen.q.val();
        }
        self.members.d.next = self.staying.val() & self.all.val();
        if self.clear.val() {
            self.members.d.next = 0.into();
        }
        self.offer.valid.next = self.valid.q.val();
        self.offer.lane.next = self.chosen.q.val();
    }
}
