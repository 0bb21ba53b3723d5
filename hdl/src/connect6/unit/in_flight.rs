//! Remembers whose boards are in the scanner.

use rust_hdl::prelude::*;

use crate::connect6::cell::Lane;

/// The scanner holds at most this many boards. Each one's lane follows it through in as many hops.
const BOARDS: usize = 3;
const HOP_CLOCKS: usize = 16;
const BEATS: usize = (BOARDS - 1) * HOP_CLOCKS + 1;

/// Takes `entering` in the clock after a board's `start`. `leaving` shows it from 34 clocks after
/// `start` until the next board's replaces it, and so when the scanner is done.
#[derive(LogicBlock, Default)]
pub(super) struct InFlight {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub entering: Signal<In, Lane>,
    pub leaving: Signal<Out, Lane>,

    lanes: [DFF<Lane>; BOARDS],
    /// Bit `n` is set `n + 1` clocks after `start`.
    beats: DFF<Bits<BEATS>>,
}

impl Logic for InFlight {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beats);
        self.beats.d.next =
            (self.beats.q.val() << 1) | bit_cast::<BEATS, 1>(self.start.val().into());
        for hop in 0..self.lanes.len() {
            self.lanes[hop].clock.next = self.clock.val();
            self.lanes[hop].d.next = self.lanes[hop].q.val();
        }
        if self.beats.q.val().get_bit(0) {
            self.lanes[0].d.next = self.entering.val();
        }
        for hop in 1..self.lanes.len() {
            if self.beats.q.val().get_bit(16 * hop) {
                self.lanes[hop].d.next = self.lanes[hop - 1].q.val();
            }
        }
        self.leaving.next = self.lanes[2].q.val();
    }
}
