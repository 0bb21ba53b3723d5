//! Hands out nodes, and takes back those below decided and cold nodes when the memory is full.

mod allocator;
mod pruner;

use rust_hdl::prelude::*;

use super::address::Address;
use super::memory::{Access, Node, Visits};
use crate::connect6::Profile;
use crate::connect6::sizes::{FIRST_COLD_VISITS, RESERVED_NODES};
use crate::parts::constant;
use allocator::Allocator;
use pruner::Pruner;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// The head of the free list is being read for its link.
    Unlink,
    Look,
    Looking,
    Judge,
    /// Take the next child away from the node under the hand.
    Release,
    Releasing,
    Released,
    Cut,
    Step,
    PassOver,
}

/// The tree's allocator, and the state machine of its sweeps.
///
/// `wanted`, a pulse, is answered by `granted` and `address`: in the next clock, or in the one after
/// a read of the free list has `arrived`. By then `draining` is up to date.
///
/// `draining` rises while a node is still left for each lane. Once no lane is in the tree, `sweep`
/// starts passes over the memory until a quarter is free, with more nodes counting as cold after
/// each that falls short. It ends with `swept`, and with `draining` still high if it has failed.
#[derive(LogicBlock)]
pub(super) struct Recycler {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub wanted: Signal<In, Bit>,
    /// The node is for a child of the root.
    pub for_root: Signal<In, Bit>,
    pub granted: Signal<Out, Bit>,
    pub address: Signal<Out, Address>,
    pub draining: Signal<Out, Bit>,
    pub sweep: Signal<In, Bit>,
    pub swept: Signal<Out, Bit>,

    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Access>,
    pub written: Signal<Out, Node>,
    pub arrived: Signal<In, Bit>,
    pub node: Signal<In, Node>,

    allocator: Allocator,
    pruner: Pruner,
    state: DFF<State>,
    finished: DFF<Bit>,
    cold_visits: DFF<Visits>,
    /// The node that the sweep has reached, as the hand of a clock.
    hand: DFF<Address>,
    /// The hand moves on to the next node.
    stepping: Signal<Local, Bit>,
    first_swept: Constant<Address>,
    first_cold: Constant<Visits>,
}

impl Recycler {
    pub fn new(profile: &Profile) -> Self {
        with_defaults!(Self {
            allocator: Allocator::new(profile),
            first_swept: constant(RESERVED_NODES),
            first_cold: constant(FIRST_COLD_VISITS);
            clock, clear, wanted, for_root, granted, address, draining, sweep, swept, read, write,
            written, arrived, node, pruner, state, finished, cold_visits, hand, stepping
        })
    }
}

impl Logic for Recycler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, finished, cold_visits, hand);
        clock!(self, clock, allocator, pruner);
        self.allocator.clear.next = self.clear.val();
        self.allocator.wanted.next =
            self.state.q.val() == State::Idle && !self.sweep.val() && self.wanted.val();
        self.allocator.for_root.next = self.for_root.val();
        self.allocator.unlink.next = self.state.q.val() == State::Unlink && self.arrived.val();
        self.allocator.link.next = self.node.val().sibling;
        self.allocator.free.next = self.pruner.frees.val();
        self.allocator.freed.next = self.pruner.write.val().address;
        self.allocator.pass_over.next = self.state.q.val() == State::PassOver;
        self.pruner.state.next = self.state.q.val();
        self.pruner.hand.next = self.hand.q.val();
        self.pruner.free_list.next = self.allocator.head.val();
        self.pruner.arrived.next = self.arrived.val();
        self.pruner.node.next = self.node.val();

        self.finished.d.next = false;
        self.stepping.next = false;
        self.read.next.valid = false;
        self.read.next.address = self.allocator.head.val();
        match self.state.q.val() {
            State::Idle => {
                self.hand.d.next = self.first_swept.val();
                if self.sweep.val() {
                    self.state.d.next = State::Look;
                } else if self.allocator.must_unlink.val() {
                    self.read.next.valid = true;
                    self.state.d.next = State::Unlink;
                }
            }
            State::Unlink => {
                if self.arrived.val() {
                    self.state.d.next = State::Idle;
                }
            }
            State::Look => {
                self.read.next.valid = true;
                self.read.next.address = self.hand.q.val();
                self.state.d.next = State::Looking;
            }
            State::Looking => {
                if self.arrived.val() {
                    self.state.d.next = State::Judge;
                }
            }
            State::Judge => {
                self.read.next.address = self.hand.q.val() + 1;
                if self.pruner.parent.val().child != 0
                    && (self.pruner.parent.val().decided
                        || self.pruner.parent.val().visits < self.cold_visits.q.val())
                {
                    self.state.d.next = State::Release;
                } else {
                    self.stepping.next = true;
                }
            }
            State::Release => {
                self.read.next.valid = self.pruner.parent.val().child != 0;
                self.read.next.address = self.pruner.parent.val().child;
                self.state.d.next = State::Releasing;
                if self.pruner.parent.val().child == 0 {
                    self.state.d.next = State::Cut;
                }
            }
            State::Releasing => {
                if self.arrived.val() {
                    self.state.d.next = State::Released;
                }
            }
            State::Released => self.state.d.next = State::Release,
            State::Cut => self.state.d.next = State::Step,
            State::Step => {
                self.read.next.address = self.hand.q.val() + 1;
                self.stepping.next = true;
            }
            State::PassOver => {
                self.hand.d.next = self.first_swept.val();
                self.finished.d.next = true;
                self.state.d.next = State::Idle;
                if self.allocator.scarce.val() && !self.cold_visits.q.val().get_bit(15) {
                    self.cold_visits.d.next = self.cold_visits.q.val() << 1;
                    self.finished.d.next = false;
                    self.state.d.next = State::Look;
                }
            }
        }

        if self.stepping.val() {
            self.hand.d.next = self.hand.q.val() + 1;
            self.state.d.next = State::PassOver;
            if self.hand.q.val() != self.allocator.top.val() {
                self.read.next.valid = true;
                self.state.d.next = State::Looking;
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
            self.cold_visits.d.next = self.first_cold.val();
        }

        self.write.next = self.pruner.write.val();
        self.written.next = self.pruner.written.val();
        self.granted.next = self.allocator.granted.val();
        self.address.next = self.allocator.address.val();
        self.draining.next = self.allocator.draining.val();
        self.swept.next = self.finished.q.val();
    }
}
