//! Knows which nodes are free.

use rust_hdl::prelude::*;

use crate::connect6::Profile;
use crate::connect6::sizes::{RESERVED_NODES, SWEPT_SHARE};
use crate::connect6::tree::memory::{ADDRESS_BITS, Address, ROOT_CHILD_BITS};
use crate::parts::constant;

constants!(RESERVED_NODES);

bundle! {
    /// The allocator's end of the port by which the walker gets a node.
    ///
    /// `wanted`, a pulse, is answered by `granted` and `address`: in the next clock, or in the one
    /// after a read of the free list has arrived. By then `draining` is up to date.
    pub struct AllocationSink {
        pub wanted: Signal<In, Bit>,
        /// The node is for a child of the root.
        pub for_root: Signal<In, Bit>,
        pub granted: Signal<Out, Bit>,
        pub address: Signal<Out, Address>,
        /// It rises while a node is still left for each lane.
        pub draining: Signal<Out, Bit>,
        /// It changes with each sweep, so a node that bears the other has had no visit since the last.
        pub era: Signal<Out, Bit>,
    }

    pub struct AllocationSource;
}

/// Hands out the addresses that have never been used, and after them those of the free list.
///
/// If `must_unlink` is high when a node is wanted, the node at `head` must be read first, and it is
/// granted a clock after `unlink` brings its `link`. `free` makes `freed` the head.
#[derive(LogicBlock)]
pub(super) struct Allocator {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub port: AllocationSink,
    pub must_unlink: Signal<Out, Bit>,
    pub head: Signal<Out, Address>,
    pub unlink: Signal<In, Bit>,
    pub link: Signal<In, Address>,
    pub free: Signal<In, Bit>,
    pub freed: Signal<In, Address>,

    /// The last address that has ever been used.
    pub top: Signal<Out, Address>,
    /// Less than a quarter of the memory is free.
    pub scarce: Signal<Out, Bit>,
    /// The port's `draining` takes `scarce`, and if that is low, a new era begins.
    pub pass_over: Signal<In, Bit>,

    root_children: DFF<Bits<ROOT_CHILD_BITS>>,
    highest: DFF<Address>,
    free_list: DFF<Address>,
    room: DFF<Address>,
    low: DFF<Bit>,
    era: DFF<Bit>,
    giving: DFF<Bit>,
    given: DFF<Address>,

    last_address: Constant<Address>,
    first_room: Constant<Address>,
    reserve: Constant<Address>,
    enough: Constant<Address>,
    constants: Constants,
}

impl Allocator {
    pub fn new(profile: &Profile) -> Self {
        with_defaults!(Self {
            last_address: constant(profile.nodes - 1),
            first_room: constant(profile.nodes - RESERVED_NODES),
            reserve: constant(profile.lanes + 1),
            enough: constant(profile.nodes / SWEPT_SHARE);
            clock, clear, port, must_unlink, head, unlink, link, free, freed, top, scarce, pass_over,
            root_children, highest, free_list, room, low, era, giving, given, constants
        })
    }
}

impl Logic for Allocator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, root_children, highest, free_list, room, low, era, giving, given);
        self.scarce.next = self.room.q.val() < self.enough.val();
        self.must_unlink.next = false;
        self.giving.d.next = false;
        if self.port.wanted.val() && self.port.for_root.val() {
            self.root_children.d.next = self.root_children.q.val() + 1;
            self.given.d.next =
                bit_cast::<ADDRESS_BITS, ROOT_CHILD_BITS>(self.root_children.q.val()) + 1;
            self.giving.d.next = true;
        } else if self.port.wanted.val() {
            self.room.d.next = self.room.q.val() - 1;
            self.low.d.next = self.room.q.val() <= self.reserve.val();
            if self.highest.q.val() == self.last_address.val() {
                self.must_unlink.next = true;
            } else {
                self.highest.d.next = self.highest.q.val() + 1;
                self.given.d.next = self.highest.q.val() + 1;
                self.giving.d.next = true;
            }
        }

        if self.unlink.val() {
            self.given.d.next = self.free_list.q.val();
            self.free_list.d.next = self.link.val();
            self.giving.d.next = true;
        }
        if self.free.val() {
            self.free_list.d.next = self.freed.val();
            self.room.d.next = self.room.q.val() + 1;
        }
        if self.pass_over.val() {
            self.low.d.next = self.scarce.val();
            self.era.d.next = self.era.q.val() == self.scarce.val();
        }
        if self.clear.val() {
            self.root_children.d.next = 0.into();
            self.highest.d.next = (RESERVED_NODES - 1).to_bits();
            self.room.d.next = self.first_room.val();
            self.low.d.next = false;
            self.era.d.next = false;
        }

        self.port.granted.next = self.giving.q.val();
        self.port.address.next = self.given.q.val();
        self.head.next = self.free_list.q.val();
        self.top.next = self.highest.q.val();
        self.port.era.next = self.era.q.val();
        self.port.draining.next = self.low.q.val();
    }
}
