//! The order of a search.

use rust_hdl::prelude::*;

use crate::hex::playout::constants::UNITS;
use crate::hex::playout::words::Count;
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Step {
    Idle,
    /// A probe for the cells that win at once: the mover's, then the opponent's.
    SeekingWin,
    SeekingThreat,
    /// The loop of the search: down to a leaf, a batch from there, and its value back up.
    Descending,
    Playing,
    Growing,
    Picking,
    /// One more batch, without bridges, for a game that they have settled.
    Finishing,
}

/// The engine's state machine.
///
/// `start` is a pulse. In the first clock of a step, a pulse starts the batch or the tree, and the
/// step lasts until that is done. `wins` and `loses` come with a probe's `batch_done`. `done` is a
/// pulse in the second clock back in `Idle`; `cancel` goes there without one.
#[derive(LogicBlock)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub batch_done: Signal<In, Bit>,
    pub tree_done: Signal<In, Bit>,
    pub tree_empty: Signal<In, Bit>,
    /// The playouts of the last batch that each side won.
    pub own_wins: Signal<In, Count>,
    pub other_wins: Signal<In, Count>,
    /// The search must end with this batch.
    pub spent: Signal<In, Bit>,

    pub step: Signal<Out, Step>,
    pub start_batch: Signal<Out, Bit>,
    pub descend: Signal<Out, Bit>,
    pub grow: Signal<Out, Bit>,
    pub pick: Signal<Out, Bit>,
    /// From `start` until the first descent.
    pub probing: Signal<Out, Bit>,
    /// The opponent threatens to win, and one cell blocks it.
    pub forced: Signal<Out, Bit>,
    /// Holds the other blocks idle.
    pub cancelled: Signal<Out, Bit>,
    pub wins: Signal<Out, Bit>,
    pub loses: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    now: DFF<Step>,
    /// The first clock of a step.
    fresh: DFF<Bit>,
    resting: DFF<Bit>,
    in_probe: DFF<Bit>,
    must_block: DFF<Bit>,
    finished: DFF<Bit>,
    next_step: Signal<Local, Step>,
    one_round: Constant<Count>,
}

impl Default for Control {
    fn default() -> Self {
        with_defaults!(Self {
            one_round: constant(UNITS);
            clock, start, cancel, batch_done, tree_done, tree_empty, own_wins, other_wins, spent,
            step, start_batch, descend, grow, pick, probing, forced, cancelled, wins, loses, done,
            now, fresh, resting, in_probe, must_block, finished, next_step
        })
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, fresh, resting, in_probe, must_block, finished);
        self.wins.next = false;
        self.loses.next = false;
        self.next_step.next = self.now.q.val();
        match self.now.q.val() {
            Step::Idle => {
                if self.start.val() {
                    self.in_probe.d.next = true;
                    self.must_block.d.next = false;
                    self.next_step.next = Step::SeekingWin;
                }
            }
            Step::SeekingWin => {
                if self.batch_done.val() {
                    self.next_step.next = Step::SeekingThreat;
                    if self.own_wins.val() != 0 {
                        self.wins.next = true;
                        self.next_step.next = Step::Idle;
                    }
                }
            }
            Step::SeekingThreat => {
                if self.batch_done.val() {
                    if self.other_wins.val() == 0 {
                        self.next_step.next = Step::Descending;
                    } else if self.other_wins.val() == self.one_round.val() {
                        // The block becomes the root's only child, so that one batch values it.
                        self.next_step.next = Step::Growing;
                    } else {
                        self.loses.next = true;
                        self.next_step.next = Step::Idle;
                    }
                }
            }
            Step::Descending => {
                self.in_probe.d.next = false;
                if self.tree_done.val() {
                    self.next_step.next = Step::Playing;
                }
            }
            Step::Playing => {
                if self.batch_done.val() {
                    self.next_step.next = Step::Growing;
                    if self.tree_empty.val()
                        && ((self.own_wins.val() == 0) || (self.other_wins.val() == 0))
                    {
                        self.next_step.next = Step::Finishing;
                    }
                }
            }
            Step::Growing => {
                if self.tree_done.val() {
                    self.next_step.next = Step::Descending;
                    if self.in_probe.q.val() {
                        self.must_block.d.next = true;
                    } else if self.spent.val() {
                        self.next_step.next = Step::Picking;
                    }
                }
            }
            Step::Picking => {
                if self.tree_done.val() {
                    self.next_step.next = Step::Idle;
                }
            }
            Step::Finishing => {
                if self.batch_done.val() {
                    self.next_step.next = Step::Idle;
                }
            }
        }
        self.now.d.next = self.next_step.val();
        self.fresh.d.next = self.next_step.val() != self.now.q.val();
        self.finished.d.next = self.fresh.q.val() && (self.now.q.val() == Step::Idle);
        if self.cancel.val() {
            self.now.d.next = Step::Idle;
            self.fresh.d.next = false;
        }
        // Between jobs every block is held idle, and the tree empty.
        self.resting.d.next = self.next_step.val() == Step::Idle;

        self.step.next = self.now.q.val();
        self.probing.next = self.in_probe.q.val();
        self.forced.next = self.must_block.q.val();
        self.cancelled.next = self.resting.q.val();
        self.done.next = self.finished.q.val();
        self.start_batch.next = self.fresh.q.val()
            && ((self.now.q.val() == Step::SeekingWin)
                || (self.now.q.val() == Step::SeekingThreat)
                || (self.now.q.val() == Step::Playing)
                || (self.now.q.val() == Step::Finishing));
        self.descend.next = self.fresh.q.val() && (self.now.q.val() == Step::Descending);
        self.grow.next = self.fresh.q.val() && (self.now.q.val() == Step::Growing);
        self.pick.next = self.fresh.q.val() && (self.now.q.val() == Step::Picking);
    }
}
