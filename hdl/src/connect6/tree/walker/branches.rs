//! Where the walker goes from the three states in which it has most to weigh.

use rust_hdl::prelude::*;

use super::state::State;
use crate::connect6::cell::Depth;
use crate::connect6::tree::memory::Node;
use crate::connect6::tree::trails::Place;
use crate::connect6::unit::task::{Finding, TaskKind};

/// The state that would follow `Take`, `Choose` and `Grow`. The outputs follow the inputs at once.
#[derive(LogicBlock, Default)]
pub(super) struct Branches {
    pub finding: Signal<In, Finding>,
    pub max_depth: Signal<In, Depth>,
    pub draining: Signal<In, Bit>,
    pub place: Signal<In, Place>,
    pub node: Signal<In, Node>,
    /// The node has just earned a threat search.
    pub earned: Signal<In, Bit>,
    pub may_claim: Signal<In, Bit>,

    pub after_take: Signal<Out, State>,
    pub after_choose: Signal<Out, State>,
    pub after_grow: Signal<Out, State>,
}

impl Logic for Branches {
    #[hdl_gen]
    fn update(&mut self) {
        self.after_take.next = State::Decide;
        if self.place.val().kind == TaskKind::Prove {
            if !self.finding.val().found {
                self.after_take.next = State::BackUp;
            }
        } else if self.place.val().kind == TaskKind::Assess {
            // A refuted turn gets no node, unless it might have to be played.
            if !self.finding.val().found || self.place.val().depth == 1 {
                self.after_take.next = State::Allocate;
            }
        } else if self.finding.val().found {
            self.after_take.next = State::Allocate;
            if (self.place.val().depth & 1) == 1 {
                self.after_take.next = State::Compare;
            }
        }

        self.after_choose.next = State::BackUp;
        if self.earned.val() {
            self.after_choose.next = State::Issue;
        } else if !self.node.val().decided && !self.draining.val() {
            if self.place.val().depth == self.max_depth.val() {
                self.after_choose.next = State::Issue;
            } else if self.node.val().child != 0 {
                self.after_choose.next = State::Select;
            } else if self.may_claim.val() {
                self.after_choose.next = State::Claim;
            }
        }

        self.after_grow.next = State::Choose;
        if self.place.val().kind == TaskKind::Assess {
            if self.finding.val().found {
                self.after_grow.next = State::Decide;
            } else if !self.finding.val().forced {
                self.after_grow.next = State::BackUp;
            }
        }
    }
}
