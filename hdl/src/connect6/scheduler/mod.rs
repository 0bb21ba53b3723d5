//! Keeps the lanes in a fixed order, so that a search's result never depends on timing.

mod control;
mod counter;
mod root;
mod rotation;

use rust_hdl::prelude::*;

use super::Profile;
use super::cell::{Lane, StoneWrite};
use super::tree::{Conclusion, UpkeepSource, WalkSource};
use super::unit::task::{Finding, Task, TaskSink, TaskSource};
use crate::job::BUDGET_BITS;
use control::{Control, State};
use counter::{ScanCounter, WorkSource};
use root::RootTask;

/// The things that `activity` tells apart.
const ACTIVITIES: usize = 4;
type Scans = Bits<BUDGET_BITS>;

/// Visits the lanes in rotation. Each visit counts up to a quantum of the lane's scans, and the
/// visit that counts the last of them hands its finding to the tree. Meanwhile the lanes run as
/// far ahead as they can.
///
/// `start` and `done` are pulses; `conclusion` and `scans` hold after `done`. The tree's tasks go on
/// to the unit, for `lane`, whose finding must follow within two clocks.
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
    /// The loader's stones, which go to the unit as the tree's do.
    pub loaded: Signal<In, StoneWrite>,

    pub walk: WalkSource,
    pub upkeep: UpkeepSource,
    pub from_tree: TaskSink,
    pub to_unit: TaskSource,
    pub lane: Signal<Out, Lane>,
    /// For `sixfold bench` alone, a bit each: between lanes, waiting for one, walking, sweeping.
    pub activity: Signal<Out, Bits<ACTIVITIES>>,

    control: Control,
    counter: ScanCounter,
    root_task: RootTask,
    /// The unit lies far from the tree, so the ways to it and back have a register each.
    lane_held: DFF<Lane>,
    issue: DFF<Bit>,
    job: DFF<Task>,
    stone: DFF<StoneWrite>,
    finding: DFF<Finding>,
}

impl Scheduler {
    pub fn new(profile: &Profile) -> Self {
        with_defaults!(Self {
            control: Control::new(profile.lanes),
            counter: ScanCounter::new(profile.nodes);
            clock, clear, start, budget, hurry, done, conclusion, scans, loaded, walk, upkeep, from_tree,
            to_unit, lane, activity, root_task, lane_held, issue, job, stone, finding
        })
    }
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, counter, root_task, lane_held, issue, job, stone, finding);
        WalkSource::link(&mut self.walk, &mut self.control.walk);
        UpkeepSource::link(&mut self.upkeep, &mut self.control.upkeep);
        self.control.clear.next = self.clear.val();
        self.control.start.next = self.start.val();
        self.control.hurry.next = self.hurry.val();
        self.control.spent.next = self.counter.spent.val();
        self.control.finding.next = self.finding.q.val();
        self.control.issue.next = self.from_tree.issue.val();
        self.done.next = self.control.done.val();
        self.conclusion.next = self.control.conclusion.val();

        self.counter.clear.next = self.clear.val();
        self.counter.budget.next = self.budget.val();
        WorkSource::join(&mut self.control.work, &mut self.counter.work);
        self.counter.finding.next = self.finding.q.val();
        self.scans.next = self.counter.scans.val();

        self.root_task.budget.next = self.budget.val();
        self.root_task.wide.next = self.control.proving.val();
        self.issue.d.next = self.from_tree.issue.val();
        self.job.d.next = self.from_tree.job.val();
        if self.control.state.val() == State::Prove {
            self.issue.d.next = true;
            self.job.d.next = self.root_task.job.val();
        }
        self.lane_held.d.next = self.walk.lane.val();
        self.stone.d.next = self.from_tree.stone.val();
        self.stone.d.next.lane = self.walk.lane.val();
        if self.loaded.val().valid {
            self.stone.d.next = self.loaded.val();
        }
        self.lane.next = self.lane_held.q.val();
        self.to_unit.issue.next = self.issue.q.val();
        self.to_unit.job.next = self.job.q.val();
        self.to_unit.stone.next = self.stone.q.val();
        self.finding.d.next = self.to_unit.finding.val();
        self.from_tree.finding.next = self.finding.q.val();
        self.from_tree.page.next = self.to_unit.page.val();

        match self.control.state.val() {
            State::Peek => self.activity.next = 1.into(),
            State::Judge => self.activity.next = 2.into(),
            State::Walk => self.activity.next = 4.into(),
            State::Walking => self.activity.next = 4.into(),
            State::Sweeping => self.activity.next = 8.into(),
            _ => self.activity.next = 0.into(),
        }
    }
}
