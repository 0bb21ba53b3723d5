use rust_hdl::prelude::*;

use super::constants::NODE_BITS;
use super::words::{Address, Node};

/// The tree's block RAM, with registers on both sides since it lies all over the chip.
/// `node` follows `address` by [`Self::LATENCY`] clocks.
#[derive(LogicBlock, Default)]
pub struct Nodes {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Address>,
    pub write: Signal<In, Bit>,
    pub written: Signal<In, Node>,
    pub node: Signal<Out, Node>,

    memory: RAM<Node, NODE_BITS>,
    asked: DFF<Address>,
    writing: DFF<Bit>,
    entering: DFF<Node>,
    leaving: DFF<Node>,
}

impl Nodes {
    pub const LATENCY: usize = 3;
}

impl Logic for Nodes {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked, writing, entering, leaving);
        self.asked.d.next = self.address.val();
        self.writing.d.next = self.write.val();
        self.entering.d.next = self.written.val();

        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.writing.q.val();
        self.memory.write_address.next = self.asked.q.val();
        self.memory.write_data.next = self.entering.q.val();
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.asked.q.val();

        self.leaving.d.next = self.memory.read_data.val();
        self.node.next = self.leaving.q.val();
    }
}
