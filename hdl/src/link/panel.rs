//! The button, the switches and the LEDs.

use rust_hdl::prelude::*;

use super::{LEDS, SWITCHES, constant, led};

/// The reset outlasts the button until a count of this width is full.
const RELEASE_BITS: usize = 4;
/// At 100 MHz the top bit blinks about once a second.
const UPTIME_BITS: usize = 27;

/// Brings the button and the switches into the clock's domain, and lights the LEDs.
///
/// `reset` is high from power-up, or from three clocks after the button is pressed, until 15 clocks
/// after the button is seen to be up. The switches take two clocks and the LEDs one.
#[derive(LogicBlock)]
pub struct Panel {
    pub clock: Signal<In, Clock>,
    pub reset_pin: Signal<In, Bit>,
    pub switch_pins: Signal<In, Bits<SWITCHES>>,
    pub led_pins: Signal<Out, Bits<LEDS>>,

    pub reset: Signal<Out, Bit>,
    pub switches: Signal<Out, Bits<SWITCHES>>,
    pub busy: Signal<In, Bit>,
    pub playing: Signal<In, Bit>,
    /// Pulses that light the trouble LED, and put it out.
    pub trouble: Signal<In, Bit>,
    pub recovered: Signal<In, Bit>,

    button: BitSynchronizer,
    clocks_since_release: DFF<Bits<RELEASE_BITS>>,
    released: DFF<Bit>,
    switches_sampled: DFF<Bits<SWITCHES>>,
    switches_settled: DFF<Bits<SWITCHES>>,
    uptime: DFF<Bits<UPTIME_BITS>>,
    troubled: DFF<Bit>,
    leds: DFF<Bits<LEDS>>,
    lit: Signal<Local, Bits<LEDS>>,
    alive_led: Constant<Bits<LEDS>>,
    busy_led: Constant<Bits<LEDS>>,
    game_led: Constant<Bits<LEDS>>,
    trouble_led: Constant<Bits<LEDS>>,
}

impl Default for Panel {
    fn default() -> Self {
        with_defaults!(Panel {
            alive_led: constant(led::ALIVE),
            busy_led: constant(led::BUSY),
            game_led: constant(led::GAME),
            trouble_led: constant(led::TROUBLE);
            clock, reset_pin, switch_pins, led_pins, reset, switches, busy, playing,
            trouble, recovered, button, clocks_since_release, released,
            switches_sampled, switches_settled, uptime, troubled, leds, lit
        })
    }
}

impl Logic for Panel {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clocks_since_release, released, switches_sampled, switches_settled);
        dff_setup!(self, clock, uptime, troubled, leds);
        clock!(self, clock, button);

        // Flip-flops power up clear, which here means that the button is down.
        self.button.sig_in.next = self.reset_pin.val();
        self.released.d.next = self.button.sig_out.val() && self.clocks_since_release.q.val().all();
        if !self.button.sig_out.val() {
            self.clocks_since_release.d.next = 0.into();
        } else if !self.clocks_since_release.q.val().all() {
            self.clocks_since_release.d.next = self.clocks_since_release.q.val() + 1;
        }
        self.reset.next = !self.released.q.val();

        self.switches_sampled.d.next = self.switch_pins.val();
        self.switches_settled.d.next = self.switches_sampled.q.val();
        self.switches.next = self.switches_settled.q.val();

        self.uptime.d.next = self.uptime.q.val() + 1;
        if self.trouble.val() {
            self.troubled.d.next = true;
        }
        if self.recovered.val() || !self.released.q.val() {
            self.troubled.d.next = false;
        }
        self.lit.next = 0.into();
        if !self.uptime.q.val().get_bit(26) {
            self.lit.next = self.alive_led.val();
        }
        if self.busy.val() {
            self.lit.next = self.lit.val() | self.busy_led.val();
        }
        if self.playing.val() {
            self.lit.next = self.lit.val() | self.game_led.val();
        }
        if self.troubled.q.val() {
            self.lit.next = self.lit.val() | self.trouble_led.val();
        }
        self.leds.d.next = self.lit.val();
        self.led_pins.next = self.leds.q.val();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};

    #[test]
    fn resets_at_power_up_and_at_the_button() {
        let mut panel = on_bench!(Panel::default());
        panel.reset_pin.next = true;
        assert_eq!(panel.count(40, |panel| panel.reset.val()), 17);
        panel.reset_pin.next = false;
        panel.tick();
        panel.reset_pin.next = true;
        assert_eq!(panel.count(40, |panel| panel.reset.val()), 16);
    }

    #[test]
    fn trouble_stays_lit_until_the_link_recovers() {
        let mut panel = on_bench!(Panel::default());
        (panel.reset_pin.next, panel.playing.next) = (true, true);
        panel.run(20);
        pulse!(panel.trouble);
        panel.run(5);
        assert_eq!(panel.led_pins.val().to_u8(), led::ALIVE | led::GAME | led::TROUBLE);
        pulse!(panel.recovered);
        panel.tick();
        assert_eq!(panel.led_pins.val().to_u8(), led::ALIVE | led::GAME);
    }
}
