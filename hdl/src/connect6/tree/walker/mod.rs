//! Moves one lane through the tree, from the end of one task to the start of its next.
//!
//! [`Control`] is the state machine, and [`Cursor`] and [`Solver`] hold the registers that it steers.

mod branches;
mod control;
mod cursor;
mod pages;
mod port;
mod solver;
mod state;
mod transpositions;

use rust_hdl::prelude::*;

use super::address::Address;
use super::memory::{Access, Node};
use super::policy::Policy;
use super::trails::{Place, Trails};
use crate::connect6::TreeWeights;
use crate::connect6::cell::{Depth, Lane, StoneWrite};
use crate::connect6::unit::task::{Finding, Page, Task};
use crate::parts::several;
use control::Control;
use cursor::Cursor;
use pages::PageCache;
use port::MemoryPort;
use solver::Solver;
use state::State;

/// Takes in what a lane has found, carries it up the tree, and goes down again for the lane's
/// next task. The way up costs a clock a level and eight; the way down, three a child and four a level.
///
/// `start` is a pulse. `lane`, `resume`, `finding` and `page` hold from two clocks before it until `done`,
/// also a pulse, with which comes `issue` if there is a `job`. `stone` keeps the lane's board in
/// step. A node is written back as the walker leaves it.
#[derive(LogicBlock)]
pub(super) struct Walker {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub max_depth: Signal<In, Depth>,
    pub start: Signal<In, Bit>,
    pub lane: Signal<In, Lane>,
    /// The lane has a finding. Otherwise it is at the root.
    pub resume: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    pub page: Signal<In, Page>,
    pub done: Signal<Out, Bit>,
    pub issue: Signal<Out, Bit>,
    /// With `issue`: a sweep could take the lane's node, or change what the job is for.
    pub exposed: Signal<Out, Bit>,
    pub job: Signal<Out, Task>,
    pub stone: Signal<Out, StoneWrite>,
    /// The tree holds a whole turn.
    pub answerable: Signal<Out, Bit>,
    pub decided: Signal<Out, Bit>,

    pub wanted: Signal<Out, Bit>,
    pub for_root: Signal<Out, Bit>,
    pub granted: Signal<In, Bit>,
    pub grant: Signal<In, Address>,
    pub draining: Signal<In, Bit>,
    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Access>,
    pub written: Signal<Out, Node>,
    pub arrived: Signal<In, Access>,
    pub arrival: Signal<In, Node>,

    control: Control,
    cursor: Cursor,
    solver: Solver,
    port: MemoryPort,
    trails: Trails,
    policy: Policy,
    /// There is one if the unit has a network.
    caches: Vec<PageCache>,
    has_turn: DFF<Bit>,
    root_decided: DFF<Bit>,
    state: Signal<Local, State>,
    place: Signal<Local, Place>,
    node: Signal<Local, Node>,
    /// The finding, or the candidate from the cache that stands in for it.
    found: Signal<Local, Finding>,
}

impl Walker {
    pub fn new(weights: &TreeWeights, lanes: usize, has_pages: bool) -> Self {
        with_defaults!(Self {
            control: Control::new(has_pages),
            caches: several(has_pages.into()),
            port: MemoryPort::new(weights),
            trails: Trails::new(lanes),
            policy: Policy::new(weights);
            clock, clear, max_depth, start, lane, resume, finding, page, done, issue, exposed, job,
            stone, answerable, decided, wanted, for_root, granted, grant, draining, read, write,
            written, arrived, arrival, cursor, solver, has_turn, root_decided, state, place, node,
            found
        })
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, cursor, solver, port, trails, policy);
        dff_setup!(self, clock, has_turn, root_decided);
        self.state.next = self.control.state.val();
        self.place.next = self.cursor.place.val();
        self.node.next = self.cursor.node.val();

        self.found.next = self.finding.val();
        self.control.looked.next = true;
        self.control.hit.next = false;
        for only in 0..self.caches.len() {
            self.caches[only].clock.next = self.clock.val();
            self.caches[only].clear.next = self.clear.val();
            self.caches[only].state.next = self.state.val();
            self.caches[only].place.next = self.place.val();
            self.caches[only].grown.next = self.node.val().child;
            self.caches[only].forcing.next = self.policy.job.val().forcing;
            self.caches[only].finding.next = self.finding.val();
            self.caches[only].page.next = self.page.val();
            self.found.next = self.caches[only].recalled.val();
            self.control.looked.next = self.caches[only].ready.val();
            self.control.hit.next = self.caches[only].hit.val();
        }

