use rust_hdl::prelude::*;

/// One of several registers with the same input, each of which can be placed near its own loads.
/// Synthesis would merge plain flip-flops into one.
#[derive(LogicBlock)]
pub struct Replica<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub d: Signal<In, T>,
    pub q: Signal<Out, T>,
    _kept: bool,
}

impl<T: Synth> Replica<T> {
    /// One that is not `kept` may be merged after all, for a design with few loads.
    pub fn new(kept: bool) -> Self {
        with_defaults!(Self { _kept: kept; clock, d, q })
    }
}

impl<T: Synth> Logic for Replica<T> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.q.next = self.d.val();
        }
    }

    fn connect(&mut self) {
        self.q.connect();
    }

    fn hdl(&self) -> Verilog {
        let attribute = if self._kept { "(* keep *) " } else { "" };
        let start = T::default().verilog();
        Verilog::Custom(format!(
            "initial q = {start:x};\n{attribute}always @(posedge clock) q <= d;"
        ))
    }
}
