use rust_hdl::prelude::*;

/// A table in block RAM. `data` is the word that was at `address` a clock ago.
#[derive(LogicBlock)]
pub struct BlockRom<T: Synth, const ADDRESS_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<ADDRESS_BITS>>,
    pub data: Signal<Out, T>,
    _words: Vec<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> BlockRom<T, ADDRESS_BITS> {
    /// An address beyond the words may give anything.
    pub fn new(words: Vec<T>) -> Self {
        with_defaults!(Self { _words: words; clock, address, data })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for BlockRom<T, ADDRESS_BITS> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.data.next =
                self._words.get(self.address.val().index()).copied().unwrap_or_default();
        }
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    // Each word has a statement of its own, since Yosys is slow to read one long block.
    fn hdl(&self) -> Verilog {
        let depth = self._words.len();
        let (top_bit, last, top_address_bit) = (T::BITS - 1, depth - 1, clog2(depth).max(1) - 1);
        let contents: String = (self._words.iter().enumerate())
            .map(|(address, word)| format!("initial words[{address}] = {:x};\n", word.verilog()))
            .collect();
        Verilog::Custom(format!(
            "(* rom_style = \"block\" *) reg [{top_bit}:0] words [0:{last}];\n{contents}\
             always @(posedge clock) data <= words[address[{top_address_bit}:0]];"
        ))
    }
}
