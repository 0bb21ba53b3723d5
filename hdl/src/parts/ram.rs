use rust_hdl::prelude::*;

/// A memory in block RAM. Its word comes a quarter of a clock late, so it should soon meet a register.
pub type BlockRam<T, const ADDRESS_BITS: usize> = Ram<T, ADDRESS_BITS, true>;
/// A small memory in LUTs.
pub type LutRam<T, const ADDRESS_BITS: usize> = Ram<T, ADDRESS_BITS, false>;

/// `read_data` is the word that was at `read_address` a clock ago, before any write in that clock.
#[derive(LogicBlock)]
pub struct Ram<T: Synth, const ADDRESS_BITS: usize, const BLOCK: bool> {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub write_data: Signal<In, T>,
    pub read_address: Signal<In, Bits<ADDRESS_BITS>>,
    pub read_data: Signal<Out, T>,
    _words: Vec<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize, const BLOCK: bool> Ram<T, ADDRESS_BITS, BLOCK> {
    /// A memory that stops short of the last address, to save room.
    pub fn with_depth(depth: usize) -> Self {
        with_defaults!(Self {
            _words: vec![T::default(); depth];
            clock, write, write_address, write_data, read_address, read_data
        })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize, const BLOCK: bool> Default
    for Ram<T, ADDRESS_BITS, BLOCK>
{
    fn default() -> Self {
        Self::with_depth(1 << ADDRESS_BITS)
    }
}

impl<T: Synth, const ADDRESS_BITS: usize, const BLOCK: bool> Logic for Ram<T, ADDRESS_BITS, BLOCK> {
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

    fn hdl(&self) -> Verilog {
        // Yosys would otherwise choose for itself, and may spend a block RAM on a few words.
        memory_verilog(if BLOCK { "block" } else { "distributed" }, T::BITS, self._words.len())
    }
}

/// A memory of this `ram_style`. Address bits that its depth does not need are left unconnected.
fn memory_verilog(style: &str, bits: usize, depth: usize) -> Verilog {
    let (top_bit, last, top_address_bit) = (bits - 1, depth - 1, clog2(depth).max(1) - 1);
    Verilog::Custom(format!(
        "(* ram_style = \"{style}\" *) reg [{top_bit}:0] words [0:{last}];\n\
         always @(posedge clock) if (write) words[write_address[{top_address_bit}:0]] <= write_data;\n\
         always @(posedge clock) read_data <= words[read_address[{top_address_bit}:0]];"
    ))
}
