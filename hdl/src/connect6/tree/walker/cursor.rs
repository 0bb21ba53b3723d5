//! The walker's registers: where the lane is, and the node that is there.

use rust_hdl::prelude::*;

use super::pages::Recalled;
use super::selector::Selection;
use super::state::State;
use super::trails::Place;
use crate::connect6::cell::StoneWrite;
use crate::connect6::sizes::{MAX_CANDIDATES, MEAN_EVEN};
use crate::connect6::tree::memory::{Access, Address, Node, Update};
use crate::connect6::unit::task::{Finding, TaskKind, WIDTH_BITS};
use crate::search::words::{SURPRISAL_BITS, Surprisal};

constants!(MAX_CANDIDATES);

bundle! {
    /// What the walker is doing, and where. Each of its blocks works from this.
    pub(super) struct AtSource {
        pub clear: Signal<Out, Bit>,
        pub state: Signal<Out, State>,
        pub place: Signal<Out, Place>,
        /// The next stone is the second of its turn; and it is laid by the root's opponent.
        pub second: Signal<Out, Bit>,
        pub them: Signal<Out, Bit>,
        pub node: Signal<Out, Node>,
        /// The lane's finding, or the candidate from the cache that stands in for it.
        pub finding: Signal<Out, Finding>,
    }

    pub(super) struct At;
}

/// Changes the place and the node as each state wants, and keeps the lane's board in step with them.
/// All three show a state's work in the clock after it. `read` and `write` follow the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Cursor {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub state: Signal<In, State>,
    pub resume: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    pub recalled: Signal<In, Recalled>,
    /// Of the candidate that was found.
    pub surprisal: Signal<In, Surprisal>,
    /// From the trails, the memory, the selector, the recycler and the solver.
    pub kept: Signal<In, Place>,
    pub parent: Signal<In, Address>,
    pub arrival: Signal<In, Node>,
    pub selection: Selection,
    pub grant: Signal<In, Address>,
    pub era: Signal<In, Bit>,
    pub solved: Signal<In, Node>,
    /// The backup's write, whose stone comes off the board unless it is the last, which is the root.
    pub backup: Signal<In, Update>,
    pub backed_up: Signal<In, Bit>,

    pub at: AtSource,
    pub stone: Signal<Out, StoneWrite>,
    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Update>,

    place: DFF<Place>,
    node: DFF<Node>,
    change: DFF<StoneWrite>,
    /// The older sibling of the node that is being grown.
    sibling: DFF<Address>,
    laying: Signal<Local, Bit>,
    averaged: Signal<Local, Node>,
    /// The node as the walker leaves it.
    left: Signal<Local, Node>,
    new_root: Constant<Node>,
    constants: Constants,
}

