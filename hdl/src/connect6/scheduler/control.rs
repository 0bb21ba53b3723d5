//! The scheduler's state machine.

use rust_hdl::prelude::*;

use super::counter::{COUNTING_CLOCKS, WorkSource};
use super::rotation::Rotation;
use crate::connect6::tree::{Conclusion, UpkeepSource, WalkSource};
use crate::connect6::unit::task::Finding;
use crate::parts::Delay;

/// The clocks of `Peek`, and of `Halt`.
const PEEK_CLOCKS: usize = 5;
const HALT_CLOCKS: usize = 6;
/// The first lane's `Peek` is longer, since it starts by closing the round.
const FIRST_PEEK_CLOCKS: usize = COUNTING_CLOCKS + PEEK_CLOCKS;
constants!(COUNTING_CLOCKS, FIRST_PEEK_CLOCKS, HALT_CLOCKS, PEEK_CLOCKS);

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
/// waiting. The pulses of `work` follow the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub hurry: Signal<In, Bit>,
    /// The scans have reached the budget.
    pub spent: Signal<In, Bit>,
    /// The present lane's, and whether the tree gives it a new task.
    pub finding: Signal<In, Finding>,
    pub issue: Signal<In, Bit>,
    pub walk: WalkSource,
    pub upkeep: UpkeepSource,

    pub state: Signal<Out, State>,
    pub work: WorkSource,
    /// The first lane runs the threat search at the root.
    pub proving: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub conclusion: Signal<Out, Conclusion>,

    rotation: Rotation,
    now: DFF<State>,
    /// The lane has made more than a quantum of scans that are not counted; or its task is done.
    ahead: DFF<Bit>,
    finished: DFF<Bit>,
    /// The search should end; or the tree is full, and no lane is in the way of a sweep.
    over: DFF<Bit>,
    drained: DFF<Bit>,
    result: DFF<Conclusion>,
    /// Bit `n` is set `n` clocks into a wait.
    waited: DFF<Bits<FIRST_PEEK_CLOCKS>>,
    at_root: DFF<Bit>,
    second_pass: DFF<Bit>,
    is_first: DFF<Bit>,
    is_prover: DFF<Bit>,
    halted: DFF<Bit>,
    /// It waits for the last scans to be counted.
    concluded: Delay<Bit>,
    moving_on: Signal<Local, Bit>,
    constants: Constants,
}

impl Control {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            rotation: Rotation::new(lanes),
            concluded: Delay::new(COUNTING_CLOCKS);
            clock, clear, start, hurry, spent, finding, issue, walk, upkeep, state, work, proving,
            done, conclusion, now, ahead, finished, over, drained, result, waited, at_root, second_pass,
            is_first, is_prover, halted, moving_on, constants
        })
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, waited, at_root, second_pass, is_prover, halted);
        dff_setup!(self, clock, is_first, ahead, finished, over, drained, result);
        clock!(self, clock, rotation, concluded);
        // All of this settles while the finding is on its way.
        self.is_first.d.next = self.rotation.lane.val() == 0;
        self.is_prover.d.next = self.at_root.q.val() && self.rotation.lane.val() == 0;
        self.ahead.d.next = self.finding.val().scans > self.rotation.allowance.val();
        self.finished.d.next = self.finding.val().done;
        self.over.d.next = (self.walk.answerable.val() && (self.hurry.val() || self.spent.val()))
            || (self.walk.decided.val() && !self.at_root.q.val());
        self.drained.d.next = self.upkeep.draining.val() && !self.rotation.any_exposed.val();

        self.waited.d.next = 1.into();
        self.concluded.now.next = false;
        self.moving_on.next = false;
        self.work.count.next = false;
        self.work.collect.next = false;
        self.work.close.next = false;
        self.upkeep.sweep.next = false;
        self.upkeep.choose.next = false;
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
                self.work.close.next =
                    self.is_first.q.val() && self.waited.q.val().get_bit(COUNTING_CLOCKS - 1);
                if self.waited.q.val().get_bit(FIRST_PEEK_CLOCKS - 1)
                    || (self.waited.q.val().get_bit(PEEK_CLOCKS - 1) && !self.is_first.q.val())
                {
                    self.waited.d.next = 1.into();
                    self.now.d.next = State::Judge;
                    if self.over.q.val() {
                        self.now.d.next = State::Halt;
                    } else if self.drained.q.val() {
                        self.upkeep.sweep.next = true;
                        self.now.d.next = State::Sweeping;
                    }
                }
            }
            State::Judge => {
                if !self.rotation.has_task.val() && !self.is_prover.q.val() {
                    if self.upkeep.draining.val() || self.walk.decided.val() {
                        self.moving_on.next = true;
                    } else {
                        self.now.d.next = State::Walk;
                    }
                } else if self.ahead.q.val() {
                    self.work.count.next = true;
                    self.moving_on.next = true;
                } else if self.finished.q.val() {
                    self.work.collect.next = true;
                    if !self.is_prover.q.val() {
                        self.now.d.next = State::Walk;
                    } else if self.finding.val().found {
                        self.concluded.now.next = true;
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
            State::Walking => self.moving_on.next = self.walk.done.val(),
            State::Sweeping => {
                if self.hurry.val() || (self.upkeep.swept.val() && self.upkeep.draining.val()) {
                    self.now.d.next = State::Halt;
                } else if self.upkeep.swept.val() {
                    self.now.d.next = State::Peek;
                }
            }
            // The memory's pipeline empties before the chooser listens to it.
            State::Halt => {
                self.halted.d.next = true;
                self.waited.d.next = self.waited.q.val() << 1;
                if self.waited.q.val().get_bit(HALT_CLOCKS - 1) {
                    self.upkeep.choose.next = true;
                    self.now.d.next = State::Choosing;
                }
            }
            State::Choosing => {
                if self.upkeep.chosen.val() {
                    self.concluded.now.next = true;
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

        // Any finding is kept as if it were the root's win. If it is not, the chooser's replaces it.
        if self.work.collect.val() {
            self.result.d.next.first = self.finding.val().first;
            self.result.d.next.second = self.finding.val().second;
            self.result.d.next.won = true;
            self.result.d.next.lost = false;
            self.result.d.next.distance = self.finding.val().turns;
        } else if self.now.q.val() == State::Choosing {
            self.result.d.next = self.upkeep.conclusion.val();
        }

        // The first pass runs alone, so that a quick win costs no tree.
        self.rotation.advance.next =
            self.moving_on.val() && (self.second_pass.d.val() || self.hurry.val());
        self.rotation.clear.next = self.clear.val();
        self.rotation.state.next = self.now.q.val();
        self.rotation.count.next = self.work.count.val();
        self.rotation.issue.next = self.issue.val();
        self.rotation.exposed.next = self.walk.exposed.val();
        self.walk.start.next = self.now.q.val() == State::Walk;
        self.work.walk.next = self.walk.start.val();
        self.work.child.next = self.walk.weighed.val();
        self.work.sweep.next = self.upkeep.sweep.val();
        self.walk.lane.next = self.rotation.lane.val();
        self.walk.resume.next = self.rotation.has_task.val();
        self.upkeep.halt.next = self.halted.q.val();
        self.state.next = self.now.q.val();
        self.proving.next = self.at_root.q.val();
        self.done.next = self.concluded.late.val();
        self.conclusion.next = self.result.q.val();
    }
}
