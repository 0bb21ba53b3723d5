//! The tree's nodes, in block RAM.

use rust_hdl::prelude::*;

use crate::connect6::cell::Cell;
use crate::connect6::sizes::MEAN_BITS;
use crate::connect6::unit::task::{Distance, Width};
use crate::parts::{constant, several};

/// A place in the memory. The root is at 0, which as a link means that there is none.
pub type Address = Bits<15>;
pub type Visits = Bits<16>;
pub type Mean = Bits<MEAN_BITS>;
pub type Doubt = Bits<4>;

/// The position after one more stone: 90 bits, or five block RAMs side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Node {
    pub point: Cell,
    /// The newest child, and the next older sibling or the next free node.
    pub child: Address,
    pub sibling: Address,
    /// Counted on the way down, so that lanes spread out. Zero marks a node that has been cut off.
    pub visits: Visits,
    /// For the side at the root, whoever is to move here.
    pub mean: Mean,
    /// How unlikely the stone looked beside the best candidate, in half-octaves.
    pub doubt: Doubt,
    /// Candidates handed out, and those of them not yet refuted.
    pub tried: Width,
    pub open: Bits<4>,
    pub decided: Bit,
    /// The winner is the root's opponent.
    pub theirs: Bit,
    /// The result rests on defences that were chosen by score, so it is not a proof.
    pub presumed: Bit,
    /// The winner's turns from the root to its six; until then, the longest of the refutations.
    pub distance: Distance,
}

/// A read, or a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Access {
    pub valid: Bit,
    pub address: Address,
}

const BANK_NODES: usize = 2048;

/// Reads and writes a node a clock. `node` and `arrived` come two clocks after `read`, which sees
/// every write from two or more clocks before it. A list is walked at that pace, so the way from
/// `read` to `node` has no register to spare.
#[derive(LogicBlock)]
pub struct NodeMemory {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Access>,
    pub write: Signal<In, Access>,
    pub written: Signal<In, Node>,
    pub arrived: Signal<Out, Bit>,
    pub node: Signal<Out, Node>,

    source: Signal<Local, Address>,
    target: Signal<Local, Address>,
    write_address: DFF<Bits<11>>,
    write_banks: DFF<Bits<16>>,
    write_data: DFF<Node>,
    reads: DFF<Bits<2>>,
    banks: Vec<RAM<Node, 11>>,
    bank_read: DFF<Bits<4>>,
    places: [Constant<Bits<2>>; 4],
    /// The banks are chosen among in fours, which is what one LUT can do.
    groups: Vec<Signal<Local, Node>>,
    chosen: DFF<Node>,
}

impl NodeMemory {
    pub fn new(nodes: usize) -> Self {
        let banks = nodes.div_ceil(BANK_NODES);
        with_defaults!(Self {
            banks: several(banks),
            groups: several(banks.div_ceil(4)),
            places: std::array::from_fn(constant);
            clock, read, write, written, arrived, node, source, target, write_address, write_banks,
            write_data, reads, bank_read, chosen
        })
    }
}

impl Logic for NodeMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write_address, write_banks, write_data, reads, bank_read, chosen);
        self.target.next = self.write.val().address;
        self.write_address.d.next = self.target.val().get_bits::<11>(0);
        self.write_banks.d.next =
            bit_cast::<16, 1>(self.write.val().valid.into()) << self.target.val().get_bits::<4>(11);
        self.write_data.d.next = self.written.val();
        self.source.next = self.read.val().address;
        self.reads.d.next =
            (self.reads.q.val() << 1) | bit_cast::<2, 1>(self.read.val().valid.into());
        self.bank_read.d.next = self.source.val().get_bits::<4>(11);

        for group in 0..self.groups.len() {
            self.groups[group].next = self.banks[4 * group].read_data.val();
        }
        for bank in 0..self.banks.len() {
            self.banks[bank].read_clock.next = self.clock.val();
            self.banks[bank].read_address.next = self.source.val().get_bits::<11>(0);
            self.banks[bank].write_clock.next = self.clock.val();
            self.banks[bank].write_enable.next = self.write_banks.q.val().get_bit(bank);
            self.banks[bank].write_address.next = self.write_address.q.val();
            self.banks[bank].write_data.next = self.write_data.q.val();
            if self.bank_read.q.val().get_bits::<2>(0) == self.places[bank % 4].val() {
                self.groups[bank / 4].next = self.banks[bank].read_data.val();
            }
        }
        self.chosen.d.next = self.groups[0].val();
        for group in 0..self.groups.len() {
            if self.bank_read.q.val().get_bits::<2>(2) == self.places[group].val() {
                self.chosen.d.next = self.groups[group].val();
            }
        }
        self.arrived.next = self.reads.q.val().get_bit(1);
        self.node.next = self.chosen.q.val();
    }
}
