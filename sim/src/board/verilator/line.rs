//! The host's end of the serial line to a Verilated design.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use sixfold_hdl::link::led;
use sixfold_rules::connect6::Point;
use sixfold_rules::wire::plain::{self, STONE_BYTES};
use sixfold_rules::{Clock, Line, SimulatedClock};

use super::model::{Confined, Console, Hold, Inputs, Loaded, Model, Outputs, Step};
use super::receiver::Receiver;
use super::silence::{Setup, THINKING_CYCLES, Vigil};
use super::waveform::Recording;
use super::{Design, build};
use crate::board::{BoardError, SimulatedBoard, cycles_in, time_of};

/// How long the reset button is held, and the least that the design is then given to start.
const RESET_CYCLES: u64 = 1024;
/// A design without sixfold's LEDs is taken to be at work for this long after the host's last byte.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);
/// The most cycles that run between two looks at the wall clock.
const LONGEST_STEP: u64 = 1 << 16;

/// A design in Verilator, with a UART on its pins. Its time is its cycle count, and passes only
/// while one of its methods runs.
pub struct VerilatedBoard {
    model: Box<dyn Model>,
    inputs: Inputs,
    outputs: Outputs,
    receiver: Receiver,
    setup: Setup,
    waveform: Option<Recording>,
    /// Kept until the design sends its first byte.
    vigil: Option<Vigil>,
    /// The length of a bit for the host.
    cycles_a_bit: f64,
    cycles: u64,
    /// When the host last drove the line, if it has since power-up.
    last_sent: Option<Duration>,
    clock: SimulatedClock,
}

impl VerilatedBoard {
    /// Compiles the design unless it is cached, powers it up and resets it.
    ///
    /// If `SIXFOLD_WAVEFORMS` names a folder, the board writes a waveform there, named after the
    /// thread; in a test, that is the test's name.
    pub fn new(design: &Design) -> Result<Self, BoardError> {
        let waveform = waveform_from_environment().map(Recording::new);
        Self::power_up(build(design, waveform.as_ref())?, waveform)
    }

    /// As [`VerilatedBoard::new`], and writes every signal to a file: an FST if its name ends in
    /// `.fst`, and otherwise a VCD. The recording stops when the file reaches 100 MB.
    pub fn with_waveform(design: &Design, waveform: &Path) -> Result<Self, BoardError> {
        Self::recording(design, Recording::new(waveform))
    }

    /// The same for only some blocks, or one turn.
    pub fn recording(design: &Design, recording: Recording) -> Result<Self, BoardError> {
        Self::power_up(build(design, Some(&recording))?, Some(recording))
    }

    /// Refuses what [`VerilatedBoard::recording`] would, but records nothing, so an earlier
    /// waveform stays in the file.
    pub fn rehearsing(design: &Design, recording: Recording) -> Result<Self, BoardError> {
        Self::power_up(build(design, Some(&recording))?, None)
    }

    /// Gives the board a name for the log, other than its top module's.
    pub fn set_name(&mut self, name: &str) {
        self.setup.console.set_name(name);
    }

    fn power_up(setup: Setup, waveform: Option<Recording>) -> Result<Self, BoardError> {
        let Design { clock_hz, baud, .. } = setup.design;
        let mut board = VerilatedBoard {
            model: model(&setup, waveform.as_ref())?,
            inputs: Inputs { rx: true, reset: false, switches: 0 },
            outputs: Outputs::from_bits(Outputs::AT_REST),
            receiver: Receiver::default(),
            setup,
            waveform,
            vigil: Some(Vigil::new()),
            cycles_a_bit: clock_hz as f64 / f64::from(baud),
            cycles: 0,
            last_sent: None,
            clock: SimulatedClock::default(),
        };
        board.reset().map_err(|error| BoardError::Design(error.to_string()))?;
        Ok(board)
    }

    /// Cycles since power-up.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// The LEDs, the first in the lowest bit; see [`led`].
    pub fn leds(&self) -> u8 {
        self.outputs.leds
    }

