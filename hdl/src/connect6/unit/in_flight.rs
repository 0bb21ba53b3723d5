//! Remembers whose boards are in the scanner.

use rust_hdl::prelude::*;

use crate::connect6::cell::Slot;

/// The scanner holds at most this many boards. Each one's slot follows it through in as many hops.
const BOARDS: usize = 3;
const HOP_CLOCKS: usize = 16;
const BEATS: usize = (BOARDS - 1) * HOP_CLOCKS + 1;

/// Takes `entering` in the clock after a board's `start`. `leaving` shows it from 34 clocks after
/// `start` until the next board's replaces it, and so when the scanner is done.
#[derive(LogicBlock, Default)]
pub(super) struct InFlight {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub entering: Signal<In, Slot>,
    pub leaving: Signal<Out, Slot>,

    slots: [DFF<Slot>; BOARDS],
    /// Bit `n` is set `n + 1` clocks after `start`.
    beats: DFF<Bits<BEATS>>,
}

impl Logic for InFlight {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beats);
        self.beats.d.next =
            (self.beats.q.val() << 1) | bit_cast::<BEATS, 1>(self.start.val().into());
        for hop in 0..self.slots.len() {
            self.slots[hop].clock.next = self.clock.val();
            self.slots[hop].d.next = self.slots[hop].q.val();
        }
        if self.beats.q.val().get_bit(0) {
            self.slots[0].d.next = self.entering.val();
        }
        for hop in 1..self.slots.len() {
            if self.beats.q.val().get_bit(16 * hop) {
                self.slots[hop].d.next = self.slots[hop - 1].q.val();
            }
        }
        self.leaving.next = self.slots[2].q.val();
    }
}
