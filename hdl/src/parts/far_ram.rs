use rust_hdl::prelude::*;

use super::BlockRam;

/// The clocks from a [`FarRam`]'s address to its word.
pub const FAR_LATENCY: usize = 3;

/// A large memory with one port. It has registers on both sides, since it lies all over the chip.
#[derive(LogicBlock, Default)]
pub struct FarRam<T: Synth, const ADDRESS_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<ADDRESS_BITS>>,
    pub write: Signal<In, Bit>,
    pub written: Signal<In, T>,
    pub word: Signal<Out, T>,

    memory: BlockRam<T, ADDRESS_BITS>,
    asked: DFF<Bits<ADDRESS_BITS>>,
    writing: DFF<Bit>,
    entering: DFF<T>,
    leaving: DFF<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> FarRam<T, ADDRESS_BITS> {
    pub fn with_depth(depth: usize) -> Self {
        with_defaults!(Self {
            memory: BlockRam::with_depth(depth);
            clock, address, write, written, word, asked, writing, entering, leaving
        })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for FarRam<T, ADDRESS_BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory, asked, writing, entering, leaving);
        self.asked.d.next = self.address.val();
        self.writing.d.next = self.write.val();
        self.entering.d.next = self.written.val();
        self.memory.write.next = self.writing.q.val();
        self.memory.write_address.next = self.asked.q.val();
        self.memory.write_data.next = self.entering.q.val();
        self.memory.read_address.next = self.asked.q.val();
        self.leaving.d.next = self.memory.read_data.val();
        self.word.next = self.leaving.q.val();
    }
}