    /// Makes the host's baud rate wrong by a fraction: 0.03 is 3% fast.
    pub fn set_baud_error(&mut self, error: f64) {
        self.cycles_a_bit = self.clock_hz() as f64 / (self.baud() * (1.0 + error));
    }

    /// Holds the line at each level for a bit's time, then lets it rise: noise, a break, or a
    /// byte with no stop bit.
    pub fn send_levels(&mut self, levels: impl IntoIterator<Item = bool>) -> io::Result<()> {
        let (inputs, cycles_a_bit) = (self.inputs, self.cycles_a_bit);
        let mut end = self.cycles as f64;
        self.drive(levels.into_iter().map(|rx| {
            let start = end.round();
            end += cycles_a_bit;
            Hold { inputs: Inputs { rx, ..inputs }, cycles: (end.round() - start) as u64 }
        }))?;
        self.last_sent = Some(self.clock.now());
        Ok(())
    }

    /// Lets cycles pass. What the design sends meanwhile waits for [`Line::receive`].
    pub fn run(&mut self, cycles: u64) -> io::Result<()> {
        self.drive([Hold { inputs: self.inputs, cycles }])
    }

    fn clock_hz(&self) -> u64 {
        self.setup.design.clock_hz
    }

    fn baud(&self) -> f64 {
        self.setup.design.baud.into()
    }

    fn longest_step(&self) -> u64 {
        if self.waveform.is_some() { Recording::CYCLES_A_LOOK } else { LONGEST_STEP }
    }

    /// Runs the holds, in as few calls of the model as may be.
    fn drive(&mut self, holds: impl IntoIterator<Item = Hold>) -> io::Result<()> {
        let mut holds = VecDeque::from_iter(holds.into_iter().filter(|hold| hold.cycles > 0));
        while !holds.is_empty() {
            let (mut batch, mut room) = (Vec::new(), self.longest_step());
            while let Some(hold) = holds.front_mut().filter(|_| room > 0) {
                let cycles = hold.cycles.min(room);
                batch.push(Hold { cycles, ..*hold });
                (hold.cycles, room) = (hold.cycles - cycles, room - cycles);
                holds.pop_front_if(|hold| hold.cycles == 0);
            }
            let steps = self.model.run(&batch)?;
            self.note(&steps);
        }
        Ok(())
    }

    /// Runs towards `end`, as far as the start of a byte or the end of the one that has started.
    fn listen(&mut self, end: u64) -> io::Result<()> {
        if let Some(whole) = self.receiver.end_of_byte(self.cycles_a_bit) {
            return self.run(whole.min(end).saturating_sub(self.cycles).max(1));
        }
        let cycles = (end - self.cycles).min(self.longest_step());
        let step = self.model.run_to_edge(Hold { inputs: self.inputs, cycles })?;
        self.note(&[step]);
        Ok(())
    }

    fn note(&mut self, steps: &[Step]) {
        for step in steps {
            (self.cycles, self.outputs) = (self.cycles + step.cycles, step.outputs);
            self.receiver.advance(self.cycles, self.outputs.tx, self.cycles_a_bit);
        }
        self.clock.advance(time_of(self.cycles, self.clock_hz()) - self.clock.now());
        if let Some(full) = self.waveform.take_if(|waveform| waveform.is_full()) {
            self.model.end_waveform();
            log::warn!(
                "{} has reached {} MB, and ends after {:.1?} of the board's time; an .fst holds \
                 far more than a .vcd, and waveform_mb= raises the limit",
                full.path.display(),
                full.most_megabytes,
                self.clock.now()
            );
        }
    }
}

fn build(design: &Design, waveform: Option<&Recording>) -> Result<Setup, BoardError> {
    design.check_rates()?;
    waveform.into_iter().try_for_each(Recording::create)?;
    let library = build::library(design, waveform)?;
    let console = Console::new(&design.top);
    let design = Design { verilog: String::new(), ..design.clone() };
    Ok(Setup { library, design, console, reset_inverted: false, answers })
}

