use rust_hdl::prelude::*;

use super::constants::VISIT_BITS;

pub const WHOLE_BITS: usize = clog2(VISIT_BITS + 1);
const FRACTION_BITS: usize = 2;
pub const LOG_BITS: usize = WHOLE_BITS + FRACTION_BITS;
const SCALED_BITS: usize = VISIT_BITS + 1 + FRACTION_BITS;

/// log₂(`visits` + 1) in quarters: the place of the leading one, then the two bits below it.
/// The output follows the input at once.
#[derive(LogicBlock, Default)]
pub struct Logarithm {
    pub visits: Signal<In, Bits<VISIT_BITS>>,
    pub quarters: Signal<Out, Bits<LOG_BITS>>,

    scaled: Signal<Local, Bits<SCALED_BITS>>,
    whole: Signal<Local, Bits<LOG_BITS>>,
    fraction: Signal<Local, Bits<FRACTION_BITS>>,
}

impl Logic for Logarithm {
    #[hdl_gen]
    fn update(&mut self) {
        self.scaled.next = (bit_cast::<SCALED_BITS, VISIT_BITS>(self.visits.val()) + 1) << 2;
        self.whole.next = 0.into();
        self.fraction.next = 0.into();
        for place in 1..(VISIT_BITS + 1) {
            if self.scaled.val().get_bit(place + 2) {
                self.whole.next = place.to_bits();
                self.fraction.next = self.scaled.val().get_bits::<FRACTION_BITS>(place);
            }
        }
        self.quarters.next =
            (self.whole.val() << 2) | bit_cast::<LOG_BITS, FRACTION_BITS>(self.fraction.val());
    }
}
