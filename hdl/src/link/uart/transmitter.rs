use rust_hdl::prelude::*;

use super::TIMER_BITS;
use crate::link::{BYTE_BITS, Byte, constant};

/// The start bit and the data.
const SHIFTED_BITS: usize = 1 + BYTE_BITS;

/// Puts bytes on the transmit pin.
///
/// `data` is taken on a clock in which `valid` and `ready` are both high, and its start bit begins
/// on the next. `ready` rises again when the stop bit ends, so a byte takes ten bits and a clock.
#[derive(LogicBlock)]
pub struct Transmitter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,

    pub data: Signal<In, Byte>,
    pub valid: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,

    sending: DFF<Bit>,
    timer: DFF<Bits<TIMER_BITS>>,
    bits_left: DFF<Bits<{ clog2(SHIFTED_BITS + 1) }>>,
    /// The start bit and the data, inverted: the line is then idle when the flip-flops are clear.
    low_bits: DFF<Bits<SHIFTED_BITS>>,
    to_next_bit: Constant<Bits<TIMER_BITS>>,
}

impl Transmitter {
    pub fn new(clocks_a_bit: u64) -> Self {
        with_defaults!(Transmitter {
            to_next_bit: constant(clocks_a_bit - 1);
            clock, reset, tx, data, valid, ready, sending, timer, bits_left, low_bits
        })
    }
}

impl Logic for Transmitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sending, timer, bits_left, low_bits);
        self.tx.next = !self.low_bits.q.val().get_bit(0);
        self.ready.next = !self.sending.q.val();

        self.timer.d.next = self.to_next_bit.val();
        if !self.sending.q.val() {
            self.bits_left.d.next = 9.into();
            if self.valid.val() {
                self.sending.d.next = true;
                self.low_bits.d.next = !(bit_cast::<SHIFTED_BITS, BYTE_BITS>(self.data.val()) << 1);
            }
        } else if self.timer.q.val() == 0 {
            self.low_bits.d.next = self.low_bits.q.val() >> 1;
            self.bits_left.d.next = self.bits_left.q.val() - 1;
            self.sending.d.next = self.bits_left.q.val().any();
        } else {
            self.timer.d.next = self.timer.q.val() - 1;
        }
        if self.reset.val() {
            self.sending.d.next = false;
            self.low_bits.d.next = 0.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};
    use crate::link::proof::assert_proven;

    #[test]
    fn sends_a_start_bit_the_lowest_bit_first_and_a_stop_bit() {
        let mut uart = on_bench!(Transmitter::new(3));
        assert_eq!(uart.count(4, |uart| uart.tx.val() && uart.ready.val()), 4);
        uart.data.next = 0b0100_1101.into();
        pulse!(uart.valid);
        let line = uart.watch(40, |uart| (!uart.ready.val()).then(|| u8::from(uart.tx.val())));
        assert_eq!(line, [0, 1, 0, 1, 1, 0, 0, 1, 0, 1].map(|level| [level; 3]).concat());
    }

    #[test]
    fn proof_of_framing() {
        assert_proven(
            Transmitter::new(8),
            &["timer$q", "bits_left$q", "low_bits$q"],
            "transmitter.v",
        );
    }
}
