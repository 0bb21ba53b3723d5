use rust_hdl::prelude::*;

use super::words::Verdict;
use crate::job::SEED_BITS;

/// The clocks from the end of one visit until all is known that decides on another.
const PAUSE: usize = 6;

constants!(PAUSE, SEED_BITS);

/// Starts one visit after another, until the search is to `stop`.
///
/// `start`, `visit`, `visited` and `done` are pulses. `root` keeps the verdict `of_root`
/// until the next one; a root that is won, lost or must block gets no second visit. Each visit
/// takes the next bit of the seed, which says whether its leaf is seen `rotated`.
#[derive(LogicBlock, Default)]
pub struct Control {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub stop: Signal<In, Bit>,
    pub visit: Signal<Out, Bit>,
    pub visited: Signal<In, Bit>,
    pub rotated: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    /// Between jobs, every block is held idle and the tree empty.
    pub idle: Signal<Out, Bit>,

    pub of_root: Signal<In, Verdict>,
    pub root: Signal<Out, Verdict>,

    busy: DFF<Bit>,
    pause: DFF<Bits<PAUSE>>,
    is_first: DFF<Bit>,
    visiting: DFF<Bit>,
    finished: DFF<Bit>,
    rotations: DFF<Bits<SEED_BITS>>,
    kept: DFF<Verdict>,
    was_forced: DFF<Bit>,
    constants: Constants,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, busy, pause, is_first, visiting, finished, rotations);
        dff_setup!(self, clock, kept, was_forced);
        self.pause.d.next =
            (self.pause.q.val() << 1).replace_bit(0, self.start.val() || self.visited.val());
        self.visiting.d.next = false;
        self.finished.d.next = false;
        if self.pause.q.val().get_bit(PAUSE - 1) {
            self.is_first.d.next = false;
            if self.is_first.q.val() || !(self.stop.val() || self.was_forced.q.val()) {
                self.visiting.d.next = true;
            } else {
                self.finished.d.next = true;
                self.busy.d.next = false;
            }
        }
        if self.visited.val() {
            self.rotations.d.next = (self.rotations.q.val() >> 1)
                .replace_bit(SEED_BITS - 1, self.rotations.q.val().get_bit(0));
        }
        if self.of_root.val().done {
            self.kept.d.next = self.of_root.val();
            self.was_forced.d.next = self.of_root.val().won || self.of_root.val().must_block;
        }
        if self.start.val() {
            self.busy.d.next = true;
            self.is_first.d.next = true;
            self.rotations.d.next = self.seed.val();
        }
        if self.cancel.val() {
            self.busy.d.next = false;
            self.pause.d.next = 0.into();
        }
        self.visit.next = self.visiting.q.val();
        self.rotated.next = self.rotations.q.val().get_bit(0);
        self.done.next = self.finished.q.val();
        self.idle.next = !self.busy.q.val();
        self.root.next = self.kept.q.val();
    }
}