impl Default for Cursor {
    fn default() -> Self {
        with_defaults!(Self {
            new_root: Constant::new(Node { mean: MEAN_EVEN.to_bits(), ..Node::default() });
            clock, clear, state, resume, finding, recalled, surprisal, kept, parent, arrival, selection,
            grant, era, solved, backup, backed_up, at, stone, read, write, place, node, change, sibling, laying,
            averaged, left, constants
        })
    }
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, place, node, change, sibling);
        self.at.clear.next = self.clear.val();
        self.at.state.next = self.state.val();
        self.at.place.next = self.place.q.val();
        self.at.second.next = (self.place.q.val().depth & 1) == 1;
        self.at.them.next = (self.place.q.val().depth & 2) == 2;
        self.at.node.next = self.node.q.val();
        self.at.finding.next = self.finding.val();
        if self.recalled.val().stands_in {
            self.at.finding.next.found = self.recalled.val().exists;
            self.at.finding.next.forced = false;
            self.at.finding.next.first = self.recalled.val().point;
            self.at.finding.next.surprisal = self.recalled.val().surprisal;
        }

        self.stone.next = self.change.q.val();
        self.laying.next = false;
        self.averaged.next = self.backup.val().node;
        self.change.d.next.valid = self.backup.val().valid && !self.backed_up.val();
        self.change.d.next.lane = 0.into();
        self.change.d.next.point = self.averaged.val().point;
        match self.state.val() {
            State::Idle => {
                self.place.d.next = self.kept.val();
                if !self.resume.val() {
                    self.place.d.next.address = 0.into();
                    self.place.d.next.depth = 0.into();
                }
            }
            State::Await => self.node.d.next = self.arrival.val(),
            State::Root => {
                self.place.d.next.address = 0.into();
                self.place.d.next.depth = 0.into();
                if !self.node.q.val().visits.all() {
                    self.node.d.next.visits = self.node.q.val().visits + 1;
                }
            }
            State::Take => {
                self.change.d.next.point = self.place.q.val().point;
                if self.place.q.val().kind == TaskKind::Assess {
                    self.change.d.next.valid =
                        self.at.finding.val().found && self.place.q.val().depth != 1;
                } else if self.place.q.val().kind == TaskKind::Rank && !self.at.finding.val().found
                {
                    self.node.d.next.tried = MAX_CANDIDATES.to_bits();
                } else if self.place.q.val().kind == TaskKind::Rank {
                    self.node.d.next.presumed = self.node.q.val().presumed
                        || (!self.node.q.val().decided && !self.at.finding.val().forced);
                    self.place.d.next.point = self.at.finding.val().first;
                    self.place.d.next.tag =
                        bit_cast::<WIDTH_BITS, SURPRISAL_BITS>(self.surprisal.val());
                    self.change.d.next.valid = true;
                    self.change.d.next.point = self.at.finding.val().first;
                    self.laying.next = true;
                    if self.at.second.val() {
                        self.place.d.next.kind = TaskKind::Assess;
                    }
                }
            }
            State::Retract => {
                self.change.d.next.valid = true;
                self.change.d.next.point = self.place.q.val().point;
            }
            State::Choose => self.place.d.next.kind = TaskKind::Prove,
            State::Select => {
                self.change.d.next.valid = self.selection.descend.val();
                self.change.d.next.point = self.selection.child.val().point;
                self.laying.next = true;
                if self.selection.descend.val() {
                    self.node.d.next = self.selection.child.val();
                    self.place.d.next.address = self.selection.address.val();
                    self.place.d.next.depth = self.place.q.val().depth + 1;
                } else if self.selection.done.val() {
                    self.node.d.next.mean = self.selection.pulled.val();
                }
            }
            State::Claim => {
                self.place.d.next.kind = TaskKind::Rank;
                self.place.d.next.tag = self.node.q.val().tried;
                self.node.d.next.tried = self.node.q.val().tried + 1;
                self.node.d.next.open = self.node.q.val().open + 1;
            }
            State::Allocate => self.sibling.d.next = self.node.q.val().child,
            State::Link => self.node.d.next.child = self.grant.val(),
            State::Grow => {
                self.node.d.next = self.new_root.val();
                self.node.d.next.point = self.place.q.val().point;
                self.node.d.next.sibling = self.sibling.q.val();
                self.node.d.next.visits = 1.into();
                self.node.d.next.mark = self.era.val();
                self.node.d.next.mean = self.node.q.val().mean;
                self.node.d.next.surprisal =
                    bit_cast::<SURPRISAL_BITS, WIDTH_BITS>(self.place.q.val().tag);
                self.place.d.next.address = self.node.q.val().child;
                self.place.d.next.depth = self.place.q.val().depth + 1;
            }
            State::Decide => self.node.d.next = self.solved.val(),
            State::Climb => {
                self.change.d.next.valid = self.place.q.val().depth != 0;
                self.change.d.next.point = self.node.q.val().point;
                self.place.d.next.address = self.parent.val();
                self.place.d.next.depth = self.place.q.val().depth - 1;
            }
            State::BackUp => self.place.d.next.depth = self.place.q.val().depth - 1,
            State::Ascend => {
                self.place.d.next.address = self.parent.val();
                self.place.d.next.depth = self.place.q.val().depth - 1;
            }
            State::Settle => self.node.d.next = self.averaged.val(),
            _ => {}
        }
        self.change.d.next.us = self.laying.val() && !self.at.them.val();
        self.change.d.next.them = self.laying.val() && self.at.them.val();
        if self.clear.val() {
            self.node.d.next = self.new_root.val();
            self.place.d.next.address = 0.into();
        }

        self.read.next.valid = self.state.val() == State::Fetch
            || self.state.val() == State::Store
            || self.state.val() == State::Ascend;
        self.read.next.address = self.place.q.val().address;
        self.left.next = self.node.q.val();
        if self.selection.descend.val() {
            self.left.next.mean = self.selection.pulled.val();
        }
        self.write.next.valid = self.selection.descend.val()
            || self.state.val() == State::Grow
            || self.state.val() == State::Issue
            || self.state.val() == State::Climb
            || self.state.val() == State::BackUp
            || self.clear.val();
        self.write.next.address = self.place.q.val().address;
        self.write.next.node = self.left.val();
        if self.backup.val().valid {
            self.write.next = self.backup.val();
        }
    }
}
