//! Moves one lane through the tree, from the end of one task to the start of its next.
//!
//! ```text
//!  Control --state--> Cursor --at--+--> Policy          the lane's task, and a node's limits
//!     ^                 ^          +--> Trails          each lane's place, and its way back
//!     |                 |          +--> PageCache       candidates that need no task
//!     |                 |          +--> Selector        the child to go down to
//!     |                 |          +--> Transpositions  turns that the tree has already
//!     |                 |          '--> Solver, Backup  a result, on its way up
//!     '-----------------'------------------- answers
//! ```

mod backup;
mod children;
mod control;
mod cursor;
pub(super) mod minimax;
mod pages;
mod policy;
mod selector;
mod solver;
mod state;
mod trails;
mod transpositions;

use rust_hdl::prelude::*;

use super::memory::{Access, Arrival, Update};
use super::ports::WalkSink;
use super::recycler::AllocationSource;
use crate::connect6::cell::Depth;
use crate::connect6::unit::task::TaskSource;
use crate::connect6::{Profile, Weights};
use crate::parts::Optional;
use backup::Backup;
use control::Control;
use cursor::{At, Cursor};
use pages::{CachePort, PageCache};
use policy::Policy;
use selector::{Selection, Selector};
use solver::Solver;
use state::State;
use trails::Trails;
use transpositions::Transpositions;

/// Takes in what a lane has found, carries it up the tree, and goes down again for the lane's
/// next task. The way up costs a clock a level and eight; the way down, three a child and four a level.
/// A node is written back as the walker leaves it.
#[derive(LogicBlock)]
pub(super) struct Walker {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub max_depth: Signal<In, Depth>,
    pub walk: WalkSink,
    pub tasks: TaskSource,
    pub allocation: AllocationSource,
    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Update>,
    pub arrival: Arrival,

    control: Control,
    cursor: Cursor,
    policy: Policy,
    trails: Trails,
    /// Only a network gives pages.
    cache: Optional<PageCache, CachePort>,
    selector: Selector,
    transpositions: Transpositions,
    solver: Solver,
    backup: Backup,
}

impl Walker {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let cache = profile.network(weights).map(|_| PageCache::default());
        with_defaults!(Self {
            control: Control::new(cache.is_some()),
            policy: Policy::new(&weights.tree),
            trails: Trails::new(profile.lanes),
            cache: Optional::new(cache, |cache| (&mut cache.clock, &mut cache.port)),
            selector: Selector::new(&weights.tree);
            clock, clear, max_depth, walk, tasks, allocation, read, write, arrival, cursor, transpositions,
            solver, backup
        })
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, cursor, policy, trails, cache, selector, transpositions);
        clock!(self, clock, solver, backup);

        At::join(&mut self.control.at, &mut self.cursor.at);
        WalkSink::link(&mut self.walk, &mut self.control.walk);
        AllocationSource::link(&mut self.allocation, &mut self.control.allocation);
        Selection::join(&mut self.control.selection, &mut self.selector.selection);
        self.control.max_depth.next = self.max_depth.val();
        self.control.arrived.next = self.arrival.valid.val();
        self.control.kept.next = self.trails.kept.val();
        self.control.limits.next = self.policy.limits.val();
        self.control.recalled.next = self.cache.port.recalled.val();
        self.control.repeated.next = self.transpositions.repeated.val();
        self.control.fresh.next = self.transpositions.fresh.val();
        self.control.decides.next = self.solver.decides.val();
        self.control.retries.next = self.solver.retries.val();
        self.control.backed_up.next = self.backup.done.val();

        Selection::join(&mut self.cursor.selection, &mut self.selector.selection);
        self.cursor.clear.next = self.clear.val();
        self.cursor.state.next = self.control.state.val();
        self.cursor.resume.next = self.walk.resume.val();
        self.cursor.finding.next = self.tasks.finding.val();
        self.cursor.recalled.next = self.cache.port.recalled.val();
        self.cursor.surprisal.next = self.policy.surprisal.val();
        self.cursor.kept.next = self.trails.kept.val();
        self.cursor.parent.next = self.trails.parent.val();
        self.cursor.arrival.next = self.arrival.node.val();
        self.cursor.era.next = self.allocation.era.val();
        self.cursor.grant.next = self.allocation.address.val();
        self.cursor.solved.next = self.solver.solved.val();
        self.cursor.backup.next = self.backup.write.val();
        self.cursor.backed_up.next = self.backup.done.val();
        self.tasks.stone.next = self.cursor.stone.val();
        self.write.next = self.cursor.write.val();

        At::join(&mut self.policy.at, &mut self.cursor.at);
        Selection::join(&mut self.policy.selection, &mut self.selector.selection);
        self.tasks.issue.next = self.control.state.val() == State::Issue;
        self.tasks.job.next = self.policy.job.val();

        At::join(&mut self.trails.at, &mut self.cursor.at);
        self.trails.lane.next = self.walk.lane.val();
        self.trails.descend.next = self.selector.selection.descend.val();

        At::join(&mut self.cache.port.at, &mut self.cursor.at);
        self.cache.port.forcing.next = self.policy.job.val().forcing;
        self.cache.port.page.next = self.tasks.page.val();

        At::join(&mut self.selector.at, &mut self.cursor.at);
        Arrival::link(&mut self.arrival, &mut self.selector.arrival);
        self.selector.era.next = self.allocation.era.val();
        self.selector.start.next = self.control.select.val();
        self.selector.may_claim.next = self.policy.limits.val().may_claim;

        At::join(&mut self.transpositions.at, &mut self.cursor.at);
        Arrival::link(&mut self.arrival, &mut self.transpositions.arrival);

        At::join(&mut self.solver.at, &mut self.cursor.at);
        self.solver.has_more.next = self.policy.limits.val().has_more;

        At::join(&mut self.backup.at, &mut self.cursor.at);
        Arrival::link(&mut self.arrival, &mut self.backup.arrival);
        self.backup.result.next = self.solver.result.val();
        self.backup.has_result.next = self.solver.has_result.val();

        self.read.next = self.selector.read.val();
        if self.cursor.read.val().valid {
            self.read.next = self.cursor.read.val();
        } else if self.control.state.val() == State::Compare {
            self.read.next = self.transpositions.read.val();
        }
    }
}