fn model(setup: &Setup, recording: Option<&Recording>) -> Result<Box<dyn Model>, BoardError> {
    let Setup { library, design, console, .. } = setup;
    Ok(match design.is_trusted {
        true => Box::new(Loaded::open(library, recording, design.clock_hz)?),
        false => Box::new(Confined::open(library, recording, design.clock_hz, console.clone())?),
    })
}

/// Whether the design, as light, answers a first stone with digits.
fn answers(setup: &Setup) -> bool {
    let reply = || {
        setup.design.check_rates().ok()?;
        let mut board = VerilatedBoard::power_up(setup.clone(), None).ok()?;
        // A vigil would ask this very question again.
        board.vigil = None;
        board.send(&[plain::LIGHT]).ok()?;
        board.send(&plain::encode_stone(Point::CENTRE)).ok()?;
        let thinking = time_of(THINKING_CYCLES, setup.design.clock_hz);
        let mut digit = || board.receive(board.clock().now() + thinking).ok().flatten();
        Some((0..STONE_BYTES).all(|_| digit().is_some_and(|byte| byte.is_ascii_digit())))
    };
    reply().unwrap_or(false)
}

impl Line for VerilatedBoard {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send_levels(bytes.iter().flat_map(|&byte| {
            let framed = 1 << 9 | u16::from(byte) << 1;
            (0..10).map(move |bit| framed >> bit & 1 == 1)
        }))
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let end = cycles_in(deadline, self.clock_hz());
        let (began, asked) = (Instant::now(), self.clock.now());
        while self.receiver.bytes.is_empty() && self.cycles < end {
            self.listen(end)?;
            if let Some(vigil) = &mut self.vigil {
                vigil.watch(&self.setup, began.elapsed(), self.clock.now() - asked);
            }
        }
        self.vigil.take_if(|_| !self.receiver.bytes.is_empty());
        Ok(self.receiver.bytes.pop_front())
    }

    fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(self.clock.clone())
    }

    fn explain_silence(&self) -> Option<String> {
        Some(self.setup.explain_silence(self.outputs.tx))
    }

    /// A board that records a waveform has its reset pressed instead, so that the file goes on.
    fn restart(&mut self) -> io::Result<()> {
        if self.last_sent.take().is_none() {
            return Ok(());
        }
        if self.waveform.is_none() {
            self.model = model(&self.setup, None).map_err(io::Error::other)?;
            self.receiver = Receiver::default();
        }
        self.reset()
    }
}

impl SimulatedBoard for VerilatedBoard {
    fn reset(&mut self) -> io::Result<()> {
        self.inputs.reset = !self.setup.reset_inverted;
        self.run(RESET_CYCLES)?;
        self.inputs.reset = self.setup.reset_inverted;
        self.run(RESET_CYCLES + cycles_in(2 * self.byte_time(), self.clock_hz()))
    }

    fn set_switches(&mut self, switches: u8) {
        self.inputs.switches = switches;
    }

    fn is_busy(&self) -> bool {
        let at_work = if self.setup.design.pins.panel {
            self.leds() & led::BUSY != 0
        } else {
            self.last_sent.is_some_and(|sent| self.clock.now() < sent + LONGEST_THOUGHT)
        };
        at_work || !self.receiver.bytes.is_empty()
    }

    fn byte_time(&self) -> Duration {
        Duration::from_secs_f64(10.0 / self.baud())
    }
}

fn waveform_from_environment() -> Option<PathBuf> {
    static BOARDS: AtomicUsize = AtomicUsize::new(0);
    let folder = env::var_os("SIXFOLD_WAVEFORMS").filter(|folder| !folder.is_empty())?;
    let name = thread::current().name().unwrap_or("board").replace("::", "-");
    let number = BOARDS.fetch_add(1, Ordering::Relaxed);
    Some(Path::new(&folder).join(format!("{name}-{number}.vcd")))
}
