use rust_hdl::prelude::*;

/// A table in LUTs, like rust-hdl's `ROM`, whose size is not known until the design is built.
#[derive(LogicBlock)]
pub struct LutRom<T: Synth, const ADDRESS_BITS: usize> {
    pub address: Signal<In, Bits<ADDRESS_BITS>>,
    pub data: Signal<Out, T>,
    _words: Vec<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> LutRom<T, ADDRESS_BITS> {
    /// It looks at just the lowest `bits` of the address.
    pub fn new(bits: usize, entry: impl Fn(usize) -> T) -> Self {
        with_defaults!(Self { _words: (0..1 << bits).map(entry).collect(); address, data })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for LutRom<T, ADDRESS_BITS> {
    fn update(&mut self) {
        self.data.next = self._words[self.address.val().index() % self._words.len()];
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        let bits = clog2(self._words.len());
        let cases: String = (self._words.iter().enumerate())
            .map(|(address, word)| format!("  {bits}'d{address}: data = {:x};\n", word.verilog()))
            .collect();
        Verilog::Custom(format!("always @*\ncase (address[{}:0])\n{cases}endcase", bits - 1))
    }
}
