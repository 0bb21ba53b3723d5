use rust_hdl::prelude::*;

use crate::job::SEED_BITS;

/// The clocks from the end of one visit until all is known that decides on another.
const PAUSE: usize = 6;

/// Starts one visit after another, until the search is to `stop`.
///
/// `start`, `visit`, `visited` and `done` are pulses. The root's verdicts hold from its evaluation
/// until the next `start`; a root that is won, lost or must block gets no second visit. Each visit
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

    pub root_evaluated: Signal<In, Bit>,
    pub won: Signal<In, Bit>,
    pub lost: Signal<In, Bit>,
    pub must_block: Signal<In, Bit>,
    pub root_won: Signal<Out, Bit>,
    pub root_lost: Signal<Out, Bit>,

    busy: DFF<Bit>,
    pause: DFF<Bits<PAUSE>>,
    is_first: DFF<Bit>,
    visiting: DFF<Bit>,
    finished: DFF<Bit>,
    rotations: DFF<Bits<SEED_BITS>>,
    was_won: DFF<Bit>,
    was_lost: DFF<Bit>,
    was_forced: DFF<Bit>,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, busy, pause, is_first, visiting, finished, rotations);
        dff_setup!(self, clock, was_won, was_lost, was_forced);
        self.pause.d.next =
            (self.pause.q.val() << 1).replace_bit(0, self.start.val() || self.visited.val());
        self.visiting.d.next = false;
        self.finished.d.next = false;
        if self.pause.q.val().get_bit(5) {
            self.is_first.d.next = false;
            if self.is_first.q.val() || !(self.stop.val() || self.was_forced.q.val()) {
                self.visiting.d.next = true;
            } else {
                self.finished.d.next = true;
                self.busy.d.next = false;
            }
        }
        if self.visited.val() {
            self.rotations.d.next =
                (self.rotations.q.val() >> 1).replace_bit(11, self.rotations.q.val().get_bit(0));
        }
        if self.root_evaluated.val() {
            self.was_won.d.next = self.won.val();
            self.was_lost.d.next = self.lost.val();
            self.was_forced.d.next = self.won.val() || self.must_block.val();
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
        self.root_won.next = self.was_won.q.val();
        self.root_lost.next = self.was_lost.q.val();
    }
}
