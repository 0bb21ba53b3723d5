//! The tree's state machine.

use rust_hdl::prelude::*;

use super::Depth;
use crate::hex::playout::constants::{CHILDREN, DEEPEST, NODE_BITS};
use crate::hex::playout::visit::Visit;
use crate::hex::playout::words::Address;
use crate::parts::constant;

type Steps = Bits<{ clog2(CHILDREN + 1) }>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Walk {
    Idle,
    Descending,
    Picking,
    Valuing,
    Deciding,
    Expanding,
    Rising,
    Visiting,
}

/// Steps through the states of each command, and hands out the nodes.
///
/// `descend`, `grow` and `pick` are pulses, taken in `Idle`. `choose` starts the chooser in the same
/// clock, and `chosen` is its answer. `done` is a pulse in the first clock back in `Idle`.
#[derive(LogicBlock)]
pub(super) struct Control {
    pub clock: Signal<In, Clock>,
    pub cancel: Signal<In, Bit>,
    pub descend: Signal<In, Bit>,
    pub grow: Signal<In, Bit>,
    pub pick: Signal<In, Bit>,
    pub chosen: Signal<In, Bit>,
    /// Of the child that was chosen.
    pub has_children: Signal<In, Bit>,
    pub has_candidate: Signal<In, Bit>,

    pub walk: Signal<Out, Walk>,
    pub depth: Signal<Out, Depth>,
    pub choose: Signal<Out, Bit>,
    /// The last clock of `Expanding` or `Visiting`.
    pub last_step: Signal<Out, Bit>,
    /// The first node that is not in use.
    pub free: Signal<Out, Address>,
    /// The leaf's new children, until its own node has been written.
    pub family: Signal<Out, Address>,
    pub done: Signal<Out, Bit>,

    now: DFF<Walk>,
    level: DFF<Depth>,
    steps_left: DFF<Steps>,
    first_free: DFF<Address>,
    new_family: DFF<Address>,
    finished: DFF<Bit>,

    deepest: Constant<Depth>,
    last_child: Constant<Steps>,
    visit_steps: Constant<Steps>,
    last_family: Constant<Address>,
}

impl Default for Control {
    fn default() -> Self {
        with_defaults!(Self {
            deepest: constant(DEEPEST),
            last_child: constant(CHILDREN - 1),
            visit_steps: constant(1 + Visit::LATENCY),
            last_family: constant((1 << NODE_BITS) - CHILDREN - 1);
            clock, cancel, descend, grow, pick, chosen, has_children, has_candidate, walk, depth,
            choose, last_step, free, family, done, now, level, steps_left, first_free, new_family,
            finished
        })
    }
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, level, steps_left, first_free, new_family, finished);
        self.choose.next = false;
        self.finished.d.next = false;
        self.steps_left.d.next = self.steps_left.q.val() - 1;
        match self.now.q.val() {
            Walk::Idle => {
                if self.descend.val() && (self.first_free.q.val() == 0) {
                    self.finished.d.next = true;
                } else if self.descend.val() {
                    self.choose.next = true;
                    self.now.d.next = Walk::Descending;
                } else if self.pick.val() {
                    self.choose.next = true;
                    self.now.d.next = Walk::Picking;
                } else if self.grow.val() {
                    self.now.d.next = Walk::Valuing;
                }
            }
            Walk::Descending => {
                if self.chosen.val() {
                    self.level.d.next = self.level.q.val() + 1;
                    if self.has_children.val() {
                        self.choose.next = true;
                    } else {
                        self.finished.d.next = true;
                        self.now.d.next = Walk::Idle;
                    }
                }
            }
            Walk::Picking => {
                if self.chosen.val() {
                    self.finished.d.next = true;
                    self.now.d.next = Walk::Idle;
                }
            }
            Walk::Valuing => self.now.d.next = Walk::Deciding,
            Walk::Deciding => {
                self.steps_left.d.next = self.last_child.val();
                self.new_family.d.next = 0.into();
                self.now.d.next = Walk::Rising;
                if self.has_candidate.val()
                    && (self.level.q.val() != self.deepest.val())
                    && (self.first_free.q.val() <= self.last_family.val())
                {
                    self.new_family.d.next = self.first_free.q.val();
                    self.now.d.next = Walk::Expanding;
                }
            }
            Walk::Expanding => {
                self.first_free.d.next = self.first_free.q.val() + 1;
                if self.steps_left.q.val() == 0 {
                    self.now.d.next = Walk::Rising;
                }
            }
            Walk::Rising => {
                self.steps_left.d.next = self.visit_steps.val();
                if self.level.q.val() == 0 {
                    self.finished.d.next = true;
                    self.now.d.next = Walk::Idle;
                } else {
                    self.level.d.next = self.level.q.val() - 1;
                    self.now.d.next = Walk::Visiting;
                }
            }
            Walk::Visiting => {
                if self.steps_left.q.val() == 0 {
                    self.new_family.d.next = 0.into();
                    self.now.d.next = Walk::Rising;
                }
            }
        }
        if self.cancel.val() {
            self.now.d.next = Walk::Idle;
            self.level.d.next = 0.into();
            self.first_free.d.next = 0.into();
        }

        self.walk.next = self.now.q.val();
        self.depth.next = self.level.q.val();
        self.free.next = self.first_free.q.val();
        self.family.next = self.new_family.q.val();
        self.done.next = self.finished.q.val();
        self.last_step.next = self.steps_left.q.val() == 0;
    }
}
