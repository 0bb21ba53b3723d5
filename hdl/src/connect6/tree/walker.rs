//! Moves one lane through the tree, from the end of one task to the start of its next.

use rust_hdl::prelude::*;

use super::averager::Averager;
use super::memory::{Access, Address, Mean, Node};
use super::policy::Policy;
use super::selector::Selector;
use super::trails::{Place, Trails};
use crate::connect6::TreeWeights;
use crate::connect6::cell::{Depth, Lane, Touch};
use crate::connect6::sizes::{MAX_CANDIDATES, MEAN_EVEN, MEAN_SWING};
use crate::connect6::unit::task::{Distance, Errand, Finding, Task, Width};
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// A node is on its way from the memory; `then` is the state for it.
    Await,
    /// Count a visit to the root.
    SetOut,
    Take,
    Choose,
    Select,
    Descend,
    Claim,
    Issue,
    Allocate,
    Link,
    Grow,
    Decide,
    /// Four clocks to move the mean and go up, while the parent is read.
    BackUp,
    Weigh,
    Apply,
    Ascend,
}

/// Takes in what a lane has found, carries it up the tree, and goes down again for the lane's
/// next task. A level costs five clocks on the way up, and on the way down two a child and nine.
///
/// `start` is a pulse. `lane`, `resume` and `finding` hold from two clocks before it until `done`,
/// also a pulse, with which comes `issue` if there is a `job`. `touch` keeps the lane's board in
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
    pub done: Signal<Out, Bit>,
    pub issue: Signal<Out, Bit>,
    /// With `issue`: a sweep could take the lane's node, or change what the job is for.
    pub exposed: Signal<Out, Bit>,
    pub job: Signal<Out, Task>,
    pub touch: Signal<Out, Touch>,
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
    pub arrived: Signal<In, Bit>,
    pub arrival: Signal<In, Node>,

    state: DFF<State>,
    then: DFF<State>,
    place: DFF<Place>,
    node: DFF<Node>,
    parent: DFF<Address>,
    /// The older sibling of the node that is being grown.
    sibling: DFF<Address>,
    effort: DFF<Bits<2>>,
    result: DFF<Mean>,
    has_result: DFF<Bit>,
    /// The result that decides nodes on its way up.
    theirs: DFF<Bit>,
    distance: DFF<Distance>,
    presumed: DFF<Bit>,
    /// A lane whose own candidate was refuted tries another at the same node.
    retry: DFF<Bit>,
    set_out: DFF<Bit>,
    at_root: DFF<Bit>,
    has_turn: DFF<Bit>,
    root_decided: DFF<Bit>,

    selector: Selector,
    averager: Averager,
    trails: Trails,
    policy: Policy,
    depth: Signal<Local, Depth>,
    them: Signal<Local, Bit>,
    /// The mean of a game that is won by the side of `theirs`, and by the node's winner.
    verdict: Signal<Local, Mean>,
    node_verdict: Signal<Local, Mean>,
    mean_won: Constant<Mean>,
    mean_lost: Constant<Mean>,
    new_root: Constant<Node>,
    no_more: Constant<Width>,
}

impl Walker {
    pub fn new(weights: &TreeWeights) -> Self {
        with_defaults!(Self {
            selector: Selector::new(weights),
            policy: Policy::new(weights),
            mean_won: constant(MEAN_EVEN + MEAN_SWING),
            mean_lost: constant(MEAN_EVEN - MEAN_SWING),
            new_root: Constant::new(Node { mean: MEAN_EVEN.to_bits(), ..Node::default() }),
            no_more: constant(MAX_CANDIDATES);
            clock, clear, max_depth, start, lane, resume, finding, done, issue, exposed, job, touch, answerable, decided, wanted,
            for_root, granted, grant, draining, read, write, written, arrived, arrival, state, then, place, node, parent,
            sibling, effort, result, has_result, theirs, distance, presumed, retry, set_out, at_root, has_turn,
            root_decided, averager, trails, depth, them, verdict, node_verdict
        })
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, then, place, node, parent, sibling, effort, result);
        dff_setup!(self, clock, has_result, theirs, distance, presumed, retry, set_out);
        dff_setup!(self, clock, at_root, has_turn, root_decided);
        clock!(self, clock, selector, averager, trails, policy);

