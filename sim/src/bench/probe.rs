//! Looks inside the Connect6 engine, through pins that a search does not need.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use sixfold_hdl::connect6::charges::SCAN_CLOCKS;
use sixfold_rules::{Clock, Line};

use super::Cycles;
use crate::board::{SimulatedBoard, VerilatedBoard};

/// The switches choose what the LEDs show: the scheduler's `activity`, or a count of the scans,
/// of the passes, or of every sixteenth clock in which the network reads a board. No bitstream has this module.
pub(super) const VERILOG: &str = "
module probed(input wire clock, reset_n, uart_rx, output wire uart_tx,
              input wire [2:0] switches, output wire [3:0] leds);
  top inner(.clock(clock), .reset_n(reset_n), .uart_rx(uart_rx), .uart_tx(uart_tx),
            .switches(3'd0), .leds());
  wire [3:0] activity = inner.engine.scheduler.activity;
  reg [3:0] scans = 0, passes = 0;
  reg [7:0] reading = 0;
  always @(posedge clock) if (|activity) begin
    scans <= scans + {3'd0, inner.engine.unit.results.scanner.start};
    passes <= passes + {3'd0, inner.engine.unit.passed};
    reading <= reading + {7'd0, inner.engine.unit.passing};
  end
  assign leds = switches[2] ? reading[7:4] : switches[1] ? passes : switches[0] ? scans : activity;
endmodule
";
pub(super) const TOP: &str = "probed";

/// What the scheduler can be doing, in the order of the bits of `activity`.
pub(super) const ACTIVITIES: [&str; 4] =
    ["going from lane to lane", "waiting for scans", "walking the tree", "recycling nodes"];

/// A prime, so that the samples do not beat with the scanner's 19 clocks. The counts cannot wrap
/// in so few.
const CYCLES_A_SAMPLE: u64 = 61;
const COUNTS: usize = 3;

/// What has been seen since it was last taken.
#[derive(Default)]
pub(super) struct Seen {
    pub activities: [u64; ACTIVITIES.len()],
    counts: [u64; COUNTS],
}

impl Seen {
    /// For a search of so many cycles.
    pub fn within(&self, cycles: u64) -> Cycles {
        let ([scans, passes, reading], [_, _, walking, _]) = (self.counts, self.activities);
        Cycles {
            cycles,
            passes,
            network_cycles: 16 * reading,
            scanner_cycles: scans * u64::from(SCAN_CLOCKS),
            walker_cycles: walking * CYCLES_A_SAMPLE,
        }
    }
}

/// A board whose LEDs are read while the host waits for it.
pub(super) struct Sampled {
    board: VerilatedBoard,
    probed: bool,
    counters: [u8; COUNTS],
    pub seen: Seen,
}

impl Sampled {
    /// Unless it is `probed`, nothing is seen.
    pub fn new(board: VerilatedBoard, probed: bool) -> Sampled {
        Sampled { board, probed, counters: [0; COUNTS], seen: Seen::default() }
    }

    fn show(&mut self, switches: u8, cycles: u64) -> io::Result<u8> {
        self.board.set_switches(switches);
        self.board.run(cycles)?;
        Ok(self.board.leds())
    }

    fn sample(&mut self) -> io::Result<()> {
        let activity = self.show(0, CYCLES_A_SAMPLE - COUNTS as u64)?;
        for (bit, count) in self.seen.activities.iter_mut().enumerate() {
            *count += u64::from(activity >> bit & 1);
        }
        for which in 0..COUNTS {
            let counter = self.show(1 << which, 1)?;
            self.seen.counts[which] += u64::from(counter.wrapping_sub(self.counters[which]) & 15);
            self.counters[which] = counter;
        }
        Ok(())
    }
}

impl Line for Sampled {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.board.send(bytes)
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        if !self.probed {
            return self.board.receive(deadline);
        }
        let clock = self.board.clock();
        loop {
            let byte = self.board.receive(Duration::ZERO)?;
            if byte.is_some() || clock.now() >= deadline {
                return Ok(byte);
            }
            self.sample()?;
        }
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.board.clock()
    }
}
