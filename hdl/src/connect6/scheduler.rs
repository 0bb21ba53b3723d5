//! Keeps the lanes in a fixed order, so that a search's result never depends on timing.

use rust_hdl::prelude::*;

use super::Profile;
use super::cell::{LANE_BITS, Lane, MAX_LANES, Slot, StoneWrite, UNIT_BITS};
use super::sizes::{QUANTUM, ROOT_PASSES};
use super::tree::{Conclusion, TreeControl};
use super::unit::task::{Finding, Task, TaskKind, TaskScans};
use crate::job::BUDGET_BITS;
use crate::parts::{LutRam, constant};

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
    unit_held: DFF<Bits<UNIT_BITS>>,
    slot_held: DFF<Slot>,
    lane: DFF<Lane>,
    /// Bit `n` is set `n` clocks into a wait.
    waited: DFF<Bits<6>>,
    /// For each lane: it has a task from the tree; that must end before a sweep; the quanta of it
    /// that are counted.
    busy: DFF<Bits<MAX_LANES>>,
    exposed: DFF<Bits<MAX_LANES>>,
    quanta: LutRam<Bits<15>, LANE_BITS>,
    allowance: DFF<TaskScans>,
    resuming: DFF<Bit>,
    proving: DFF<Bit>,
    second_pass: DFF<Bit>,
    is_prover: DFF<Bit>,
    ahead: DFF<Bit>,
    finished: DFF<Bit>,
    charge: DFF<Bits<5>>,
    counted: DFF<Scans>,
    over: DFF<Bit>,
    spent: DFF<Bit>,
    drained: DFF<Bit>,
    halted: DFF<Bit>,
    concluded: DFF<Bit>,
    result: DFF<Conclusion>,
    passes: [Constant<Task>; 2],
    budget_shifts: [Constant<Bits<5>>; 2],
    most_scans: [Constant<Scans>; 2],
    shares: [Signal<Local, Scans>; 2],
    root_job: DFF<Task>,
    advance: Signal<Local, Bit>,
    task_scans: Signal<Local, TaskScans>,
    last_unit: Constant<Bits<UNIT_BITS>>,
    last_slot: Constant<Slot>,
}

