use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::limits::{CANDIDATES, MOST_NODES};
use super::ports::CandidateSink;
use super::words::{ADDRESS_BITS, Address, Edge, RANK_BITS, Rank};
use crate::hex::words::Coordinate;
use crate::parts::{FAR_LATENCY, FarRam, constant};

const PLACE_BITS: usize = clog2(MOST_NODES * CANDIDATES);
/// The edges in a bank of the memory.
const BANK: usize = 1 << 14;
/// The clocks from a rank to its edge.
pub const EDGE_LATENCY: usize = 1 + FAR_LATENCY;

/// Every node's candidates, best first. `read` is the one after those that are `tried`. `node` must
/// be steady from a clock before any is read or given.
#[derive(LogicBlock)]
pub struct Edges {
    pub clock: Signal<In, Clock>,
    pub node: Signal<In, Address>,
    pub tried: Signal<In, Rank>,
    pub read: Signal<Out, Edge>,
    pub candidates: CandidateSink,

    memory: FarRam<Edge, PLACE_BITS>,
    /// The node's first place is its product with `a_node`, which is a sum of shifts.
    a_node: Constant<Rank>,
    shifted: Signal<Local, Bits<PLACE_BITS>>,
    product: Signal<Local, Bits<PLACE_BITS>>,
    first: DFF<Bits<PLACE_BITS>>,
    rank: Signal<Local, Rank>,
    place: DFF<Bits<PLACE_BITS>>,
    writing: DFF<Bit>,
    entering: DFF<Edge>,
    /// The edges fill most of the block RAM, so only the bits of this are kept of a row or a column,
    /// and it stands in for `present`. Synthesis drops the bits that are always zero.
    no_row: Constant<Coordinate>,
}

impl Edges {
    pub fn new(size: Size, nodes: usize) -> Self {
        with_defaults!(Self {
            memory: FarRam::new(nodes * CANDIDATES, BANK),
            no_row: constant((size.get() + 1).next_power_of_two() - 1),
            a_node: constant(CANDIDATES);
            clock, node, tried, read, candidates, shifted, product, first, rank, place, writing,
            entering
        })
    }
}

impl Logic for Edges {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory, first, place, writing, entering);
        self.shifted.next = bit_cast::<PLACE_BITS, ADDRESS_BITS>(self.node.val());
        self.product.next = 0.into();
        for power in 0..RANK_BITS {
            if self.a_node.val().get_bit(power) {
                self.product.next = self.product.val() + self.shifted.val();
            }
            self.shifted.next = self.shifted.val() << 1;
        }
        self.first.d.next = self.product.val();
        self.rank.next = self.tried.val();
        if self.candidates.given.val() {
            self.rank.next = self.candidates.rank.val();
        }
        self.place.d.next = self.first.q.val() + bit_cast::<PLACE_BITS, RANK_BITS>(self.rank.val());
        self.writing.d.next = self.candidates.given.val();
        self.entering.d.next.present = false;
        self.entering.d.next.row = self.candidates.candidate.val().row & self.no_row.val();
        self.entering.d.next.column = self.candidates.candidate.val().column & self.no_row.val();
        self.entering.d.next.surprisal = self.candidates.candidate.val().surprisal;
        if !self.candidates.candidate.val().present {
            self.entering.d.next.row = self.no_row.val();
        }
        self.memory.address.next = self.place.q.val();
        self.memory.write.next = self.writing.q.val();
        self.memory.written.next = self.entering.q.val();
        self.read.next.present =
            (self.memory.word.val().row & self.no_row.val()) != self.no_row.val();
        self.read.next.row = self.memory.word.val().row & self.no_row.val();
        self.read.next.column = self.memory.word.val().column & self.no_row.val();
        self.read.next.surprisal = self.memory.word.val().surprisal;
    }
}
