//! The tree's nodes, in block RAM.

use rust_hdl::prelude::*;

use super::column::{BANK_BITS, COLUMN_BITS, Column, MAX_BANKS, OFFSET_BITS};
use crate::connect6::cell::Cell;
use crate::connect6::sizes::{MAX_OPEN, RESERVED_NODES};
use crate::connect6::unit::task::{Distance, Width};
use crate::parts::Delay;
use crate::search::words::{Mean, Surprisal, Visits};

pub const ADDRESS_BITS: usize = 15;
/// A place in the tree's memory. The root is at 0, which as a link means that there is none.
pub type Address = Bits<ADDRESS_BITS>;

/// The root's children have the first addresses after its own.
pub const ROOT_CHILD_BITS: usize = clog2(RESERVED_NODES);
const NODE_BITS: usize = Node::BITS;
const COLUMNS: usize = NODE_BITS.div_ceil(COLUMN_BITS);
const WORD_BITS: usize = COLUMNS * COLUMN_BITS;
const OPEN_BITS: usize = clog2(MAX_OPEN as usize + 1);
constants!(COLUMN_BITS, OFFSET_BITS);

/// The position after one more stone: 90 bits, or ten block RAMs side by side.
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
    pub surprisal: Surprisal,
    /// Candidates handed out, and those of them not yet refuted.
    pub tried: Width,
    pub open: Bits<OPEN_BITS>,
    pub decided: Bit,
    /// Once it is decided: the winner is the root's opponent. Until then: the era of its last visit.
    pub mark: Bit,
    /// The result rests on defences that were chosen by score, so it is not a proof.
    pub presumed: Bit,
    /// The winner's turns from the root to its six; until then, the longest of the refutations.
    pub distance: Distance,
}

/// rust-hdl packs a struct with its first field lowest, but cannot unpack one.
impl From<Bits<NODE_BITS>> for Node {
    fn from(word: Bits<NODE_BITS>) -> Node {
        let fields = Node::default();
        Node {
            point: word.get_bits(fields.get_my_offset_point()),
            child: word.get_bits(fields.get_my_offset_child()),
            sibling: word.get_bits(fields.get_my_offset_sibling()),
            visits: word.get_bits(fields.get_my_offset_visits()),
            mean: word.get_bits(fields.get_my_offset_mean()),
            surprisal: word.get_bits(fields.get_my_offset_surprisal()),
            tried: word.get_bits(fields.get_my_offset_tried()),
            open: word.get_bits(fields.get_my_offset_open()),
            decided: word.get_bit(fields.get_my_offset_decided()),
            mark: word.get_bit(fields.get_my_offset_mark()),
            presumed: word.get_bit(fields.get_my_offset_presumed()),
            distance: word.get_bits(fields.get_my_offset_distance()),
        }
    }
}

/// A read.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Access {
    pub valid: Bit,
    pub address: Address,
}

/// A write.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Update {
    pub valid: Bit,
    pub address: Address,
    pub node: Node,
}

bundle! {
    /// A read, with the node that it has fetched. Every reader sees it, and knows its own by its state.
    pub struct ArrivalSource {
        pub valid: Signal<Out, Bit>,
        pub address: Signal<Out, Address>,
        pub node: Signal<Out, Node>,
    }

    pub struct Arrival;
}

/// Reads and writes a node a clock. A `read` has its `arrival` three clocks later, and sees every
/// write from an earlier clock.
#[derive(LogicBlock)]
pub struct NodeMemory {
    pub clock: Signal<In, Clock>,
    pub read: Signal<In, Access>,
    pub write: Signal<In, Update>,
    pub arrival: ArrivalSource,

    columns: [Column; COLUMNS],
    reads: Delay<Access>,
    target: Signal<Local, Address>,
    write_banks: DFF<Bits<MAX_BANKS>>,
    word_in: Signal<Local, Bits<WORD_BITS>>,
    data: Signal<Local, Bits<COLUMN_BITS>>,
    word_out: Signal<Local, Bits<WORD_BITS>>,
    constants: Constants,
}

impl NodeMemory {
    pub fn new(nodes: usize) -> Self {
        with_defaults!(Self {
            columns: std::array::from_fn(|_| Column::new(nodes.div_ceil(1 << OFFSET_BITS))),
            reads: Delay::new(3);
            clock, read, write, arrival, target, write_banks, word_in, data, word_out, constants
        })
    }
}

impl Logic for NodeMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, reads, write_banks);
        self.target.next = self.write.val().address;
        self.write_banks.d.next = bit_cast::<MAX_BANKS, 1>(self.write.val().valid.into())
            << self.target.val().get_bits::<BANK_BITS>(OFFSET_BITS);
        self.word_in.next = bit_cast::<WORD_BITS, NODE_BITS>(self.write.val().node.into());
        self.word_out.next = 0.into();
        for part in 0..COLUMNS {
            self.columns[part].clock.next = self.clock.val();
            self.columns[part].read_address.next = self.read.val().address;
            self.columns[part].write_offset.next = self.target.val().get_bits::<OFFSET_BITS>(0);
            self.columns[part].write_data.next =
                self.word_in.val().get_bits::<COLUMN_BITS>(COLUMN_BITS * part);
            self.columns[part].write_banks.next = self.write_banks.q.val();
            self.data.next = self.columns[part].data.val();
            self.word_out.next = self.word_out.val()
                | (bit_cast::<WORD_BITS, COLUMN_BITS>(self.data.val())
                    << (COLUMN_BITS * part).val());
        }
        self.reads.now.next = self.read.val();
        self.arrival.valid.next = self.reads.late.val().valid;
        self.arrival.address.next = self.reads.late.val().address;
        self.arrival.node.next = self.word_out.val().get_bits::<NODE_BITS>(0).into();
    }
}