        self.depth.next = self.place.q.val().depth;
        self.them.next = self.depth.val().get_bit(1);
        self.policy.place.next = self.place.q.val();
        self.policy.node.next = self.node.q.val();
        self.policy.finding.next = self.finding.val();
        self.policy.effort.next = self.effort.q.val();
        self.policy.child_visits.next = self.selector.child.val().visits;
        self.verdict.next = self.mean_won.val();
        if self.theirs.q.val() {
            self.verdict.next = self.mean_lost.val();
        }
        self.node_verdict.next = self.mean_won.val();
        if self.node.q.val().theirs {
            self.node_verdict.next = self.mean_lost.val();
        }
        self.selector.clear.next = self.clear.val();
        self.selector.parent.next = self.node.q.val();
        self.selector.them.next = self.them.val();
        self.selector.may_claim.next = self.policy.may_claim.val();
        self.selector.arrived.next = self.arrived.val();
        self.selector.node.next = self.arrival.val();
        self.averager.mean.next = self.node.q.val().mean;
        self.averager.visits.next = self.node.q.val().visits;
        self.averager.result.next = self.result.q.val();
        self.trails.lane.next = self.lane.val();
        self.trails.place.next = self.place.q.val();

        self.selector.start.next = false;
        self.done.next = false;
        self.touch.next.valid = false;
        self.touch.next.slot = 0.into();
        self.touch.next.point = self.place.q.val().point;
        self.touch.next.us = false;
        self.touch.next.them = false;
        match self.state.q.val() {
            State::Idle => {
                self.place.d.next = self.trails.kept.val();
                self.then.d.next = State::Take;
                self.set_out.d.next = false;
                self.effort.d.next = 0.into();
                if !self.resume.val() {
                    self.place.d.next.address = 0.into();
                    self.place.d.next.depth = 0.into();
                    self.then.d.next = State::SetOut;
                }
                if self.start.val() {
                    self.state.d.next = State::Await;
                }
            }
            State::Await => {
                self.node.d.next = self.arrival.val();
                self.parent.d.next = self.trails.parent.val();
                if self.arrived.val() {
                    self.state.d.next = self.then.q.val();
                }
            }
            State::SetOut => {
                if self.node.q.val().visits != 0xffff {
                    self.node.d.next.visits = self.node.q.val().visits + 1;
                }
                self.set_out.d.next = true;
                self.state.d.next = State::Choose;
            }
            State::Take => {
                self.theirs.d.next = self.policy.theirs.val();
                self.distance.d.next = self.policy.distance.val();
                self.presumed.d.next = false;
                self.retry.d.next = self.place.q.val().errand != Errand::Prove;
                self.result.d.next = self.policy.mean.val();
                self.has_result.d.next = self.place.q.val().errand == Errand::Assess;
                self.then.d.next = State::BackUp;
                self.state.d.next = State::Decide;
                if self.place.q.val().errand == Errand::Prove {
                    if !self.finding.val().found {
                        self.state.d.next = State::BackUp;
                    }
                } else if self.place.q.val().errand == Errand::Assess {
                    // A refuted turn gets no node, unless it might have to be played.
                    if self.finding.val().found && self.depth.val() != 1 {
                        self.touch.next.valid = true;
                    } else {
                        self.state.d.next = State::Allocate;
                    }
                } else if self.finding.val().found {
                    self.node.d.next.presumed = self.node.q.val().presumed
                        || (!self.node.q.val().decided && !self.finding.val().forced);
                    self.place.d.next.point = self.finding.val().first;
                    self.place.d.next.tag = bit_cast::<5, 4>(self.policy.doubt.val());
                    self.touch.next.valid = true;
                    self.touch.next.point = self.finding.val().first;
                    self.touch.next.us = !self.them.val();
                    self.touch.next.them = self.them.val();
                    self.state.d.next = State::Allocate;
                    if self.depth.val().get_bit(0) {
                        self.place.d.next.errand = Errand::Assess;
                        self.state.d.next = State::Issue;
                    }
                } else {
                    self.node.d.next.tried = self.no_more.val();
                    self.theirs.d.next = !self.them.val();
                    self.distance.d.next = 0.into();
                }
            }

            // The way down.
            State::Choose => {
                self.result.d.next = self.node_verdict.val();
                self.has_result.d.next = self.node.q.val().decided;
                self.then.d.next = State::BackUp;
                self.place.d.next.errand = Errand::Prove;
                self.state.d.next = State::BackUp;
                if self.effort.q.val() != 0 {
                    self.state.d.next = State::Issue;
                } else if !self.node.q.val().decided && !self.draining.val() {
                    if self.depth.val() == self.max_depth.val() {
                        self.state.d.next = State::Issue;
                    } else if self.node.q.val().child != 0 {
                        self.selector.start.next = true;
                        self.state.d.next = State::Select;
                    } else if self.policy.may_claim.val() {
                        self.state.d.next = State::Claim;
                    }
                }
            }
            State::Select => {
                if self.selector.done.val() {
                    self.state.d.next = State::BackUp;
                    if self.selector.claim.val() {
                        self.state.d.next = State::Claim;
                    } else if self.selector.found.val() {
                        self.state.d.next = State::Descend;
                    }
                }
            }
            State::Descend => {
                self.node.d.next = self.selector.child.val();
                if self.selector.child.val().visits != 0xffff {
                    self.node.d.next.visits = self.selector.child.val().visits + 1;
                }
                self.effort.d.next = self.policy.earned.val();
                self.place.d.next.address = self.selector.child_address.val();
                self.touch.next.valid = true;
                self.touch.next.point = self.selector.child.val().point;
                self.touch.next.us = !self.them.val();
                self.touch.next.them = self.them.val();
                self.state.d.next = State::Choose;
            }
            State::Claim => {
                self.place.d.next.errand = Errand::Rank;
                self.place.d.next.tag = self.node.q.val().tried;
                self.node.d.next.tried = self.node.q.val().tried + 1;
                self.node.d.next.open = self.node.q.val().open + 1;
                self.state.d.next = State::Issue;
            }
            State::Issue => {
                self.done.next = true;
                self.state.d.next = State::Idle;
            }

            // A new node, for the stone that is already on the board.
            State::Allocate => {
                self.sibling.d.next = self.node.q.val().child;
                self.state.d.next = State::Link;
            }
            State::Link => {
                self.node.d.next.child = self.grant.val();
                if self.granted.val() {
                    self.state.d.next = State::Grow;
                }
            }
            State::Grow => {
                self.node.d.next = self.new_root.val();
                self.node.d.next.point = self.place.q.val().point;
                self.node.d.next.sibling = self.sibling.q.val();
                self.node.d.next.visits = 1.into();
                self.node.d.next.mean = self.node.q.val().mean;
                self.node.d.next.doubt = bit_cast::<4, 5>(self.place.q.val().tag);
                self.place.d.next.address = self.node.q.val().child;
                self.has_turn.d.next = self.has_turn.q.val() || self.depth.val() == 1;
                self.retry.d.next = false;
                self.state.d.next = State::Choose;
                if self.place.q.val().errand == Errand::Assess {
                    if self.finding.val().found {
                        self.state.d.next = State::Decide;
                    } else if !self.finding.val().forced {
                        self.state.d.next = State::BackUp;
                    }
                }
            }

            // The way up.
            State::Decide => {
                self.result.d.next = self.node_verdict.val();
                self.has_result.d.next = true;
                self.then.d.next = State::BackUp;
                self.retry.d.next = false;
                self.state.d.next = State::BackUp;
                if !self.node.q.val().decided {
                    self.result.d.next = self.verdict.val();
                    self.node.d.next.distance = self.distance.q.val();
                    self.node.d.next.presumed = self.presumed.q.val();
                    if self.theirs.q.val() != self.them.val() {
                        self.node.d.next.open = self.node.q.val().open - 1;
                        if self.node.q.val().distance > self.distance.q.val() {
                            self.distance.d.next = self.node.q.val().distance;
                            self.node.d.next.distance = self.node.q.val().distance;
                        }
                        self.presumed.d.next = self.presumed.q.val() || self.node.q.val().presumed;
                        self.node.d.next.presumed =
                            self.presumed.q.val() || self.node.q.val().presumed;
                    }
                    if self.theirs.q.val() == self.them.val()
                        || (self.node.q.val().open == 1 && !self.policy.has_more.val())
                    {
                        self.node.d.next.decided = true;
                        self.node.d.next.theirs = self.theirs.q.val();
                        self.has_result.d.next = false;
                        self.then.d.next = State::Decide;
                    } else if self.retry.q.val() {
                        self.state.d.next = State::Choose;
                    }
                }
            }
            State::BackUp => {
                self.at_root.d.next = self.depth.val() == 0;
                self.state.d.next = State::Weigh;
            }
            State::Weigh => self.state.d.next = State::Apply,
            State::Apply => {
                if self.has_result.q.val() {
                    self.node.d.next.mean = self.averager.moved.val();
                }
                if !self.at_root.q.val() {
                    self.place.d.next.depth = self.depth.val() - 1;
                }
                self.state.d.next = State::Ascend;
            }
            State::Ascend => {
                self.touch.next.point = self.node.q.val().point;
                if !self.at_root.q.val() {
                    self.touch.next.valid = true;
                    self.place.d.next.address = self.parent.q.val();
                    self.state.d.next = State::Await;
                } else if self.set_out.q.val() || self.draining.val() || self.node.q.val().decided {
                    self.root_decided.d.next = self.node.q.val().decided;
                    self.done.next = true;
                    self.state.d.next = State::Idle;
                } else {
                    self.state.d.next = State::SetOut;
                }
            }
        }
        self.trails.descend.next =
            self.state.q.val() == State::Descend || self.state.q.val() == State::Grow;
        if self.trails.descend.val() {
            self.parent.d.next = self.place.q.val().address;
            self.place.d.next.depth = self.depth.val() + 1;
        }

