use rust_hdl::prelude::*;

use super::constant;

/// The clocks from an [`Activation`]'s inputs to its level.
pub const ACTIVATION_LATENCY: usize = 2;
const SHIFT_BITS: usize = clog2(u32::BITS as usize);

/// Adds a bias to a sum, shifts the result down, and holds it between zero and the most that `level`
/// can be. The sum and the bias are in two's complement.
///
/// It takes a pair each clock, and `level` comes [`ACTIVATION_LATENCY`] clocks later.
#[derive(LogicBlock)]
pub struct Activation<const BITS: usize, const LEVEL_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub sum: Signal<In, Bits<BITS>>,
    pub bias: Signal<In, Bits<BITS>>,
    pub level: Signal<Out, Bits<LEVEL_BITS>>,

    biased: DFF<Bits<BITS>>,
    shifted: Signal<Local, Bits<BITS>>,
    held: DFF<Bits<LEVEL_BITS>>,
    shift: Constant<Bits<SHIFT_BITS>>,
    sign: Constant<Bits<BITS>>,
    too_great: Constant<Bits<BITS>>,
    most: Constant<Bits<LEVEL_BITS>>,
}

impl<const BITS: usize, const LEVEL_BITS: usize> Activation<BITS, LEVEL_BITS> {
    pub fn new(shift: usize) -> Self {
        Self::within(BITS, shift)
    }

    /// One that works in just the lowest `bits`. Synthesis drops the others.
    pub fn within(bits: usize, shift: usize) -> Self {
        let sign = 1u32 << (bits - 1);
        with_defaults!(Self {
            shift: constant(shift),
            sign: constant(sign),
            too_great: constant(sign - (1 << (LEVEL_BITS + shift))),
            most: constant((1u32 << LEVEL_BITS) - 1);
            clock, sum, bias, level, biased, shifted, held
        })
    }
}

impl<const BITS: usize, const LEVEL_BITS: usize> Logic for Activation<BITS, LEVEL_BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, biased, held);
        self.biased.d.next = self.sum.val() + self.bias.val();
        self.shifted.next = self.biased.q.val() >> self.shift.val();
        self.held.d.next = self.shifted.val().get_bits::<LEVEL_BITS>(0);
        if (self.biased.q.val() & self.sign.val()).any() {
            self.held.d.next = 0.into();
        } else if (self.biased.q.val() & self.too_great.val()).any() {
            self.held.d.next = self.most.val();
        }
        self.level.next = self.held.q.val();
    }
}
