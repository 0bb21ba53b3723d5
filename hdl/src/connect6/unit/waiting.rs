//! Takes turns among the slots that want something.

use rust_hdl::prelude::*;

use crate::connect6::cell::Slot;
use crate::parts::rom;

/// A set of waiting slots, served in rotation so that none starves.
///
/// A slot in `joining` is offered two clocks later at the soonest. `take` removes the slot that is
/// offered, and none is offered in the next clock.
#[derive(LogicBlock)]
pub(super) struct Waiting {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    /// A bit a slot.
    pub joining: Signal<In, Bits<8>>,
    pub take: Signal<In, Bit>,
    pub offered: Signal<Out, Bit>,
    pub slot: Signal<Out, Slot>,

    members: DFF<Bits<8>>,
    /// The slots above the one that was served last.
    ahead: DFF<Bits<8>>,
    eligible: Signal<Local, Bits<8>>,
    lowest: ROM<Slot, 8>,
    chosen: DFF<Slot>,
    valid: DFF<Bit>,
    chosen_bit: Signal<Local, Bits<8>>,
}

impl Default for Waiting {
    fn default() -> Self {
        with_defaults!(Self {
            lowest: rom(|set| (set | 0x80).trailing_zeros().to_bits());
            clock, clear, joining, take, offered, slot, members, ahead, eligible, chosen, valid, chosen_bit
        })
    }
}

impl Logic for Waiting {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, members, ahead, chosen, valid);
        self.eligible.next = self.members.q.val() & self.ahead.q.val();
        if !self.eligible.val().any() {
            self.eligible.next = self.members.q.val();
        }
        self.lowest.address.next = self.eligible.val();
        self.chosen.d.next = self.lowest.data.val();
        self.valid.d.next = self.members.q.val().any() && !self.take.val();

        self.chosen_bit.next = bits::<8>(1) << self.chosen.q.val();
        self.members.d.next = self.members.q.val() | self.joining.val();
        if self.take.val() {
            self.members.d.next =
                (self.members.q.val() & !self.chosen_bit.val()) | self.joining.val();
            self.ahead.d.next = bits::<8>(0xfe) << self.chosen.q.val();
        }
        if self.clear.val() {
            self.members.d.next = 0.into();
        }
        self.offered.next = self.valid.q.val();
        self.slot.next = self.chosen.q.val();
    }
}