impl Scheduler {
    pub fn new(profile: &Profile) -> Self {
        const { assert!(QUANTUM == 16) };
        with_defaults!(Self {
            passes: ROOT_PASSES.map(|pass| Constant::new(Task { kind: TaskKind::Solve, ..pass.effort(0).into() })),
            budget_shifts: ROOT_PASSES.map(|pass| constant(pass.budget_shift)),
            most_scans: ROOT_PASSES.map(|pass| constant((1u32 << pass.scan_bits) - 1)),
            last_unit: constant(profile.scanners - 1),
            last_slot: constant(profile.lanes_per_scanner - 1);
            clock, clear, start, budget, hurry, done, conclusion, scans, unit, slot, issue, job, stone, finding, tree, activity,
            state, unit_held, slot_held, lane, waited, busy, exposed, quanta, allowance, resuming, proving, second_pass, is_prover,
            ahead, finished, charge, counted, over, spent, drained, halted, concluded, result, shares, root_job, advance,
            task_scans
        })
    }
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, unit_held, slot_held, lane, waited, busy, allowance);
        dff_setup!(self, clock, resuming);
        dff_setup!(self, clock, proving, second_pass, is_prover, ahead, finished, charge, counted);
        dff_setup!(self, clock, exposed, over, spent, drained, halted, concluded, result, root_job);
        clock!(self, clock, quanta);

        // All of this settles while the finding is on its way.
        self.task_scans.next = self.finding.val().scans;
        self.quanta.read_address.next = self.lane.q.val();
        self.allowance.d.next = (bit_cast::<19, 15>(self.quanta.read_data.val()) + 1) << 4;
        self.ahead.d.next = self.task_scans.val() > self.allowance.q.val();
        self.finished.d.next = self.finding.val().done;
        self.is_prover.d.next = self.proving.q.val() && self.lane.q.val() == 0;
        self.resuming.d.next = self.busy.q.val().get_bit(self.lane.q.val().index());
        self.counted.d.next = self.counted.q.val() + bit_cast::<30, 5>(self.charge.q.val());
        self.spent.d.next = self.counted.q.val() >= self.budget.val();
        self.over.d.next = (self.tree.answerable.val() && (self.hurry.val() || self.spent.q.val()))
            || (self.tree.decided.val() && !self.proving.q.val());
        self.drained.d.next = self.tree.draining.val() && self.exposed.q.val() == 0;
        for pass in 0..2 {
            self.shares[pass].next = self.budget.val() >> self.budget_shifts[pass].val();
            if (self.shares[pass].val() & !self.most_scans[pass].val()).any() {
                self.shares[pass].next = self.most_scans[pass].val();
            }
        }
        self.root_job.d.next = self.passes[0].val();
        self.root_job.d.next.cap = self.shares[0].val().get_bits::<19>(0) | 1;
        if self.proving.q.val() {
            self.root_job.d.next = self.passes[1].val();
            self.root_job.d.next.cap = self.shares[1].val().get_bits::<19>(0) | 1;
        }

        self.waited.d.next = 1.into();
        self.charge.d.next = 0.into();
        self.concluded.d.next = false;
        self.advance.next = false;
        self.quanta.write.next = false;
        self.quanta.write_address.next = self.lane.q.val();
        self.quanta.write_data.next = 0.into();
        self.tree.sweep.next = false;
        self.tree.choose.next = false;
        match self.state.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.state.d.next = State::Prove;
                }
            }
            State::Prove => {
                self.quanta.write.next = true;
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
                if !self.resuming.q.val() && !self.is_prover.q.val() {
                    if self.tree.draining.val() || self.tree.decided.val() {
                        self.advance.next = true;
                    } else {
                        self.state.d.next = State::Walk;
                    }
                } else if self.ahead.q.val() {
                    self.charge.d.next = 16.into();
                    self.quanta.write.next = true;
                    self.quanta.write_data.next = self.allowance.q.val().get_bits::<15>(4);
                    self.advance.next = true;
                } else if self.finished.q.val() {
                    self.charge.d.next = bit_cast::<5, 4>(self.task_scans.val().get_bits::<4>(0));
                    if self.task_scans.val().get_bits::<4>(0) == 0 {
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
            State::Walk => {
                self.quanta.write.next = true;
                self.state.d.next = State::Walking;
            }
            State::Walking => {
                self.busy.d.next =
                    self.busy.q.val().replace_bit(self.lane.q.val().index(), self.tree.issue.val());
                self.exposed.d.next = self
                    .exposed
                    .q
                    .val()
                    .replace_bit(self.lane.q.val().index(), self.tree.exposed.val());
                self.advance.next = self.tree.walked.val();
            }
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

        // The first pass runs alone, so that a quick win costs no tree.
        if self.advance.val() {
            self.state.d.next = State::Peek;
            if self.second_pass.d.val() || self.hurry.val() {
                self.lane.d.next = self.lane.q.val() + 1;
                self.unit_held.d.next = self.unit_held.q.val() + 1;
                if self.unit_held.q.val() == self.last_unit.val() {
                    self.unit_held.d.next = 0.into();
                    self.slot_held.d.next = self.slot_held.q.val() + 1;
                    if self.slot_held.q.val() == self.last_slot.val() {
                        self.slot_held.d.next = 0.into();
                        self.lane.d.next = 0.into();
                    }
                }
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
            self.unit_held.d.next = 0.into();
            self.slot_held.d.next = 0.into();
            self.lane.d.next = 0.into();
            self.busy.d.next = 0.into();
            self.exposed.d.next = 0.into();
            self.proving.d.next = false;
            self.halted.d.next = false;
            self.counted.d.next = 0.into();
        }

        match self.state.q.val() {
            State::Peek => self.activity.next = 1.into(),
            State::Judge => self.activity.next = 2.into(),
            State::Walk => self.activity.next = 4.into(),
            State::Walking => self.activity.next = 4.into(),
            State::Sweeping => self.activity.next = 8.into(),
            _ => self.activity.next = 0.into(),
        }
        self.tree.walk.next = self.state.q.val() == State::Walk;
        self.tree.lane.next = self.lane.q.val();
        self.tree.resume.next = self.resuming.q.val();
        self.tree.finding.next = self.finding.val();
        self.tree.halt.next = self.halted.q.val();
        self.unit.next = self.unit_held.q.val();
        self.slot.next = self.slot_held.q.val();
        self.stone.next = self.tree.stone.val();
        self.stone.next.slot = self.slot_held.q.val();
        self.issue.next = self.tree.issue.val();
        self.job.next = self.tree.job.val();
        if self.state.q.val() == State::Prove {
            self.issue.next = true;
            self.job.next = self.root_job.q.val();
        }
        self.done.next = self.concluded.q.val();
        self.conclusion.next = self.result.q.val();
        self.scans.next = self.counted.q.val();
    }
}
