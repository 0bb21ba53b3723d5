use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::{CRC_INITIAL, CRC_POLYNOMIAL, CRC_SYMBOLS, SYMBOL_BITS};

use crate::link::{BYTE_BITS, Byte, constant};

const CRC_BITS: usize = CRC_SYMBOLS * SYMBOL_BITS;
// The logic spells these out as shifts and places.
const _: () = assert!(CRC_BITS == 24);

pub type Checksum = Bits<CRC_BITS>;

/// The frames' CRC, a byte a clock. `value` shows `clear` or `add` on the next clock.
#[derive(LogicBlock)]
pub struct Crc {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub add: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub value: Signal<Out, Checksum>,

    remainder: DFF<Checksum>,
    divided: Signal<Local, Checksum>,
    start_value: Constant<Checksum>,
    polynomial: Constant<Checksum>,
}

impl Default for Crc {
    fn default() -> Self {
        with_defaults!(Crc {
            start_value: constant(CRC_INITIAL),
            polynomial: constant(CRC_POLYNOMIAL);
            clock, clear, add, data, value, remainder, divided
        })
    }
}

impl Logic for Crc {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remainder);
        self.value.next = self.remainder.q.val();

        self.divided.next =
            self.remainder.q.val() ^ (bit_cast::<CRC_BITS, BYTE_BITS>(self.data.val()) << 16);
        for _bit in 0..8 {
            if self.divided.val().get_bit(23) {
                self.divided.next = (self.divided.val() << 1) ^ self.polynomial.val();
            } else {
                self.divided.next = self.divided.val() << 1;
            }
        }
        if self.add.val() {
            self.remainder.d.next = self.divided.val();
        }
        if self.clear.val() {
            self.remainder.d.next = self.start_value.val();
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
