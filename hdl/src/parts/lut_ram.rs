use rust_hdl::prelude::*;

use super::block_ram::memory_verilog;

/// A small memory in LUTs. `read_data` is the word that was at `read_address` a clock ago, before
/// any write in that clock.
#[derive(LogicBlock)]
pub struct LutRam<T: Synth, const ADDRESS_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub write_data: Signal<In, T>,
    pub read_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub read_data: Signal<Out, T>,
    _words: Vec<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> LutRam<T, ADDRESS_BITS> {
    /// A memory that stops short of the last address, to save LUTs.
    pub fn with_depth(depth: usize) -> Self {
        with_defaults!(Self {
            _words: vec![T::default(); depth];
            clock, write, write_address, write_data, read_address, read_data
        })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Default for LutRam<T, ADDRESS_BITS> {
    fn default() -> Self {
        Self::with_depth(1 << ADDRESS_BITS)
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for LutRam<T, ADDRESS_BITS> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.read_data.next =
                self._words.get(self.read_address.val().index()).copied().unwrap_or_default();
            if self.write.val() {
                self._words[self.write_address.val().index()] = self.write_data.val();
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    // Without the attribute, Yosys may spend a block RAM on it.
    fn hdl(&self) -> Verilog {
        memory_verilog("distributed", T::BITS, self._words.len())
    }
}
