use rust_hdl::prelude::*;
use sixfold_rules::wire::BITS_PER_BYTE;
use sixfold_rules::wire::frame::IDLE_BYTE_TIMES;

use crate::link::{Byte, constant};

const GAP_BITS: u32 = IDLE_BYTE_TIMES * BITS_PER_BYTE;
/// After reset, this much silence shows that the board did not wake in the middle of a frame.
const WAKING_BITS: u32 = 12;
const GAP_COUNT_BITS: usize = clog2(GAP_BITS as usize + 1);

/// Keeps frames and noise away from the plain protocol.
///
/// A byte with its top bit set, a broken byte or a reset raises `muted` on the next clock. It
/// falls when a frame ends whole, or at `gap`: a pulse when the line has been idle for
/// [`IDLE_BYTE_TIMES`]. `ascii` is `valid` for the bytes that the plain protocol may see.
#[derive(LogicBlock)]
pub struct AsciiGuard {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub data: Signal<In, Byte>,
    pub valid: Signal<In, Bit>,
    pub broken: Signal<In, Bit>,
    pub idle_bit: Signal<In, Bit>,
    pub whole_frame: Signal<In, Bit>,

    pub ascii: Signal<Out, Bit>,
    pub muted: Signal<Out, Bit>,
    pub gap: Signal<Out, Bit>,

    deaf: DFF<Bit>,
    bits_to_gap: DFF<Bits<GAP_COUNT_BITS>>,
    gap_reached: DFF<Bit>,
    gap_bits: Constant<Bits<GAP_COUNT_BITS>>,
    waking_bits: Constant<Bits<GAP_COUNT_BITS>>,
}

impl Default for AsciiGuard {
    fn default() -> Self {
        with_defaults!(AsciiGuard {
            gap_bits: constant(GAP_BITS),
            waking_bits: constant(WAKING_BITS);
            clock, reset, data, valid, broken, idle_bit, whole_frame, ascii, muted, gap,
            deaf, bits_to_gap, gap_reached
        })
    }
}

impl Logic for AsciiGuard {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, deaf, bits_to_gap, gap_reached);
        self.ascii.next = self.valid.val() && !self.data.val().get_bit(7) && !self.deaf.q.val();
        self.muted.next = self.deaf.q.val();
        self.gap.next = self.gap_reached.q.val();

        self.gap_reached.d.next = self.idle_bit.val() && self.bits_to_gap.q.val() == 1;
        if self.idle_bit.val() && self.bits_to_gap.q.val().any() {
            self.bits_to_gap.d.next = self.bits_to_gap.q.val() - 1;
        }
        if self.valid.val() || self.broken.val() {
            self.bits_to_gap.d.next = self.gap_bits.val();
        }

        if self.gap_reached.q.val() || self.whole_frame.val() {
            self.deaf.d.next = false;
        }
        if self.broken.val() || (self.valid.val() && self.data.val().get_bit(7)) {
            self.deaf.d.next = true;
        }
        if self.reset.val() {
            self.deaf.d.next = true;
            self.bits_to_gap.d.next = self.waking_bits.val();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};

    fn idle_bits_until_heard(guard: &mut Bench<AsciiGuard>) -> u32 {
        let mut bits = 0;
        while guard.muted.val() && bits <= GAP_BITS {
            pulse!(guard.idle_bit);
            guard.tick();
            bits += 1;
        }
        bits
    }

    #[test]
    fn reset_noise_and_frames_mute_until_the_line_is_idle() {
        let mut guard = on_bench!(AsciiGuard::default());
        pulse!(guard.reset);
        assert_eq!(idle_bits_until_heard(&mut guard), WAKING_BITS);
        pulse!(guard.broken);
        assert_eq!(idle_bits_until_heard(&mut guard), GAP_BITS);
        for (byte, passes) in [(b'D', true), (0x80, false), (b'D', false)] {
            guard.data.next = byte.to_bits();
            pulse!(guard.valid);
            assert_eq!(guard.ascii.val(), passes);
        }
        assert_eq!(idle_bits_until_heard(&mut guard), GAP_BITS);
    }

    #[test]
    fn a_whole_frame_ends_the_muting_at_once() {
        let mut guard = on_bench!(AsciiGuard::default());
        pulse!(guard.broken);
        pulse!(guard.whole_frame);
        assert!(!guard.muted.val());
    }
}
