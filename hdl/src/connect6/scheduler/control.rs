//! The scheduler's state machine.

use rust_hdl::prelude::*;

/// The longest wait, which is that of `Halt`.
const WAIT_CLOCKS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum State {
    Idle,
    /// Give the first lane a pass of the threat search at the root.
    Prove,
    /// The lane's finding is on its way from the unit.
    Peek,
    /// Wait until the lane is done, or is a quantum past what has been counted.
    Judge,
    Walk,
    Walking,
    Sweeping,
    Halt,
    Choosing,
}

/// Steps through the [`State`]s, from `start` to `done`, which are pulses.
///
/// A visit to a lane is five clocks of `Peek`, and then `Judge` for as long as the lane keeps it
/// waiting. `count`, `collect`, `advance`, `sweep` and `choose` are pulses that follow the inputs at
/// once.
#[derive(LogicBlock, Default)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub hurry: Signal<In, Bit>,
    /// The search should end; or the tree is full, and no lane is in the way of a sweep.
    pub over: Signal<In, Bit>,
    pub drained: Signal<In, Bit>,
    /// Of the present lane. `ahead`: it has made more than a quantum of scans that are not counted.
    pub first_lane: Signal<In, Bit>,
    pub has_task: Signal<In, Bit>,
    pub ahead: Signal<In, Bit>,
    pub finished: Signal<In, Bit>,
    pub found: Signal<In, Bit>,
    /// From the tree.
    pub draining: Signal<In, Bit>,
    pub decided: Signal<In, Bit>,
    pub walked: Signal<In, Bit>,
    pub swept: Signal<In, Bit>,
    pub chosen: Signal<In, Bit>,

    pub state: Signal<Out, State>,
    /// Count a quantum of the lane's scans; or count the last of them, and take its finding.
    pub count: Signal<Out, Bit>,
    pub collect: Signal<Out, Bit>,
    pub advance: Signal<Out, Bit>,
    pub sweep: Signal<Out, Bit>,
    pub choose: Signal<Out, Bit>,
    pub halt: Signal<Out, Bit>,
    /// The first lane runs the threat search at the root.
    pub proving: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    now: DFF<State>,
    /// Bit `n` is set `n` clocks into a wait.
    waited: DFF<Bits<WAIT_CLOCKS>>,
    at_root: DFF<Bit>,
    second_pass: DFF<Bit>,
    is_prover: DFF<Bit>,
    halted: DFF<Bit>,
    concluded: DFF<Bit>,
    moving_on: Signal<Local, Bit>,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, waited, at_root, second_pass, is_prover, halted, concluded);
        self.is_prover.d.next = self.at_root.q.val() && self.first_lane.val();
        self.waited.d.next = 1.into();
        self.concluded.d.next = false;
        self.moving_on.next = false;
        self.count.next = false;
        self.collect.next = false;
        self.sweep.next = false;
        self.choose.next = false;
        match self.now.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.now.d.next = State::Prove;
                }
            }
            State::Prove => {
                self.at_root.d.next = true;
                self.second_pass.d.next = self.at_root.q.val();
                self.moving_on.next = true;
            }
            State::Peek => {
                self.waited.d.next = self.waited.q.val() << 1;
                if self.waited.q.val().get_bit(4) {
                    self.waited.d.next = 1.into();
                    self.now.d.next = State::Judge;
                    if self.over.val() {
                        self.now.d.next = State::Halt;
                    } else if self.drained.val() {
                        self.sweep.next = true;
                        self.now.d.next = State::Sweeping;
                    }
                }
            }
            State::Judge => {
                if !self.has_task.val() && !self.is_prover.q.val() {
                    if self.draining.val() || self.decided.val() {
                        self.moving_on.next = true;
                    } else {
                        self.now.d.next = State::Walk;
                    }
                } else if self.ahead.val() {
                    self.count.next = true;
                    self.moving_on.next = true;
                } else if self.finished.val() {
                    self.collect.next = true;
                    if !self.is_prover.q.val() {
                        self.now.d.next = State::Walk;
                    } else if self.found.val() {
                        self.concluded.d.next = true;
                        self.now.d.next = State::Idle;
                    } else if self.second_pass.q.val() {
                        self.at_root.d.next = false;
                        self.moving_on.next = true;
                    } else {
                        self.now.d.next = State::Prove;
                    }
                }
            }
            State::Walk => self.now.d.next = State::Walking,
            State::Walking => self.moving_on.next = self.walked.val(),
            State::Sweeping => {
                if self.hurry.val() || (self.swept.val() && self.draining.val()) {
                    self.now.d.next = State::Halt;
                } else if self.swept.val() {
                    self.now.d.next = State::Peek;
                }
            }
            // The memory's pipeline empties before the chooser listens to it.
            State::Halt => {
                self.halted.d.next = true;
                self.waited.d.next = self.waited.q.val() << 1;
                if self.waited.q.val().get_bit(5) {
                    self.choose.next = true;
                    self.now.d.next = State::Choosing;
                }
            }
            State::Choosing => {
                if self.chosen.val() {
                    self.concluded.d.next = true;
                    self.now.d.next = State::Idle;
                }
            }
        }

        if self.moving_on.val() {
            self.now.d.next = State::Peek;
        }
        if self.clear.val() {
            self.now.d.next = State::Idle;
            self.at_root.d.next = false;
            self.halted.d.next = false;
        }

        // The first pass runs alone, so that a quick win costs no tree.
        self.advance.next = self.moving_on.val() && (self.second_pass.d.val() || self.hurry.val());
        self.state.next = self.now.q.val();
        self.halt.next = self.halted.q.val();
        self.proving.next = self.at_root.q.val();
        self.done.next = self.concluded.q.val();
    }
}
