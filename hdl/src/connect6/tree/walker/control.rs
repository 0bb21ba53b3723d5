//! The walker's state machine.

use rust_hdl::prelude::*;

use super::branches::Branches;
use super::state::State;
use crate::connect6::cell::Depth;
use crate::connect6::tree::memory::Node;
use crate::connect6::tree::trails::Place;
use crate::connect6::unit::task::{Finding, TaskKind};

/// Steps through the [`State`]s. `select` and `done` follow the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub resume: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    pub max_depth: Signal<In, Depth>,
    pub draining: Signal<In, Bit>,
    /// The place that `Idle` takes up, and the one that the lane is at.
    pub kept: Signal<In, Place>,
    pub place: Signal<In, Place>,
    pub node: Signal<In, Node>,
    /// The node has just earned a threat search.
    pub earned: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,
    /// The answers of the memory, the selector, the recycler, the solver and the backup.
    pub arrived: Signal<In, Bit>,
    pub selected: Signal<In, Bit>,
    pub claim: Signal<In, Bit>,
    pub descend: Signal<In, Bit>,
    pub granted: Signal<In, Bit>,
    pub decides: Signal<In, Bit>,
    pub retries: Signal<In, Bit>,
    pub backed_up: Signal<In, Bit>,
    /// The turn is in the tree in the other order, or is not.
    pub repeated: Signal<In, Bit>,
    pub fresh: Signal<In, Bit>,
    /// The cache of pages has looked, and has the candidate.
    pub looked: Signal<In, Bit>,
    pub hit: Signal<In, Bit>,

    pub state: Signal<Out, State>,
    /// Starts the selector.
    pub select: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    branches: Branches,
    now: DFF<State>,
    /// The state for the node that is awaited.
    then: DFF<State>,
    has_set_out: DFF<Bit>,
    after_claim: Constant<State>,
}

impl Control {
    pub fn new(has_pages: bool) -> Self {
        with_defaults!(Self {
            after_claim: Constant::new(if has_pages { State::Recall } else { State::Issue });
            clock, clear, start, resume, finding, max_depth, draining, kept, place, node, earned, may_claim,
            arrived, selected, claim, descend, granted, decides, retries, backed_up, looked, hit, state, select,
            done, now, then, has_set_out, branches, repeated, fresh
        })
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, then, has_set_out);
        self.state.next = self.now.q.val();
        self.branches.finding.next = self.finding.val();
        self.branches.max_depth.next = self.max_depth.val();
        self.branches.draining.next = self.draining.val();
        self.branches.place.next = self.place.val();
        self.branches.node.next = self.node.val();
        self.branches.earned.next = self.earned.val();
        self.branches.may_claim.next = self.may_claim.val();
        self.select.next =
            self.now.q.val() == State::Choose && self.branches.after_choose.val() == State::Select;
        self.done.next = false;
        match self.now.q.val() {
            State::Idle => {
                self.has_set_out.d.next = false;
                self.then.d.next = State::Root;
                if self.resume.val() {
                    self.then.d.next = State::Take;
                }
                if self.start.val() {
                    self.now.d.next = State::Fetch;
                    if self.resume.val()
                        && self.finding.val().has_page
                        && self.kept.val().kind == TaskKind::Rank
                    {
                        self.now.d.next = State::Store;
                    }
                }
            }
            State::Store => {
                self.then.d.next = State::Recall;
                self.now.d.next = State::Await;
            }
            State::Fetch => self.now.d.next = State::Await,
            State::Await => {
                if self.arrived.val() {
                    self.now.d.next = self.then.q.val();
                }
            }
            State::Root => {
                self.has_set_out.d.next = true;
                self.now.d.next = State::Choose;
                if self.has_set_out.q.val() || self.draining.val() || self.node.val().decided {
                    self.done.next = true;
                    self.now.d.next = State::Idle;
                }
            }
            State::Take => self.now.d.next = self.branches.after_take.val(),
            State::Choose => self.now.d.next = self.branches.after_choose.val(),
            State::Select => {
                if self.descend.val() {
                    self.now.d.next = State::Choose;
                } else if self.claim.val() {
                    self.now.d.next = State::Claim;
                } else if self.selected.val() {
                    self.now.d.next = State::BackUp;
                }
            }
            State::Claim => self.now.d.next = self.after_claim.val(),
            State::Recall => {
                if self.looked.val() && self.hit.val() {
                    self.now.d.next = State::Take;
                } else if self.looked.val() {
                    self.now.d.next = State::Issue;
                }
            }
            State::Compare => {
                if self.repeated.val() {
                    self.now.d.next = State::Retract;
                } else if self.fresh.val() {
                    self.now.d.next = State::Issue;
                }
            }
            State::Retract => self.now.d.next = State::Decide,
            State::Issue => {
                self.done.next = true;
                self.now.d.next = State::Idle;
            }
            State::Allocate => self.now.d.next = State::Link,
            State::Link => {
                if self.granted.val() {
                    self.now.d.next = State::Grow;
                }
            }
            State::Grow => self.now.d.next = self.branches.after_grow.val(),
            State::Decide => {
                self.now.d.next = State::BackUp;
                if self.decides.val() {
                    self.now.d.next = State::Climb;
                } else if self.retries.val() {
                    self.now.d.next = State::Choose;
                }
            }
            State::Climb => {
                self.then.d.next = State::Decide;
                self.now.d.next = State::Fetch;
                if self.place.val().depth == 0 {
                    self.now.d.next = State::Root;
                }
            }
            State::BackUp => self.now.d.next = State::Ascend,
            // The depth runs a level ahead of the reads, so it has wrapped when the root is read.
            State::Ascend => {
                if self.place.val().depth == 63 {
                    self.now.d.next = State::Settle;
                }
            }
            State::Settle => {
                if self.backed_up.val() {
                    self.now.d.next = State::Root;
                }
            }
        }
        if self.clear.val() {
            self.now.d.next = State::Idle;
        }
    }
}
