use rust_hdl::prelude::*;

use super::constants::VISIT_BITS;

/// log₂(`visits` + 1) in quarters: the place of the leading one, then the two bits below it.
#[derive(LogicBlock, Default)]
pub struct Logarithm {
    pub visits: Signal<In, Bits<VISIT_BITS>>,
    pub quarters: Signal<Out, Bits<6>>,

    scaled: Signal<Local, Bits<15>>,
    whole: Signal<Local, Bits<6>>,
    fraction: Signal<Local, Bits<2>>,
}

impl Logic for Logarithm {
    #[hdl_gen]
    fn update(&mut self) {
        self.scaled.next = (bit_cast::<15, VISIT_BITS>(self.visits.val()) + 1) << 2;
        self.whole.next = 0.into();
        self.fraction.next = 0.into();
        for place in 1..(VISIT_BITS + 1) {
            if self.scaled.val().get_bit(place + 2) {
                self.whole.next = place.to_bits();
                self.fraction.next = self.scaled.val().get_bits::<2>(place);
            }
        }
        self.quarters.next = (self.whole.val() << 2) | bit_cast::<6, 2>(self.fraction.val());
    }
}
