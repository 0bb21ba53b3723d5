//! Finds out why a design says nothing, by trying it with other clocks, baud rates and resets.

use std::path::PathBuf;
use std::time::Duration;

use super::model::Console;
use super::{Design, ResetPin};
use crate::board::time_of;

/// The oscillators of common boards.
const CLOCKS_MHZ: [u64; 8] = [100, 50, 25, 12, 27, 48, 125, 10];
const BAUD_RATES: [u32; 6] = [115_200, 9600, 19_200, 38_400, 57_600, 921_600];

/// How long each trial waits for each byte of an answer.
pub(super) const THINKING_CYCLES: u64 = 1_000_000;
/// A silence this long, some seconds on the wall clock, is worth the trials.
const CYCLES_BEFORE_TRIALS: u64 = 10 * THINKING_CYCLES;
/// A wait is first reported after this long, and then each time that it has doubled.
const FIRST_PAUSE: Duration = Duration::from_secs(4);

/// What it takes to power a design up again.
#[derive(Clone)]
pub(super) struct Setup {
    pub library: PathBuf,
    /// Without its text, which the library stands for.
    pub design: Design,
    pub console: Console,
    /// The reset pin is driven the other way round from what the design was said to want.
    pub reset_inverted: bool,
    /// Powers a set-up up, and says whether it answers.
    pub answers: fn(&Setup) -> bool,
}

/// What is said about a design until it sends its first byte.
pub(super) struct Vigil {
    pause: Duration,
    has_tried: bool,
}

impl Vigil {
    pub(super) fn new() -> Vigil {
        Vigil { pause: FIRST_PAUSE, has_tried: false }
    }

    /// Reports a wait that has lasted `waited` on the wall clock, in which the design has owed an
    /// answer for `silence` of its own time.
    pub(super) fn watch(&mut self, setup: &Setup, waited: Duration, silence: Duration) {
        let name = setup.console.name();
        if waited >= self.pause {
            self.pause *= 2;
            log::warn!("{name} has sent nothing in {silence:.1?} of its own time; simulating on");
        }
        // The time limit may be minutes away, and sixfold's link needs no such help.
        let is_due = silence >= time_of(CYCLES_BEFORE_TRIALS, setup.design.clock_hz);
        if is_due && !self.has_tried && !setup.design.pins.panel {
            self.has_tried = true;
            if let Some(cure) = setup.find_cure() {
                log::warn!("{name} is unlikely to answer: {cure}");
            }
        }
    }
}

impl Setup {
    /// The change that makes a silent design answer, in the words of a `verilog:` player's options.
    fn find_cure(&self) -> Option<String> {
        let Design { pins, clock_hz, baud, .. } = &self.design;
        let inversions = [false].into_iter().chain(pins.reset.is_some().then_some(true));
        let clocks = CLOCKS_MHZ.map(|megahertz| (megahertz * 1_000_000, *baud));
        let others = clocks.into_iter().chain(BAUD_RATES.map(|baud| (*clock_hz, baud)));
        let given = (*clock_hz, *baud);
        for (clock_hz, baud) in [given].into_iter().chain(others.filter(|&rates| rates != given)) {
            for reset_inverted in inversions.clone() {
                let design = Design { clock_hz, baud, ..self.design.clone() };
                let trial = Setup { design, reset_inverted, ..self.clone() };
                if (self.answers)(&trial) {
                    // The first trial changes nothing, and then there is nothing to cure.
                    return Some(self.cure(&trial)).filter(|cure| !cure.is_empty());
                }
            }
        }
        None
    }

    /// The likely cause and its cure.
    pub(super) fn explain_silence(&self, line_is_high: bool) -> String {
        if let Some(cure) = self.find_cure() {
            return cure;
        }
        let Design { pins, clock_hz, baud, .. } = &self.design;
        let symptom = match line_is_high {
            true => format!("nothing comes from {}", pins.tx),
            false => format!("{} stays low, and a serial line must rest high", pins.tx),
        };
        format!(
            "{symptom}. Check the reset's polarity, the baud rate ({baud}), the clock ({} MHz) and \
             the pins ({} in, {} out), or give it more time; waveform=FILE shows its signals",
            *clock_hz as f64 / 1e6,
            pins.rx,
            pins.tx
        )
    }

    fn cure(&self, trial: &Setup) -> String {
        let (given, found) = (&self.design, &trial.design);
        let reset =
            given.pins.reset.as_ref().filter(|_| trial.reset_inverted).map(|pin| match pin {
                ResetPin::ActiveLow(name) => {
                    format!("its reset is active high (give reset={name})")
                }
                ResetPin::ActiveHigh(name) => {
                    format!("its reset is active low (give reset_n={name})")
                }
            });
        let clock = (found.clock_hz != given.clock_hz).then(|| {
            let megahertz = found.clock_hz / 1_000_000;
            format!("its UART is made for a clock of {megahertz} MHz (give clock={megahertz})")
        });
        let baud = (found.baud != given.baud)
            .then(|| format!("its UART runs at {0} baud (give baud={0})", found.baud));
        Vec::from_iter([reset, clock, baud].into_iter().flatten()).join(", and ")
    }
}
