use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::{CRC_INITIAL, CRC_POLYNOMIAL, CRC_SYMBOLS, SYMBOL_BITS};

use crate::link::{BYTE_BITS, Byte};

const CRC_BITS: usize = CRC_SYMBOLS * SYMBOL_BITS;

constants!(BYTE_BITS, CRC_BITS, CRC_INITIAL, CRC_POLYNOMIAL);

pub type Checksum = Bits<CRC_BITS>;

/// The frames' CRC, a byte a clock. `value` shows `clear` or `add` on the next clock.
#[derive(LogicBlock, Default)]
pub struct Crc {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub add: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub value: Signal<Out, Checksum>,

    remainder: DFF<Checksum>,
    divided: Signal<Local, Checksum>,
    constants: Constants,
}

impl Logic for Crc {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remainder);
        self.value.next = self.remainder.q.val();

        self.divided.next = self.remainder.q.val()
            ^ (bit_cast::<CRC_BITS, BYTE_BITS>(self.data.val())
                << (CRC_BITS.val() - BYTE_BITS.val()));
        for _bit in 0..BYTE_BITS {
            if self.divided.val().get_bit(CRC_BITS - 1) {
                self.divided.next = (self.divided.val() << 1) ^ CRC_POLYNOMIAL.val();
            } else {
                self.divided.next = self.divided.val() << 1;
            }
        }
        if self.add.val() {
            self.remainder.d.next = self.divided.val();
        }
        if self.clear.val() {
            self.remainder.d.next = CRC_INITIAL.to_bits();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};

    #[test]
    fn gives_the_catalogue_s_check_value() {
        let mut crc = on_bench!(Crc::default());
        pulse!(crc.clear);
        for byte in b"123456789" {
            crc.data.next = byte.to_bits();
            pulse!(crc.add);
        }
        assert_eq!(crc.value.val().to_u32(), ::crc::CRC_24_OPENPGP.check);
    }
}
