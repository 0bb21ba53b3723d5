use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::SYMBOL_BITS;

use super::Symbol;
use crate::link::constant;

const SHIFT_BITS: usize = 8;

/// Gathers symbols, lowest first, into a number of `BITS` bits: a shift register, with no logic.
///
/// `value` holds the last symbols for which `shift` was high, from the next clock.
#[derive(LogicBlock)]
pub struct Collector<const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub shift: Signal<In, Bit>,
    pub symbol: Signal<In, Symbol>,
    pub value: Signal<Out, Bits<BITS>>,

    symbols: DFF<Bits<BITS>>,
    highest: Constant<Bits<SHIFT_BITS>>,
}

impl<const BITS: usize> Default for Collector<BITS> {
    fn default() -> Self {
        with_defaults!(Collector {
            highest: constant(BITS - SYMBOL_BITS);
            clock, shift, symbol, value, symbols
        })
    }
}

impl<const BITS: usize> Logic for Collector<BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, symbols);
        self.value.next = self.symbols.q.val();
        if self.shift.val() {
            self.symbols.d.next = (self.symbols.q.val() >> 6)
                | (bit_cast::<BITS, SYMBOL_BITS>(self.symbol.val()) << self.highest.val());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};

    #[test]
    fn keeps_the_last_symbols_with_the_earliest_lowest() {
        let mut collector = on_bench!(Collector::<18>::default());
        for symbol in [0o77, 0o01, 0o23, 0o45] {
            collector.symbol.next = symbol.into();
            pulse!(collector.shift);
            collector.tick();
        }
        assert_eq!(collector.value.val(), 0o45_23_01);
    }
}
