//! Times the gateware's searches in Verilator, and sees where their cycles go.

mod positions;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use sixfold_rules::wire::{FramedGame, Search};
use sixfold_rules::{Clock, Line, Report};

use crate::board::{BoardError, VerilatedBoard, run_job};
use crate::gateware::Engine;
use crate::{Gateware, Job};

/// Puts the Connect6 scheduler's `activity` on the LEDs' pins. No bitstream has this module.
const PROBE: &str = "
module probed(input wire clock, reset_n, uart_rx, output wire uart_tx,
              input wire [2:0] switches, output wire [3:0] leds);
  top inner(.clock(clock), .reset_n(reset_n), .uart_rx(uart_rx), .uart_tx(uart_tx),
            .switches(switches), .leds());
  assign leds = inner.engine.scheduler.activity;
endmodule
";

/// A prime, so that the samples do not beat with the scanner's 19 clocks.
const CYCLES_A_SAMPLE: u64 = 61;

/// What the scheduler can be doing, in the order of the bits of `activity`.
const ACTIVITIES: [&str; 4] =
    ["going from lane to lane", "waiting for scans", "walking the tree", "recycling nodes"];

/// One search, in the gateware and in the twin.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    pub stones: u32,
    /// Playouts, in Hex.
    pub scans: u32,
    pub cycles: u32,
    /// How often the engine was seen at each of [`Bench::activities`].
    pub samples: Vec<u64>,
    pub deadline_fired: bool,
    pub twin_agrees: bool,
    pub twin_seconds: f64,
}

/// A design in Verilator, beside its twin.
pub struct Bench {
    gateware: Gateware,
    budget: u32,
    activities: &'static [&'static str],
    board: Sampled,
}

impl Bench {
    /// Builds the design, for searches of this `budget`.
    pub fn new(gateware: &Gateware, budget: u32) -> Result<Bench, BoardError> {
        let is_connect6 = matches!(gateware.engine, Engine::Connect6(_));
        let mut gateware = gateware.clone();
        gateware.config = gateware.config.with_clocks_a_bit(8);
        if is_connect6 {
            // A profile's budget is set from this bench, so a faster design must be able to pass it.
            gateware.config.budget *= 4;
        }
        let most = gateware.config.budget;
        if budget > most {
            let why = format!("{gateware} is timed at a budget of at most {most}, not {budget}");
            return Err(BoardError::Design(why));
        }

        let mut design = gateware.design()?;
        let mut activities = &[][..];
        if is_connect6 {
            design.verilog += PROBE;
            design.top = "probed".into();
            activities = &ACTIVITIES;
        }
        let board = Sampled { board: VerilatedBoard::new(&design)?, samples: Vec::new() };
        Ok(Bench { gateware, budget, activities, board })
    }

    /// What the engine can be seen doing. Hex's shows nothing.
    pub fn activities(&self) -> &'static [&'static str] {
        self.activities
    }

    /// Searches each of the game's fixed positions, as the iterator reaches it.
    pub fn timings(&mut self) -> impl Iterator<Item = io::Result<Timing>> {
        let budget = self.budget;
        let searches: Box<dyn Iterator<Item = Search>> = match self.gateware.engine {
            Engine::Connect6(_) => {
                Box::new(positions::connect6().map(move |game| game.to_search(0, budget)))
            }
            Engine::Hex(size) => {
                Box::new(positions::hex(size).map(move |game| game.to_search(0, budget)))
            }
        };
        searches.map(|search| self.time(&search.into()))
    }

    fn time(&mut self, job: &Job) -> io::Result<Timing> {
        let mut twin = self.gateware.twin();
        let began = Instant::now();
        let expected = twin.search(job, &mut || false);
        let twin_seconds = began.elapsed().as_secs_f64();
        self.board.samples = vec![0; self.activities.len()];
        let choice = run_job(&mut self.board, job)?;
        let Report { scans, cycles, deadline_fired, .. } = choice.report;
        Ok(Timing {
            stones: job.own.iter().chain(&job.other).map(|row| row.count_ones()).sum(),
            scans,
            cycles,
            samples: self.board.samples.clone(),
            deadline_fired,
            twin_agrees: choice.untimed() == expected.untimed(),
            twin_seconds,
        })
    }
}

/// A board whose LEDs are counted while the host waits for it.
struct Sampled {
    board: VerilatedBoard,
    samples: Vec<u64>,
}

impl Line for Sampled {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.board.send(bytes)
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let clock = self.board.clock();
        loop {
            let byte = self.board.receive(Duration::ZERO)?;
            if byte.is_some() || clock.now() >= deadline {
                return Ok(byte);
            }
            self.board.run(CYCLES_A_SAMPLE)?;
            for (bit, count) in self.samples.iter_mut().enumerate() {
                *count += u64::from(self.board.leds() >> bit & 1);
            }
        }
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.board.clock()
    }
}
