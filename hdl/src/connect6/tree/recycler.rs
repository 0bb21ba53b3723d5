//! Hands out nodes, and takes back those below decided and cold nodes when the memory is full.

use rust_hdl::prelude::*;

use super::memory::{ADDRESS_BITS, Access, Address, Node, ROOT_CHILD_BITS, Visits};
use crate::connect6::Profile;
use crate::connect6::sizes::{FIRST_COLD_VISITS, RESERVED_NODES};
use crate::parts::constant;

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

/// `wanted`, a pulse, is answered by `granted` and `address`, and by then `draining` is up to date.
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

    state: DFF<State>,
    root_children: DFF<Bits<ROOT_CHILD_BITS>>,
    /// The last address that has ever been used.
    top: DFF<Address>,
    free_list: DFF<Address>,
    room: DFF<Address>,
    low: DFF<Bit>,
    giving: DFF<Bit>,
    given: DFF<Address>,
    finished: DFF<Bit>,
    cold_visits: DFF<Visits>,
    hand: DFF<Address>,
    under_hand: DFF<Node>,
    /// The node being changed, which is written back in the clock after `Released` or `Cut`.
    changed: DFF<Node>,
    changed_address: DFF<Address>,
    writing: DFF<Bit>,
    /// The hand moves on to the next node.
    stepping: Signal<Local, Bit>,

    last_reserved: Constant<Address>,
    last_address: Constant<Address>,
    first_room: Constant<Address>,
    reserve: Constant<Address>,
    enough: Constant<Address>,
    first_cold: Constant<Visits>,
}

impl Recycler {
    pub fn new(profile: &Profile) -> Self {
        with_defaults!(Self {
            last_reserved: constant(RESERVED_NODES - 1),
            last_address: constant(profile.nodes - 1),
            first_room: constant(profile.nodes - RESERVED_NODES),
            reserve: constant(profile.lanes() + 1),
            enough: constant(profile.nodes / 4),
            first_cold: constant(FIRST_COLD_VISITS);
            clock, clear, wanted, for_root, granted, address, draining, sweep, swept, read, write, written, arrived,
            node, state, root_children, top, free_list, room, low, giving, given, finished, cold_visits, hand,
            under_hand, changed, changed_address, writing, stepping
        })
    }
}

impl Logic for Recycler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, root_children, top, free_list, room, low, giving, given);
        dff_setup!(
            self,
            clock,
            finished,
            cold_visits,
            hand,
            under_hand,
            changed,
            changed_address,
            writing
        );
        self.giving.d.next = false;
        self.finished.d.next = false;
        self.writing.d.next = false;
        self.stepping.next = false;
        self.read.next.valid = false;
        self.read.next.address = self.free_list.q.val();

        match self.state.q.val() {
            State::Idle => {
                self.hand.d.next = self.last_reserved.val() + 1;
                if self.sweep.val() {
                    self.state.d.next = State::Look;
                } else if self.wanted.val() && self.for_root.val() {
                    self.root_children.d.next = self.root_children.q.val() + 1;
                    self.given.d.next =
                        bit_cast::<ADDRESS_BITS, ROOT_CHILD_BITS>(self.root_children.q.val()) + 1;
                    self.giving.d.next = true;
                } else if self.wanted.val() {
                    self.room.d.next = self.room.q.val() - 1;
                    self.low.d.next = self.room.q.val() <= self.reserve.val();
                    if self.top.q.val() == self.last_address.val() {
                        self.read.next.valid = true;
                        self.state.d.next = State::Unlink;
                    } else {
                        self.top.d.next = self.top.q.val() + 1;
                        self.given.d.next = self.top.q.val() + 1;
                        self.giving.d.next = true;
                    }
                }
            }
            State::Unlink => {
                if self.arrived.val() {
                    self.given.d.next = self.free_list.q.val();
                    self.free_list.d.next = self.node.val().sibling;
                    self.giving.d.next = true;
                    self.state.d.next = State::Idle;
                }
            }
            State::Look => {
                self.read.next.valid = true;
                self.read.next.address = self.hand.q.val();
                self.state.d.next = State::Looking;
            }
            State::Looking => {
                self.under_hand.d.next = self.node.val();
                if self.arrived.val() {
                    self.state.d.next = State::Judge;
                }
            }
            State::Judge => {
                self.read.next.address = self.hand.q.val() + 1;
                if self.under_hand.q.val().child != 0
                    && (self.under_hand.q.val().decided
                        || self.under_hand.q.val().visits < self.cold_visits.q.val())
                {
                    self.state.d.next = State::Release;
                } else {
                    self.stepping.next = true;
                }
            }
            State::Release => {
                self.read.next.valid = self.under_hand.q.val().child != 0;
                self.read.next.address = self.under_hand.q.val().child;
                self.changed_address.d.next = self.under_hand.q.val().child;
                self.state.d.next = State::Releasing;
                if self.under_hand.q.val().child == 0 {
                    self.changed.d.next = self.under_hand.q.val();
                    self.changed.d.next.tried = 0.into();
                    self.changed.d.next.open = 0.into();
                    self.changed_address.d.next = self.hand.q.val();
                    self.state.d.next = State::Cut;
                }
            }
            State::Releasing => {
                self.changed.d.next = self.node.val();
                self.changed.d.next.visits = 0.into();
                if self.arrived.val() {
                    self.under_hand.d.next.child = self.node.val().sibling;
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
                self.hand.d.next = self.last_reserved.val() + 1;
                self.low.d.next = self.room.q.val() < self.enough.val();
                self.finished.d.next = true;
                self.state.d.next = State::Idle;
                if self.room.q.val() < self.enough.val() && !self.cold_visits.q.val().get_bit(15) {
                    self.cold_visits.d.next = self.cold_visits.q.val() << 1;
                    self.finished.d.next = false;
                    self.state.d.next = State::Look;
                }
            }
        }

        if self.stepping.val() {
            self.hand.d.next = self.hand.q.val() + 1;
            self.state.d.next = State::PassOver;
            if self.hand.q.val() != self.top.q.val() {
                self.read.next.valid = true;
                self.state.d.next = State::Looking;
            }
        }

        // A node is free once it has lost both its parent and its children. One that still has
        // children waits for the hand, so that no stack is needed.
        if self.state.q.val() == State::Released || self.state.q.val() == State::Cut {
            self.writing.d.next = true;
            if self.changed.q.val().visits == 0 && self.changed.q.val().child == 0 {
                self.changed.d.next.sibling = self.free_list.q.val();
                self.free_list.d.next = self.changed_address.q.val();
                self.room.d.next = self.room.q.val() + 1;
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
            self.root_children.d.next = 0.into();
            self.top.d.next = self.last_reserved.val();
            self.room.d.next = self.first_room.val();
            self.low.d.next = false;
            self.cold_visits.d.next = self.first_cold.val();
        }

        self.write.next.valid = self.writing.q.val();
        self.write.next.address = self.changed_address.q.val();
        self.written.next = self.changed.q.val();
        self.granted.next = self.giving.q.val();
        self.address.next = self.given.q.val();
        self.draining.next = self.low.q.val();
        self.swept.next = self.finished.q.val();
    }
}
