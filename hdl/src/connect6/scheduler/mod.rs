//! Keeps the lanes in a fixed order, so that a search's result never depends on timing.

mod root;
mod rotation;

use rust_hdl::prelude::*;

use super::Layout;
use super::cell::{Slot, StoneWrite, UNIT_BITS};
use super::tree::{Conclusion, TreeControl};
use super::unit::task::{Finding, Task, TaskScans};
use crate::job::BUDGET_BITS;
use root::RootTask;
use rotation::{QUANTUM_BITS, Rotation};

/// A visit counts from one scan to a whole quantum.
const CHARGE_BITS: usize = QUANTUM_BITS + 1;
type Scans = Bits<BUDGET_BITS>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// Give the first lane a pass of the threat search at the root.
    Prove,
    /// The lane's finding is on its way from its unit.
    Peek,
    /// Wait until the lane is done, or is a quantum past what has been counted.
    Judge,
    Walk,
    Walking,
    Sweeping,
    Halt,
    Choosing,
}

/// Visits the lanes in rotation. Each visit counts up to a quantum of the lane's scans, and the
/// visit that counts the last of them hands its finding to the tree. Meanwhile the lanes run as
/// far ahead as they can.
///
/// `start` and `done` are pulses; `conclusion` and `scans` hold after `done`. `issue`, `job` and
/// `stone` are for `slot` of `unit`, whose `finding` must follow those two within four clocks.
#[derive(LogicBlock)]
pub(super) struct Scheduler {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub budget: Signal<In, Scans>,
    pub hurry: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub conclusion: Signal<Out, Conclusion>,
    pub scans: Signal<Out, Scans>,

    pub unit: Signal<Out, Bits<UNIT_BITS>>,
    pub slot: Signal<Out, Slot>,
    pub issue: Signal<Out, Bit>,
    pub job: Signal<Out, Task>,
    pub stone: Signal<Out, StoneWrite>,
    pub finding: Signal<In, Finding>,
    pub tree: TreeControl,
    /// For `sixfold bench` alone, a bit each: between lanes, waiting for one, walking, sweeping.
    pub activity: Signal<Out, Bits<4>>,

    state: DFF<State>,
    rotation: Rotation,
    root_task: RootTask,
    /// Bit `n` is set `n` clocks into a wait.
    waited: DFF<Bits<6>>,
    proving: DFF<Bit>,
    second_pass: DFF<Bit>,
    is_prover: DFF<Bit>,
    ahead: DFF<Bit>,
    finished: DFF<Bit>,
    charge: DFF<Bits<CHARGE_BITS>>,
    counted: DFF<Scans>,
    over: DFF<Bit>,
    spent: DFF<Bit>,
    drained: DFF<Bit>,
    halted: DFF<Bit>,
    concluded: DFF<Bit>,
    result: DFF<Conclusion>,
    advance: Signal<Local, Bit>,
    task_scans: Signal<Local, TaskScans>,
    remainder: Signal<Local, Bits<QUANTUM_BITS>>,
}

