//! Keeps the lanes in a fixed order, so that a search's result never depends on timing.

mod control;
mod counter;
mod root;
mod rotation;

use rust_hdl::prelude::*;

use super::cell::{Lane, StoneWrite};
use super::tree::{Conclusion, TreeControl};
use super::unit::task::{Finding, Task};
use crate::job::BUDGET_BITS;
use control::{Control, State};
use counter::ScanCounter;
use root::RootTask;
use rotation::Rotation;

/// The things that `activity` tells apart.
const ACTIVITIES: usize = 4;
type Scans = Bits<BUDGET_BITS>;

/// Visits the lanes in rotation. Each visit counts up to a quantum of the lane's scans, and the
/// visit that counts the last of them hands its finding to the tree. Meanwhile the lanes run as
/// far ahead as they can.
///
/// `start` and `done` are pulses; `conclusion` and `scans` hold after `done`. `issue`, `job` and
/// `stone` are for `lane`, whose `finding` must follow it within four clocks.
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

    pub lane: Signal<Out, Lane>,
    pub issue: Signal<Out, Bit>,
    pub job: Signal<Out, Task>,
    pub stone: Signal<Out, StoneWrite>,
    pub finding: Signal<In, Finding>,
    pub tree: TreeControl,
    /// For `sixfold bench` alone, a bit each: between lanes, waiting for one, walking, sweeping.
    pub activity: Signal<Out, Bits<ACTIVITIES>>,

    control: Control,
    rotation: Rotation,
    counter: ScanCounter,
    root_task: RootTask,
    ahead: DFF<Bit>,
    finished: DFF<Bit>,
    over: DFF<Bit>,
    drained: DFF<Bit>,
    result: DFF<Conclusion>,
}

impl Scheduler {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            rotation: Rotation::new(lanes);
            clock, clear, start, budget, hurry, done, conclusion, scans, lane, issue, job,
            stone, finding, tree, activity, control, counter, root_task, ahead, finished, over,
            drained, result
        })
    }
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, ahead, finished, over, drained, result);
        clock!(self, clock, control, rotation, counter, root_task);

        // All of this settles while the finding is on its way.
        self.ahead.d.next = self.finding.val().scans > self.rotation.allowance.val();
        self.finished.d.next = self.finding.val().done;
        self.over.d.next = (self.tree.answerable.val()
            && (self.hurry.val() || self.counter.spent.val()))
            || (self.tree.decided.val() && !self.control.proving.val());
        self.drained.d.next = self.tree.draining.val() && !self.rotation.any_exposed.val();

        self.control.clear.next = self.clear.val();
        self.control.start.next = self.start.val();
        self.control.hurry.next = self.hurry.val();
        self.control.over.next = self.over.q.val();
        self.control.drained.next = self.drained.q.val();
        self.control.first_lane.next = self.rotation.lane.val() == 0;
        self.control.has_task.next = self.rotation.has_task.val();
        self.control.ahead.next = self.ahead.q.val();
        self.control.finished.next = self.finished.q.val();
        self.control.found.next = self.finding.val().found;
        self.control.draining.next = self.tree.draining.val();
        self.control.decided.next = self.tree.decided.val();
        self.control.walked.next = self.tree.walked.val();
        self.control.swept.next = self.tree.swept.val();
        self.control.chosen.next = self.tree.chosen.val();

        self.counter.clear.next = self.clear.val();
        self.counter.budget.next = self.budget.val();
        self.counter.count.next = self.control.count.val();
        self.counter.collect.next = self.control.collect.val();
        self.counter.task_scans.next = self.finding.val().scans;

        // Any finding is kept as if it were the root's win. If it is not, the chooser's replaces it.
        if self.control.collect.val() {
            self.result.d.next.first = self.finding.val().first;
            self.result.d.next.second = self.finding.val().second;
            self.result.d.next.won = true;
            self.result.d.next.lost = false;
            self.result.d.next.distance = self.finding.val().turns;
        } else if self.control.state.val() == State::Choosing {
            self.result.d.next = self.tree.conclusion.val();
        }

        self.rotation.advance.next = self.control.advance.val();
        self.rotation.count.next = self.control.count.val();
        self.rotation.clear.next = self.clear.val();
        self.rotation.restart.next =
            self.control.state.val() == State::Prove || self.control.state.val() == State::Walk;
        self.rotation.walking.next = self.control.state.val() == State::Walking;
        self.rotation.issue.next = self.tree.issue.val();
        self.rotation.exposed.next = self.tree.exposed.val();
        self.root_task.budget.next = self.budget.val();
        self.root_task.wide.next = self.control.proving.val();
        match self.control.state.val() {
            State::Peek => self.activity.next = 1.into(),
            State::Judge => self.activity.next = 2.into(),
            State::Walk => self.activity.next = 4.into(),
            State::Walking => self.activity.next = 4.into(),
            State::Sweeping => self.activity.next = 8.into(),
            _ => self.activity.next = 0.into(),
        }

        self.tree.sweep.next = self.control.sweep.val();
        self.tree.choose.next = self.control.choose.val();
        self.tree.walk.next = self.control.state.val() == State::Walk;
        self.tree.lane.next = self.rotation.lane.val();
        self.tree.resume.next = self.rotation.has_task.val();
        self.tree.finding.next = self.finding.val();
        self.tree.halt.next = self.control.halt.val();
        self.lane.next = self.rotation.lane.val();
        self.stone.next = self.tree.stone.val();
        self.stone.next.lane = self.rotation.lane.val();
        self.issue.next = self.tree.issue.val();
        self.job.next = self.tree.job.val();
        if self.control.state.val() == State::Prove {
            self.issue.next = true;
            self.job.next = self.root_task.job.val();
        }
        self.done.next = self.control.done.val();
        self.conclusion.next = self.result.q.val();
        self.scans.next = self.counter.scans.val();
    }
}