        self.read.next = self.selector.read.val();
        if self.state.q.val() == State::Apply {
            self.read.next.valid = !self.at_root.q.val();
            self.read.next.address = self.parent.q.val();
        } else if self.start.val() {
            self.read.next.valid = true;
            self.read.next.address = self.place.q.val().address;
        }
        self.issue.next = self.state.q.val() == State::Issue;
        self.exposed.next = self.state.q.val() == State::Issue && !self.policy.at_root_turn.val();
        self.trails.keep.next = self.state.q.val() == State::Issue;
        self.write.next.valid = self.trails.descend.val()
            || self.state.q.val() == State::Issue
            || self.state.q.val() == State::Ascend
            || self.clear.val();
        self.write.next.address = self.place.q.val().address;
        self.written.next = self.node.q.val();
        if self.clear.val() {
            self.state.d.next = State::Idle;
            self.node.d.next = self.new_root.val();
            self.place.d.next.address = 0.into();
            self.has_turn.d.next = false;
            self.root_decided.d.next = false;
        }

        self.job.next = self.policy.job.val();
        self.wanted.next = self.state.q.val() == State::Allocate;
        self.for_root.next = self.depth.val() == 0;
        self.answerable.next = self.has_turn.q.val();
        self.decided.next = self.root_decided.q.val();
    }
}
