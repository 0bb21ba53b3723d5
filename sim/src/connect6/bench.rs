//! Times the gateware's searches in Verilator, and sees where their cycles go.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use sixfold_hdl::connect6::{self, Profile, Weights};
use sixfold_hdl::link::LinkConfig;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Clock, Line, Report};

use super::Engine;
use crate::board::{BoardError, Design, VerilatedBoard, run_job};
use crate::{Twin, Verdict};

/// Puts the conductor's `activity` on the LEDs' pins. No bitstream has this module.
const PROBE: &str = "
module probed(input wire clock, reset_n, uart_rx, output wire uart_tx,
              input wire [2:0] switches, output wire [3:0] leds);
  top inner(.clock(clock), .reset_n(reset_n), .uart_rx(uart_rx), .uart_tx(uart_tx),
            .switches(switches), .leds());
  assign leds = inner.engine.conductor.activity;
endmodule
";

/// A prime, so that the samples do not beat with the scanner's 19 clocks.
const CYCLES_A_SAMPLE: u64 = 61;

/// What the conductor can be doing, in the order of [`Timing::samples`].
pub const ACTIVITIES: [&str; 4] =
    ["going from lane to lane", "waiting for scans", "walking the tree", "recycling nodes"];

/// Openings, middle games, crowded boards and edges, with no quick win in any.
pub fn positions() -> impl Iterator<Item = Position> {
    include_str!("bench_positions.txt").lines().map(|line| line.parse().expect("they are tested"))
}

/// One search, in the gateware and in the twin.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    pub scans: u32,
    pub cycles: u32,
    pub samples: [u64; 4],
    pub deadline_fired: bool,
    pub twin_agrees: bool,
    pub twin_seconds: f64,
}

/// A profile's gateware in Verilator, beside its twin.
pub struct Bench {
    board: Sampled,
    twin: Engine,
}

impl Bench {
    pub fn new(profile: Profile) -> Result<Bench, BoardError> {
        // No budget is refused, so that a faster design can show what it would bear.
        let budget = 4 * profile.budget();
        let config = LinkConfig { budget, ..connect6::link_config(profile).with_clocks_a_bit(8) };
        let verilog = connect6::verilog(profile, &Weights::default(), &config)
            .map_err(|why| BoardError::Design(why.to_string()))?;
        let design = Design { top: "probed".into(), ..Design::new(verilog + PROBE, &config) };
        let board = Sampled { board: VerilatedBoard::new(&design)?, samples: [0; 4] };
        Ok(Bench { board, twin: Engine::new(profile) })
    }

    pub fn time(&mut self, game: &Position, budget: u32) -> io::Result<Timing> {
        let job = game.to_search(0, budget).into();
        let began = Instant::now();
        let twin = self.twin.search(&job, &mut || false);
        let twin_seconds = began.elapsed().as_secs_f64();
        self.board.samples = [0; 4];
        let verdict = run_job(&mut self.board, &job)?;
        let Report { scans, cycles, deadline_fired, .. } = verdict.report;
        let twin_agrees = verdict == Verdict { report: Report { cycles, ..twin.report }, ..twin };
        let samples = self.board.samples;
        Ok(Timing { scans, cycles, samples, deadline_fired, twin_agrees, twin_seconds })
    }
}

/// A board whose LEDs are counted while the host waits for it.
struct Sampled {
    board: VerilatedBoard,
    samples: [u64; 4],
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
