use rust_hdl::prelude::*;

pub const FACTOR_BITS: usize = i8::BITS as usize;

/// Multiplies a number by a byte in two's complement, in a tree of adders: nextpnr does not time
/// the paths through a DSP slice.
///
/// It takes a pair each clock. `product` is in two's complement, and comes three clocks later.
#[derive(LogicBlock, Default)]
pub struct Multiplier<const NUMBER_BITS: usize, const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub number: Signal<In, Bits<NUMBER_BITS>>,
    pub factor: Signal<In, Bits<FACTOR_BITS>>,
    pub product: Signal<Out, Bits<BITS>>,

    /// The number times each bit of the factor, then times each two bits, each four, and all.
    ones: [Signal<Local, Bits<BITS>>; 8],
    twos: [DFF<Bits<BITS>>; 4],
    fours: [DFF<Bits<BITS>>; 2],
    whole: DFF<Bits<BITS>>,
}

impl<const NUMBER_BITS: usize, const BITS: usize> Logic for Multiplier<NUMBER_BITS, BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, whole);
        for place in 0..8 {
            self.ones[place].next = 0.into();
            if self.factor.val().get_bit(place) {
                self.ones[place].next = bit_cast::<BITS, NUMBER_BITS>(self.number.val());
            }
        }
        for pair in 0..4 {
            self.twos[pair].clock.next = self.clock.val();
            self.twos[pair].d.next =
                self.ones[2 * pair].val() + (self.ones[2 * pair + 1].val() << 1);
        }
        // The factor's top bit takes away.
        self.twos[3].d.next = self.ones[6].val() - (self.ones[7].val() << 1);
        for half in 0..2 {
            self.fours[half].clock.next = self.clock.val();
            self.fours[half].d.next =
                self.twos[2 * half].q.val() + (self.twos[2 * half + 1].q.val() << 2);
        }
        self.whole.d.next = self.fours[0].q.val() + (self.fours[1].q.val() << 4);
        self.product.next = self.whole.q.val();
    }
}

pub const WIDE_FACTOR_BITS: usize = 12;
pub const WIDE_LATENCY: usize = 4;
const LOW_BITS: usize = WIDE_FACTOR_BITS - FACTOR_BITS;

/// A [`Multiplier`] for a factor of twelve bits. `product` comes [`WIDE_LATENCY`] clocks later.
#[derive(LogicBlock, Default)]
pub struct WideMultiplier<const NUMBER_BITS: usize, const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub number: Signal<In, Bits<NUMBER_BITS>>,
    pub factor: Signal<In, Bits<WIDE_FACTOR_BITS>>,
    pub product: Signal<Out, Bits<BITS>>,

    high: Multiplier<NUMBER_BITS, BITS>,
    low: Multiplier<NUMBER_BITS, BITS>,
    whole: DFF<Bits<BITS>>,
}

impl<const NUMBER_BITS: usize, const BITS: usize> Logic for WideMultiplier<NUMBER_BITS, BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, high, low, whole);
        self.high.number.next = self.number.val();
        self.high.factor.next = self.factor.val().get_bits::<FACTOR_BITS>(4);
        self.low.number.next = self.number.val();
        self.low.factor.next =
            bit_cast::<FACTOR_BITS, LOW_BITS>(self.factor.val().get_bits::<LOW_BITS>(0));
        self.whole.d.next = (self.high.product.val() << 4) + self.low.product.val();
        self.product.next = self.whole.q.val();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::on_bench;

    #[test]
    fn it_multiplies_by_every_byte() {
        let mut multiplier = on_bench!(Multiplier::<13, 32>::default());
        for (factor, number) in (i8::MIN..=i8::MAX).zip([8191, 0, 1, 5461, 77].into_iter().cycle())
        {
            multiplier.number.next = (number as u64).into();
            multiplier.factor.next = (factor as u8).to_bits();
            multiplier.run(3);
            assert_eq!(multiplier.product.val().to_u32() as i32, number * i32::from(factor));
        }
    }
}
