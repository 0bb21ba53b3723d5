//! Times the gateware's searches in Verilator, and sees where their cycles go.

mod positions;
mod probe;

use std::io;

use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use sixfold_hdl::connect6::network::shape::PASS_CLOCKS;
use sixfold_hdl::hex::guided::limits::visit_cost;
use sixfold_hdl::hex::network::shape::pass_clocks;
use sixfold_rules::Report;
use sixfold_rules::connect6::SIZE;
use sixfold_rules::wire::{FramedGame, Search};

use crate::board::{BoardError, VerilatedBoard, run_job};
use crate::gateware::Engine;
use crate::{Gateware, Job};
pub use probe::WALKING;
use probe::{ACTIVITIES, Sampled, Seen};

/// One search, in the gateware and in the twin.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// The stones in the position.
    pub stones: u32,
    /// What the search took from its budget.
    pub scans: u32,
    /// The gateware's cycles from the job to the answer.
    pub cycles: u32,
    /// How often the engine was seen at each of [`Bench::activities`].
    pub samples: Vec<u64>,
    /// The positions that went through the network.
    pub passes: u64,
    /// The cycles in which that network was busy.
    pub network_cycles: u64,
    /// The cycles in which Connect6's scanner was busy.
    pub scanner_cycles: u64,
    /// The deadline ended the search before its budget did.
    pub deadline_fired: bool,
    /// The twin gave the same turn, value, proof and scans.
    pub twin_agrees: bool,
    /// The processor time that the twin took.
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
        let is_connect6 = matches!(gateware.engine, Engine::Connect6(..));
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
            design.verilog += probe::VERILOG;
            design.top = probe::TOP.into();
            activities = &ACTIVITIES;
        }
        let board = Sampled::new(VerilatedBoard::new(&design)?, is_connect6);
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
            Engine::Connect6(..) => {
                Box::new(positions::connect6().map(move |game| game.to_search(0, budget)))
            }
            Engine::Hex(size) | Engine::GuidedHex(size, _) => {
                Box::new(positions::hex(size).map(move |game| game.to_search(0, budget)))
            }
        };
        searches.map(|search| self.time(&search.into()))
    }

    fn time(&mut self, job: &Job) -> io::Result<Timing> {
        let mut twin = self.gateware.twin();
        let began = processor_seconds();
        let expected = twin.search(job, &mut || false);
        let twin_seconds = processor_seconds() - began;
        let choice = run_job(&mut self.board, job)?;
        let Seen { activities, counts: [boards, passes] } = std::mem::take(&mut self.board.seen);
        let Report { scans, cycles, deadline_fired, .. } = choice.report;
        let (passes, pass_clocks) = match self.gateware.engine {
            // A visit to a node that ends the game makes no pass, and the bench's positions are far from one.
            Engine::GuidedHex(size, ref weights) => {
                let layers = weights.layers().len();
                ((scans / visit_cost(size, layers)).into(), pass_clocks(size, layers))
            }
            _ => (passes, PASS_CLOCKS),
        };
        Ok(Timing {
            stones: job.own.iter().chain(&job.other).map(|row| row.count_ones()).sum(),
            scans,
            cycles,
            samples: activities[..self.activities.len()].to_vec(),
            passes,
            network_cycles: passes * pass_clocks as u64,
            scanner_cycles: boards * SIZE as u64,
            deadline_fired,
            twin_agrees: choice.untimed() == expected.untimed(),
            twin_seconds,
        })
    }
}

/// This thread's time on a core, which other work on the machine does not add to.
fn processor_seconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
