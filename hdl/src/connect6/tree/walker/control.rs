//! The walker's state machine.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::pages::Recalled;
use super::policy::Limits;
use super::selector::Selection;
use super::state::State;
use super::trails::Place;
use crate::connect6::cell::Depth;
use crate::connect6::tree::ports::WalkSink;
use crate::connect6::tree::recycler::AllocationSource;
use crate::connect6::unit::task::TaskKind;

/// Steps through the [`State`]s. `select` and the two ports follow the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub walk: WalkSink,
    pub allocation: AllocationSource,
    pub at: At,
    pub max_depth: Signal<In, Depth>,
    /// The place that `Idle` takes up.
    pub kept: Signal<In, Place>,
    /// The answers of the policy, the cache, the selector, the memory, the solver and the backup.
    pub limits: Signal<In, Limits>,
    pub recalled: Signal<In, Recalled>,
    pub selection: Selection,
    pub arrived: Signal<In, Bit>,
    pub decides: Signal<In, Bit>,
    pub retries: Signal<In, Bit>,
    pub backed_up: Signal<In, Bit>,
    /// The turn is in the tree in the other order, or is not.
    pub repeated: Signal<In, Bit>,
    pub fresh: Signal<In, Bit>,

    pub state: Signal<Out, State>,
    /// Starts the selector.
    pub select: Signal<Out, Bit>,

    now: DFF<State>,
    /// The state for the node that is awaited.
    then: DFF<State>,
    has_set_out: DFF<Bit>,
    has_turn: DFF<Bit>,
    root_decided: DFF<Bit>,
    after_claim: Constant<State>,
}

impl Control {
    pub fn new(has_pages: bool) -> Self {
        with_defaults!(Self {
            after_claim: Constant::new(if has_pages { State::Recall } else { State::Issue });
            clock, walk, allocation, at, max_depth, kept, limits, recalled, selection, arrived, decides,
            retries, backed_up, repeated, fresh, state, select, now, then, has_set_out, has_turn, root_decided
        })
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, then, has_set_out, has_turn, root_decided);
        self.state.next = self.now.q.val();
        self.select.next = false;
        self.walk.done.next = false;
        match self.now.q.val() {
            State::Idle => {
                self.has_set_out.d.next = false;
                self.then.d.next = State::Root;
                if self.walk.resume.val() {
                    self.then.d.next = State::Take;
                }
                if self.walk.start.val() {
                    self.now.d.next = State::Fetch;
                    if self.walk.resume.val()
                        && self.at.finding.val().has_page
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
                self.root_decided.d.next = self.at.node.val().decided;
                self.now.d.next = State::Choose;
                if self.has_set_out.q.val()
                    || self.allocation.draining.val()
                    || self.at.node.val().decided
                {
                    self.walk.done.next = true;
                    self.now.d.next = State::Idle;
                }
            }
            State::Take => {
                self.now.d.next = State::Decide;
                if self.at.place.val().kind == TaskKind::Prove {
                    if !self.at.finding.val().found {
                        self.now.d.next = State::BackUp;
                    }
                } else if self.at.place.val().kind == TaskKind::Assess {
                    // A refuted turn gets no node, unless it might have to be played.
                    if !self.at.finding.val().found || self.at.place.val().depth == 1 {
                        self.now.d.next = State::Allocate;
                    }
                } else if self.at.finding.val().found {
                    self.now.d.next = State::Allocate;
                    if self.at.second.val() {
                        self.now.d.next = State::Compare;
                    }
                }
            }
            State::Choose => {
                self.now.d.next = State::BackUp;
                if self.limits.val().earned {
                    self.now.d.next = State::Issue;
                } else if !self.at.node.val().decided && !self.allocation.draining.val() {
                    if self.at.place.val().depth == self.max_depth.val() {
                        self.now.d.next = State::Issue;
                    } else if self.at.node.val().child != 0 {
                        self.select.next = true;
                        self.now.d.next = State::Select;
                    } else if self.limits.val().may_claim {
                        self.now.d.next = State::Claim;
                    }
                }
            }
            State::Select => {
                if self.selection.descend.val() {
                    self.now.d.next = State::Choose;
                } else if self.selection.claim.val() {
                    self.now.d.next = State::Claim;
                } else if self.selection.done.val() {
                    self.now.d.next = State::BackUp;
                }
            }
            State::Claim => self.now.d.next = self.after_claim.val(),
            State::Recall => {
                if self.recalled.val().ready && self.recalled.val().hit {
                    self.now.d.next = State::Take;
                } else if self.recalled.val().ready {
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
                self.walk.done.next = true;
                self.now.d.next = State::Idle;
            }
            State::Allocate => self.now.d.next = State::Link,
            State::Link => {
                if self.allocation.granted.val() {
                    self.now.d.next = State::Grow;
                }
            }
            State::Grow => {
                self.has_turn.d.next = self.has_turn.q.val() || self.at.place.val().depth == 1;
                self.now.d.next = State::Choose;
                if self.at.place.val().kind == TaskKind::Assess && self.at.finding.val().found {
                    self.now.d.next = State::Decide;
                } else if self.at.place.val().kind == TaskKind::Assess
                    && !self.at.finding.val().forced
                {
                    self.now.d.next = State::BackUp;
                }
            }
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
                if self.at.place.val().depth == 0 {
                    self.now.d.next = State::Root;
                }
            }
            State::BackUp => self.now.d.next = State::Ascend,
            // The depth runs a level ahead of the reads, so it has wrapped when the root is read.
            State::Ascend => {
                if self.at.place.val().depth.all() {
                    self.now.d.next = State::Settle;
                }
            }
            State::Settle => {
                if self.backed_up.val() {
                    self.now.d.next = State::Root;
                }
            }
        }
        if self.at.clear.val() {
            self.now.d.next = State::Idle;
            self.has_turn.d.next = false;
            self.root_decided.d.next = false;
        }
        self.walk.exposed.next =
            self.now.q.val() == State::Issue && !self.limits.val().at_root_turn;
        self.walk.weighed.next = self.selection.weighed.val();
        self.walk.answerable.next = self.has_turn.q.val();
        self.walk.decided.next = self.root_decided.q.val();
        self.allocation.wanted.next = self.now.q.val() == State::Allocate;
        self.allocation.for_root.next = self.at.place.val().depth == 0;
    }
}
