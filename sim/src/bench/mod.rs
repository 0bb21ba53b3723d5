//! Times the gateware's searches in Verilator, and sees where their cycles go.

mod probe;

use std::io;

use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use sixfold_rules::Report;
use sixfold_rules::connect6::SIZE;
use sixfold_rules::wire::Search;

use crate::board::{BoardError, VerilatedBoard, run_job};
use crate::{Job, Simulable};
pub use probe::WALKING;
use probe::{ACTIVITIES, Sampled, Seen};

/// One search, in the gateware and in the twin.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    /// The stones in the position.
    pub stones: u32,
    /// What the search took from its budget.
    pub scans: u32,
    /// The gateware's cycles from the job to the answer.
    pub cycles: u32,
    /// How often the engine was seen at each of [`Bench::ACTIVITIES`].
    pub samples: Vec<u64>,
    /// The positions that went through the network.
    pub passes: u64,
    /// The cycles in which the network was busy.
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

/// A design whose searches can be timed.
pub trait Benched: Simulable {
    /// The bench's probe can look inside it.
    const IS_PROBED: bool;

    /// A search with this budget for each of the game's fixed positions.
    fn searches(&self, budget: u32) -> Vec<Search>;

    /// The network's passes in a search of so many scans, of which the probe has `seen` so many,
    /// and the clocks of one.
    fn passes(&self, scans: u32, seen: u64) -> (u64, usize);
}

/// A design in Verilator, beside its twin.
pub struct Bench<D> {
    design: D,
    budget: u32,
    board: Sampled,
}

impl<D: Benched> Bench<D> {
    /// What the engine can be seen doing.
    pub const ACTIVITIES: &[&str] = if D::IS_PROBED { &ACTIVITIES } else { &[] };

    /// Builds the design, for searches of this `budget`.
    pub fn new(mut design: D, budget: u32) -> Result<Bench<D>, BoardError> {
        // A profile's budget is set from this bench, so a faster design must be able to pass it.
        let most = 4 * design.link().budget;
        if budget > most {
            let why = format!("{design} is timed at a budget of at most {most}, not {budget}");
            return Err(BoardError::Design(why));
        }
        *design.timing_mut() =
            sixfold_hdl::Timing { budget: Some(most), ..sixfold_hdl::Timing::FAST };
        let mut rtl = design.rtl()?;
        if D::IS_PROBED {
            rtl.verilog += probe::VERILOG;
            rtl.top = probe::TOP.into();
        }
        Ok(Bench { design, budget, board: Sampled::new(VerilatedBoard::new(&rtl)?, D::IS_PROBED) })
    }

    /// Searches each of the game's fixed positions, as the iterator reaches it.
    pub fn timings(&mut self) -> impl Iterator<Item = io::Result<Timing>> {
        self.design.searches(self.budget).into_iter().map(|search| self.time(&search.into()))
    }

    fn time(&mut self, job: &Job) -> io::Result<Timing> {
        let mut twin = self.design.twin();
        let began = processor_seconds();
        let expected = twin.search(job, &mut || false);
        let twin_seconds = processor_seconds() - began;
        let choice = run_job(&mut self.board, job)?;
        let Seen { activities, counts: [boards, passes] } = std::mem::take(&mut self.board.seen);
        let Report { scans, cycles, deadline_fired, .. } = choice.report;
        let (passes, pass_clocks) = self.design.passes(scans, passes);
        Ok(Timing {
            stones: job.own.iter().chain(&job.other).map(|row| row.count_ones()).sum(),
            scans,
            cycles,
            samples: activities[..Self::ACTIVITIES.len()].to_vec(),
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