        self.control.clear.next = self.clear.val();
        self.control.start.next = self.start.val();
        self.control.resume.next = self.resume.val();
        self.control.finding.next = self.found.val();
        self.control.max_depth.next = self.max_depth.val();
        self.control.draining.next = self.draining.val();
        self.control.kept.next = self.trails.kept.val();
        self.control.place.next = self.place.val();
        self.control.node.next = self.node.val();
        self.control.earned.next = self.policy.earned.val();
        self.control.may_claim.next = self.policy.may_claim.val();
        self.control.arrived.next = self.arrived.val().valid;
        self.control.selected.next = self.port.selected.val();
        self.control.claim.next = self.port.claim.val();
        self.control.descend.next = self.port.descend.val();
        self.control.repeated.next = self.port.repeated.val();
        self.control.fresh.next = self.port.fresh.val();
        self.control.granted.next = self.granted.val();
        self.control.decides.next = self.solver.decides.val();
        self.control.retries.next = self.solver.retries.val();
        self.control.backed_up.next = self.port.backed_up.val();

        self.cursor.clear.next = self.clear.val();
        self.cursor.state.next = self.state.val();
        self.cursor.resume.next = self.resume.val();
        self.cursor.finding.next = self.found.val();
        self.cursor.surprisal.next = self.policy.surprisal.val();
        self.cursor.kept.next = self.trails.kept.val();
        self.cursor.parent.next = self.trails.parent.val();
        self.cursor.arrival.next = self.arrival.val();
        self.cursor.selected.next = self.port.selected.val();
        self.cursor.pulled.next = self.port.pulled.val();
        self.cursor.descend.next = self.port.descend.val();
        self.cursor.child.next = self.port.child.val();
        self.cursor.child_address.next = self.port.child_address.val();
        self.cursor.grant.next = self.grant.val();
        self.cursor.solved.next = self.solver.solved.val();
        self.cursor.backed_up.next = self.port.averaged.val();
        self.cursor.lift.next = self.port.lift.val();

        self.policy.place.next = self.place.val();
        self.policy.node.next = self.node.val();
        self.policy.finding.next = self.found.val();
        self.policy.idle.next = self.state.val() == State::Idle;
        self.policy.descend.next = self.port.descend.val();
        self.policy.child_visits.next = self.port.child.val().visits;
        self.solver.state.next = self.state.val();
        self.solver.place.next = self.place.val();
        self.solver.node.next = self.node.val();
        self.solver.has_more.next = self.policy.has_more.val();
        self.solver.leaf_theirs.next = self.policy.theirs.val();
        self.solver.leaf_distance.next = self.policy.distance.val();
        self.solver.leaf_mean.next = self.policy.mean.val();
        self.trails.lane.next = self.lane.val();
        self.trails.place.next = self.place.val();
        self.trails.descend.next = self.port.going_down.val();
        self.trails.keep.next = self.state.val() == State::Issue;

        self.port.clear.next = self.clear.val();
        self.port.state.next = self.state.val();
        self.port.place.next = self.place.val();
        self.port.node.next = self.node.val();
        self.port.select.next = self.control.select.val();
        self.port.may_claim.next = self.policy.may_claim.val();
        self.port.result.next = self.solver.result.val();
        self.port.has_result.next = self.solver.has_result.val();
        self.port.arrived.next = self.arrived.val();
        self.port.arrival.next = self.arrival.val();
        self.read.next = self.port.read.val();
        self.write.next = self.port.write.val();
        self.written.next = self.port.written.val();

        if self.clear.val() {
            self.has_turn.d.next = false;
            self.root_decided.d.next = false;
        } else if self.state.val() == State::Grow && self.place.val().depth == 1 {
            self.has_turn.d.next = true;
        } else if self.state.val() == State::Root {
            self.root_decided.d.next = self.node.val().decided;
        }
        self.answerable.next = self.has_turn.q.val();
        self.decided.next = self.root_decided.q.val();
        self.done.next = self.control.done.val();
        self.issue.next = self.state.val() == State::Issue;
        self.exposed.next = self.issue.val() && !self.policy.at_root_turn.val();
        self.job.next = self.policy.job.val();
        self.stone.next = self.cursor.stone.val();
        self.wanted.next = self.state.val() == State::Allocate;
        self.for_root.next = self.place.val().depth == 0;
    }
}