impl Scheduler {
    pub fn new(layout: &Layout) -> Self {
        with_defaults!(Self {
            rotation: Rotation::new(layout);
            clock, clear, start, budget, hurry, done, conclusion, scans, unit, slot, issue, job, stone, finding, tree,
            activity, state, root_task, waited, proving, second_pass, is_prover, ahead, finished, charge, counted, over,
            spent, drained, halted, concluded, result, advance, task_scans, remainder
        })
    }
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, waited, proving, second_pass, is_prover, ahead, finished);
        dff_setup!(self, clock, charge, counted, over, spent, drained, halted, concluded, result);
        clock!(self, clock, rotation, root_task);

        // All of this settles while the finding is on its way.
        self.task_scans.next = self.finding.val().scans;
        self.remainder.next = self.task_scans.val().get_bits::<QUANTUM_BITS>(0);
        self.ahead.d.next = self.task_scans.val() > self.rotation.allowance.val();
        self.finished.d.next = self.finding.val().done;
        self.is_prover.d.next = self.proving.q.val() && self.rotation.lane.val() == 0;
        self.counted.d.next =
            self.counted.q.val() + bit_cast::<BUDGET_BITS, CHARGE_BITS>(self.charge.q.val());
        self.spent.d.next = self.counted.q.val() >= self.budget.val();
        self.over.d.next = (self.tree.answerable.val() && (self.hurry.val() || self.spent.q.val()))
            || (self.tree.decided.val() && !self.proving.q.val());
        self.drained.d.next = self.tree.draining.val() && !self.rotation.any_exposed.val();

        self.waited.d.next = 1.into();
        self.charge.d.next = 0.into();
        self.concluded.d.next = false;
        self.advance.next = false;
        self.rotation.count.next = false;
        self.tree.sweep.next = false;
        self.tree.choose.next = false;
        match self.state.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.state.d.next = State::Prove;
                }
            }
            State::Prove => {
                self.proving.d.next = true;
                self.second_pass.d.next = self.proving.q.val();
                self.advance.next = true;
            }
            State::Peek => {
                self.waited.d.next = self.waited.q.val() << 1;
                if self.waited.q.val().get_bit(4) {
                    self.waited.d.next = 1.into();
                    self.state.d.next = State::Judge;
                    if self.over.q.val() {
                        self.state.d.next = State::Halt;
                    } else if self.drained.q.val() {
                        self.tree.sweep.next = true;
                        self.state.d.next = State::Sweeping;
                    }
                }
            }
            State::Judge => {
                if !self.rotation.has_task.val() && !self.is_prover.q.val() {
                    if self.tree.draining.val() || self.tree.decided.val() {
                        self.advance.next = true;
                    } else {
                        self.state.d.next = State::Walk;
                    }
                } else if self.ahead.q.val() {
                    self.charge.d.next = 16.into();
                    self.rotation.count.next = true;
                    self.advance.next = true;
                } else if self.finished.q.val() {
                    self.charge.d.next =
                        bit_cast::<CHARGE_BITS, QUANTUM_BITS>(self.remainder.val());
                    if self.remainder.val() == 0 {
                        self.charge.d.next = 16.into();
                    }
                    self.result.d.next.first = self.finding.val().first;
                    self.result.d.next.second = self.finding.val().second;
                    self.result.d.next.won = true;
                    self.result.d.next.lost = false;
                    self.result.d.next.distance = self.finding.val().turns;
                    if !self.is_prover.q.val() {
                        self.state.d.next = State::Walk;
                    } else if self.finding.val().found {
                        self.concluded.d.next = true;
                        self.state.d.next = State::Idle;
                    } else if self.second_pass.q.val() {
                        self.proving.d.next = false;
                        self.advance.next = true;
                    } else {
                        self.state.d.next = State::Prove;
                    }
                }
            }
            State::Walk => self.state.d.next = State::Walking,
            State::Walking => self.advance.next = self.tree.walked.val(),
            State::Sweeping => {
                if self.hurry.val() || (self.tree.swept.val() && self.tree.draining.val()) {
                    self.state.d.next = State::Halt;
                } else if self.tree.swept.val() {
                    self.state.d.next = State::Peek;
                }
            }
            // The memory's pipeline empties before the chooser listens to it.
            State::Halt => {
                self.halted.d.next = true;
                self.waited.d.next = self.waited.q.val() << 1;
                if self.waited.q.val().get_bit(5) {
                    self.tree.choose.next = true;
                    self.state.d.next = State::Choosing;
                }
            }
            State::Choosing => {
                self.result.d.next = self.tree.conclusion.val();
                if self.tree.chosen.val() {
                    self.concluded.d.next = true;
                    self.state.d.next = State::Idle;
                }
            }
        }

        if self.advance.val() {
            self.state.d.next = State::Peek;
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
            self.proving.d.next = false;
            self.halted.d.next = false;
            self.counted.d.next = 0.into();
        }

        // The first pass runs alone, so that a quick win costs no tree.
        self.rotation.advance.next =
            self.advance.val() && (self.second_pass.d.val() || self.hurry.val());
        self.rotation.clear.next = self.clear.val();
        self.rotation.restart.next =
            self.state.q.val() == State::Prove || self.state.q.val() == State::Walk;
        self.rotation.walking.next = self.state.q.val() == State::Walking;
        self.rotation.issue.next = self.tree.issue.val();
        self.rotation.exposed.next = self.tree.exposed.val();
        self.root_task.budget.next = self.budget.val();
        self.root_task.wide.next = self.proving.q.val();
        match self.state.q.val() {
            State::Peek => self.activity.next = 1.into(),
            State::Judge => self.activity.next = 2.into(),
            State::Walk => self.activity.next = 4.into(),
            State::Walking => self.activity.next = 4.into(),
            State::Sweeping => self.activity.next = 8.into(),
            _ => self.activity.next = 0.into(),
        }
        self.tree.walk.next = self.state.q.val() == State::Walk;
        self.tree.lane.next = self.rotation.lane.val();
        self.tree.resume.next = self.rotation.has_task.val();
        self.tree.finding.next = self.finding.val();
        self.tree.halt.next = self.halted.q.val();
        self.unit.next = self.rotation.unit.val();
        self.slot.next = self.rotation.slot.val();
        self.stone.next = self.tree.stone.val();
        self.stone.next.slot = self.rotation.slot.val();
        self.issue.next = self.tree.issue.val();
        self.job.next = self.tree.job.val();
        if self.state.q.val() == State::Prove {
            self.issue.next = true;
            self.job.next = self.root_task.job.val();
        }
        self.done.next = self.concluded.q.val();
        self.conclusion.next = self.result.q.val();
        self.scans.next = self.counted.q.val();
    }
}
