//! Hands out nodes, and takes back those below decided and cold nodes when the memory is full.

mod allocator;
mod pruner;

use rust_hdl::prelude::*;

use super::memory::{Access, Address, Arrival, Update};
use crate::connect6::Profile;
use crate::connect6::sizes::{FIRST_COLD_VISITS, RESERVED_NODES, STALE_SHIFT};
use crate::search::words::{VISIT_BITS, Visits};
pub(super) use allocator::AllocationSource;
use allocator::{AllocationSink, Allocator};
use pruner::Pruner;

constants!(FIRST_COLD_VISITS, RESERVED_NODES, STALE_SHIFT, VISIT_BITS);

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
/// Once no lane is in the tree, `sweep` starts passes over the memory until a quarter is free, with more
/// nodes counting as cold after each that falls short. It ends with `swept`.
#[derive(LogicBlock)]
pub(super) struct Recycler {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub allocation: AllocationSink,
    pub sweep: Signal<In, Bit>,
    pub swept: Signal<Out, Bit>,

    pub read: Signal<Out, Access>,
    pub write: Signal<Out, Update>,
    pub arrival: Arrival,

    allocator: Allocator,
    pruner: Pruner,
    state: DFF<State>,
    finished: DFF<Bit>,
    cold_visits: DFF<Visits>,
    /// The node that the sweep has reached, as the hand of a clock.
    hand: DFF<Address>,
    /// The hand moves on to the next node.
    stepping: Signal<Local, Bit>,
    /// Of the node that has just come: its visits as they count, and whether those are too few.
    warmth: Signal<Local, Visits>,
    is_cold: DFF<Bit>,
    constants: Constants,
}

impl Recycler {
    pub fn new(profile: &Profile) -> Self {
        with_defaults!(Self {
            allocator: Allocator::new(profile);
            clock, clear, allocation, sweep, swept, read, write, arrival, pruner, state, finished,
            cold_visits, hand, stepping, warmth, is_cold, constants
        })
    }
}

impl Logic for Recycler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, finished, cold_visits, hand, is_cold);
        clock!(self, clock, allocator, pruner);
        self.allocator.clear.next = self.clear.val();
        AllocationSink::link(&mut self.allocation, &mut self.allocator.port);
        self.allocator.unlink.next =
            self.state.q.val() == State::Unlink && self.arrival.valid.val();
        self.allocator.link.next = self.arrival.node.val().sibling;
        self.allocator.free.next = self.pruner.frees.val();
        self.allocator.freed.next = self.pruner.write.val().address;
        self.allocator.pass_over.next = self.state.q.val() == State::PassOver;
        self.pruner.state.next = self.state.q.val();
        self.pruner.hand.next = self.hand.q.val();
        self.pruner.free_list.next = self.allocator.head.val();
        Arrival::link(&mut self.arrival, &mut self.pruner.arrival);
        self.write.next = self.pruner.write.val();

        self.warmth.next = self.arrival.node.val().visits;
        if self.arrival.node.val().mark != self.allocation.era.val() {
            self.warmth.next = self.warmth.val() >> STALE_SHIFT.val();
        }
        self.is_cold.d.next = self.warmth.val() < self.cold_visits.q.val();

        self.finished.d.next = false;
        self.stepping.next = false;
        self.read.next.valid = false;
        self.read.next.address = self.allocator.head.val();
        match self.state.q.val() {
            State::Idle => {
                self.hand.d.next = RESERVED_NODES.to_bits();
                if self.sweep.val() {
                    self.state.d.next = State::Look;
                } else if self.allocator.must_unlink.val() {
                    self.read.next.valid = true;
                    self.state.d.next = State::Unlink;
                }
            }
            State::Unlink => {
                if self.arrival.valid.val() {
                    self.state.d.next = State::Idle;
                }
            }
            State::Look => {
                self.read.next.valid = true;
                self.read.next.address = self.hand.q.val();
                self.state.d.next = State::Looking;
            }
            State::Looking => {
                if self.arrival.valid.val() {
                    self.state.d.next = State::Judge;
                }
            }
            State::Judge => {
                self.read.next.address = self.hand.q.val() + 1;
                if self.pruner.parent.val().child != 0
                    && (self.pruner.parent.val().decided || self.is_cold.q.val())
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
                if self.arrival.valid.val() {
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
                self.hand.d.next = RESERVED_NODES.to_bits();
                self.finished.d.next = true;
                self.state.d.next = State::Idle;
                if self.allocator.scarce.val() && !self.cold_visits.q.val().get_bit(VISIT_BITS - 1)
                {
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
            self.cold_visits.d.next = FIRST_COLD_VISITS.to_bits();
        }
        self.swept.next = self.finished.q.val();
    }
}
