//! The walker's registers: where the lane is, and the node that is there.

use rust_hdl::prelude::*;

use super::state::State;
use crate::connect6::cell::StoneWrite;
use crate::connect6::sizes::{MAX_CANDIDATES, MEAN_EVEN};
use crate::connect6::tree::address::Address;
use crate::connect6::tree::memory::{Mean, Node};
use crate::connect6::tree::trails::Place;
use crate::connect6::unit::task::{
    Finding, SURPRISAL_BITS, Surprisal, TaskKind, WIDTH_BITS, Width,
};
use crate::parts::constant;

/// Changes `place` and `node` as each state wants, and keeps the lane's board in step with them.
/// All three outputs show a state's work in the clock after it.
#[derive(LogicBlock)]
pub(super) struct Cursor {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub state: Signal<In, State>,
    pub resume: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    /// Of the candidate that was found.
    pub surprisal: Signal<In, Surprisal>,
    /// From the trails, the memory, the selector, the recycler, the solver and the backup.
    pub kept: Signal<In, Place>,
    pub parent: Signal<In, Address>,
    pub arrival: Signal<In, Node>,
    pub selected: Signal<In, Bit>,
    pub pulled: Signal<In, Mean>,
    pub descend: Signal<In, Bit>,
    pub child: Signal<In, Node>,
    pub child_address: Signal<In, Address>,
    pub grant: Signal<In, Address>,
    pub solved: Signal<In, Node>,
    pub backed_up: Signal<In, Node>,
    /// `backed_up` is a node below the root, so its stone comes off the board.
    pub lift: Signal<In, Bit>,

    pub place: Signal<Out, Place>,
    pub node: Signal<Out, Node>,
    pub stone: Signal<Out, StoneWrite>,

    at: DFF<Place>,
    held: DFF<Node>,
    change: DFF<StoneWrite>,
    /// The older sibling of the node that is being grown.
    sibling: DFF<Address>,
    laying: Signal<Local, Bit>,
    new_root: Constant<Node>,
    no_more: Constant<Width>,
}

impl Default for Cursor {
    fn default() -> Self {
        with_defaults!(Self {
            new_root: Constant::new(Node { mean: MEAN_EVEN.to_bits(), ..Node::default() }),
            no_more: constant(MAX_CANDIDATES);
            clock, clear, state, resume, finding, surprisal, kept, parent, arrival, descend, child, child_address,
            grant, solved, backed_up, lift, place, node, stone, at, held, change, sibling, laying, selected, pulled
        })
    }
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, at, held, change, sibling);
        self.place.next = self.at.q.val();
        self.node.next = self.held.q.val();
        self.stone.next = self.change.q.val();
        self.laying.next = false;
        self.change.d.next.valid = self.lift.val();
        self.change.d.next.lane = 0.into();
        self.change.d.next.point = self.backed_up.val().point;

        match self.state.val() {
            State::Idle => {
                self.at.d.next = self.kept.val();
                if !self.resume.val() {
                    self.at.d.next.address = 0.into();
                    self.at.d.next.depth = 0.into();
                }
            }
            State::Await => self.held.d.next = self.arrival.val(),
            State::Root => {
                self.at.d.next.address = 0.into();
                self.at.d.next.depth = 0.into();
                if self.node.val().visits != 0xffff {
                    self.held.d.next.visits = self.node.val().visits + 1;
                }
            }
            State::Take => {
                self.change.d.next.point = self.place.val().point;
                if self.place.val().kind == TaskKind::Assess {
                    self.change.d.next.valid =
                        self.finding.val().found && self.place.val().depth != 1;
                } else if self.place.val().kind == TaskKind::Rank && !self.finding.val().found {
                    self.held.d.next.tried = self.no_more.val();
                } else if self.place.val().kind == TaskKind::Rank {
                    self.held.d.next.presumed = self.node.val().presumed
                        || (!self.node.val().decided && !self.finding.val().forced);
                    self.at.d.next.point = self.finding.val().first;
                    self.at.d.next.tag =
                        bit_cast::<WIDTH_BITS, SURPRISAL_BITS>(self.surprisal.val());
                    self.change.d.next.valid = true;
                    self.change.d.next.point = self.finding.val().first;
                    self.laying.next = true;
                    if (self.place.val().depth & 1) == 1 {
                        self.at.d.next.kind = TaskKind::Assess;
                    }
                }
            }
            State::Retract => {
                self.change.d.next.valid = true;
                self.change.d.next.point = self.place.val().point;
            }
            State::Choose => self.at.d.next.kind = TaskKind::Prove,
            State::Select => {
                self.change.d.next.valid = self.descend.val();
                self.change.d.next.point = self.child.val().point;
                self.laying.next = true;
                if self.descend.val() {
                    self.held.d.next = self.child.val();
                    self.at.d.next.address = self.child_address.val();
                    self.at.d.next.depth = self.place.val().depth + 1;
                } else if self.selected.val() {
                    self.held.d.next.mean = self.pulled.val();
                }
            }
            State::Claim => {
                self.at.d.next.kind = TaskKind::Rank;
                self.at.d.next.tag = self.node.val().tried;
                self.held.d.next.tried = self.node.val().tried + 1;
                self.held.d.next.open = self.node.val().open + 1;
            }
            State::Allocate => self.sibling.d.next = self.node.val().child,
            State::Link => self.held.d.next.child = self.grant.val(),
            State::Grow => {
                self.held.d.next = self.new_root.val();
                self.held.d.next.point = self.place.val().point;
                self.held.d.next.sibling = self.sibling.q.val();
                self.held.d.next.visits = 1.into();
                self.held.d.next.mean = self.node.val().mean;
                self.held.d.next.surprisal =
                    bit_cast::<SURPRISAL_BITS, WIDTH_BITS>(self.place.val().tag);
                self.at.d.next.address = self.node.val().child;
                self.at.d.next.depth = self.place.val().depth + 1;
            }
            State::Decide => self.held.d.next = self.solved.val(),
            State::Climb => {
                self.change.d.next.valid = self.place.val().depth != 0;
                self.change.d.next.point = self.node.val().point;
                self.at.d.next.address = self.parent.val();
                self.at.d.next.depth = self.place.val().depth - 1;
            }
            State::BackUp => self.at.d.next.depth = self.place.val().depth - 1,
            State::Ascend => {
                self.at.d.next.address = self.parent.val();
                self.at.d.next.depth = self.place.val().depth - 1;
            }
            State::Settle => self.held.d.next = self.backed_up.val(),
            _ => {}
        }
        self.change.d.next.us = self.laying.val() && (self.place.val().depth & 2) == 0;
        self.change.d.next.them = self.laying.val() && (self.place.val().depth & 2) == 2;
        if self.clear.val() {
            self.held.d.next = self.new_root.val();
            self.at.d.next.address = 0.into();
        }
    }
}
