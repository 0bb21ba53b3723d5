use rust_hdl::prelude::*;

use super::limits::{CANDIDATES, MOST_NODES};
use super::words::{ADDRESS_BITS, Address, Edge, RANK_BITS, Rank};
use crate::parts::{FAR_LATENCY, FarRam};

const PLACE_BITS: usize = clog2(MOST_NODES * CANDIDATES);
/// The clocks from a rank to its edge.
pub const EDGE_LATENCY: usize = 1 + FAR_LATENCY;

/// Every node's candidates, best first. `node` must be steady from a clock before a `rank` is read
/// or written.
#[derive(LogicBlock)]
pub struct Edges {
    pub clock: Signal<In, Clock>,
    pub node: Signal<In, Address>,
    pub rank: Signal<In, Rank>,
    pub write: Signal<In, Bit>,
    pub written: Signal<In, Edge>,
    pub read: Signal<Out, Edge>,

    memory: FarRam<Edge, PLACE_BITS>,
    wide: Signal<Local, Bits<PLACE_BITS>>,
    first: DFF<Bits<PLACE_BITS>>,
    place: DFF<Bits<PLACE_BITS>>,
    writing: DFF<Bit>,
    entering: DFF<Edge>,
}

impl Edges {
    pub fn new(nodes: usize) -> Self {
        // The logic spells out the product.
        const { assert!(CANDIDATES == 8 + 4) };
        with_defaults!(Self {
            memory: FarRam::with_depth(nodes * CANDIDATES);
            clock, node, rank, write, written, read, wide, first, place, writing, entering
        })
    }
}

impl Logic for Edges {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory, first, place, writing, entering);
        self.wide.next = bit_cast::<PLACE_BITS, ADDRESS_BITS>(self.node.val());
        self.first.d.next = (self.wide.val() << 3) + (self.wide.val() << 2);
        self.place.d.next = self.first.q.val() + bit_cast::<PLACE_BITS, RANK_BITS>(self.rank.val());
        self.writing.d.next = self.write.val();
        self.entering.d.next = self.written.val();
        self.memory.address.next = self.place.q.val();
        self.memory.write.next = self.writing.q.val();
        self.memory.written.next = self.entering.q.val();
        self.read.next = self.memory.word.val();
    }
}
