use rust_hdl::prelude::*;

use super::TIMER_BITS;
use crate::link::{BYTE_BITS, Byte, constant};

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    /// The line must rise before a fall can mean a start bit.
    Low,
    Idle,
    Start,
    Data,
    Stop,
}

/// Turns the receive pin into bytes.
///
/// The pin passes two flip-flops, and each bit is sampled once, at its middle, counted from the
/// fall of the start bit. That allows the sender's rate to be 3% off at eight clocks a bit, and
/// nearly 5% at many. A start bit that is gone by its middle is passed over.
///
/// Three clocks after the middle of the stop bit there is a pulse: `valid`, or `broken` if the
/// line was low. `data` holds for a bit's time after it. A break gives one `broken`, however long.
#[derive(LogicBlock)]
pub struct Receiver {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx: Signal<In, Bit>,

    pub data: Signal<Out, Byte>,
    pub valid: Signal<Out, Bit>,
    pub broken: Signal<Out, Bit>,
    /// A pulse for each bit's time that the line stays idle.
    pub idle_bit: Signal<Out, Bit>,

    line: BitSynchronizer,
    state: DFF<State>,
    timer: DFF<Bits<TIMER_BITS>>,
    bits_taken: DFF<Bits<{ clog2(BYTE_BITS) }>>,
    shifter: DFF<Byte>,
    stopped: DFF<Bit>,
    unstopped: DFF<Bit>,
    idled: DFF<Bit>,
    sample: Signal<Local, Bit>,
    to_middle: Constant<Bits<TIMER_BITS>>,
    to_next_bit: Constant<Bits<TIMER_BITS>>,
}

impl Receiver {
    pub fn new(clocks_a_bit: u64) -> Self {
        with_defaults!(Receiver {
            to_middle: constant((clocks_a_bit - 1) / 2 - 1),
            to_next_bit: constant(clocks_a_bit - 1);
            clock, reset, rx, data, valid, broken, idle_bit,
            line, state, timer, bits_taken, shifter, stopped, unstopped, idled, sample
        })
    }
}

impl Logic for Receiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, timer, bits_taken, shifter, stopped, unstopped, idled);
        clock!(self, clock, line);
        self.line.sig_in.next = self.rx.val();
        self.data.next = self.shifter.q.val();
        self.valid.next = self.stopped.q.val();
        self.broken.next = self.unstopped.q.val();
        self.idle_bit.next = self.idled.q.val();

        self.sample.next = self.timer.q.val() == 0;
        self.timer.d.next = self.timer.q.val() - 1;
        if self.sample.val() {
            self.timer.d.next = self.to_next_bit.val();
        }

        self.stopped.d.next = false;
        self.unstopped.d.next = false;
        self.idled.d.next = false;
        match self.state.q.val() {
            State::Idle => {
                self.idled.d.next = self.sample.val();
                if !self.line.sig_out.val() {
                    self.timer.d.next = self.to_middle.val();
                    self.state.d.next = State::Start;
                }
            }
            State::Start => {
                self.bits_taken.d.next = 0.into();
                if self.sample.val() {
                    self.state.d.next = State::Data;
                    if self.line.sig_out.val() {
                        self.state.d.next = State::Idle;
                    }
                }
            }
            State::Data => {
                if self.sample.val() {
                    self.shifter.d.next = self.shifter.q.val() >> 1;
                    if self.line.sig_out.val() {
                        self.shifter.d.next = (self.shifter.q.val() >> 1) | 128;
                    }
                    self.bits_taken.d.next = self.bits_taken.q.val() + 1;
                    if self.bits_taken.q.val().all() {
                        self.state.d.next = State::Stop;
                    }
                }
            }
            State::Stop => {
                if self.sample.val() {
                    self.stopped.d.next = self.line.sig_out.val();
                    self.unstopped.d.next = !self.line.sig_out.val();
                    self.state.d.next = State::Low;
                    if self.line.sig_out.val() {
                        self.state.d.next = State::Idle;
                    }
                }
            }
            _ => {
                if self.line.sig_out.val() {
                    self.state.d.next = State::Idle;
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::Low;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::on_bench;
    use crate::link::proof::assert_proven;

    const CLOCKS_A_BIT: u64 = 8;
    const REGISTERS: [&str; 3] = ["state$q", "timer$q", "bits_taken$q"];

    /// What is made of levels that each last `clocks`: bytes, and `None` for a broken one.
    fn received(levels: &[bool], clocks: f64) -> Vec<Option<u8>> {
        let mut uart = on_bench!(Receiver::new(CLOCKS_A_BIT));
        uart.rx.next = true;
        uart.run(5);
        let mut heard = Vec::new();
        for clock in 0..(levels.len() as f64 * clocks) as usize + 100 {
            uart.rx.next = levels.get((clock as f64 / clocks) as usize).is_none_or(|&high| high);
            uart.tick();
            heard.extend(uart.valid.val().then(|| Some(uart.data.val().to_u8())));
            heard.extend(uart.broken.val().then_some(None));
        }
        heard
    }

    fn levels(bytes: &[u8]) -> Vec<bool> {
        let framed =
            |byte: u8| (0..10).map(move |bit| (512 | u16::from(byte) << 1) >> bit & 1 == 1);
        bytes.iter().copied().flat_map(framed).collect()
    }

    #[test]
    fn takes_bytes_back_to_back_at_three_percent_either_way() {
        let bytes = [0x00, 0xFF, 0x55, 0xAA, 0x80, 0x01, 0x7F, 0x00, 0x00, 0xC6, 0x44, 0x00];
        for rate in [0.97, 1.0, 1.03] {
            assert_eq!(received(&levels(&bytes), CLOCKS_A_BIT as f64 / rate), bytes.map(Some));
        }
    }

    #[test]
    fn a_break_is_reported_once() {
        let line = [vec![false; 45], vec![true], levels(b"L")].concat();
        assert_eq!(received(&line, CLOCKS_A_BIT as f64), [None, Some(b'L')]);
    }

    #[test]
    fn a_glitch_is_not_a_start_bit() {
        assert_eq!(received(&[false, false], 1.0), []);
    }

    #[test]
    fn proof_of_framing() {
        assert_proven(Receiver::new(CLOCKS_A_BIT), &REGISTERS, "receiver.v");
    }

    #[test]
    fn proof_of_spacing_under_noise() {
        assert_proven(Receiver::new(CLOCKS_A_BIT), &REGISTERS, "receiver_noise.v");
    }
}
