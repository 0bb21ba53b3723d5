//! Times the gateware's searches in Verilator, and sees where their cycles go.

mod probe;
mod trace;

use std::io;

use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use sixfold_rules::wire::Search;

use crate::board::{BoardError, VerilatedBoard, run_job};
use crate::{Job, Simulable};
use probe::{ACTIVITIES, Sampled};
pub use trace::{Span, Trace, Track};

/// Where one search's time goes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Cycles {
    /// From the job to the answer.
    pub cycles: u64,
    /// The positions that went through the network.
    pub passes: u64,
    /// The cycles in which the network was busy.
    pub network_cycles: u64,
    /// The same for Connect6's scanner.
    pub scanner_cycles: u64,
    /// The same for the tree's walker.
    pub walker_cycles: u64,
}

/// One search, by the timing model or else in Verilator.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    /// The stones in the position.
    pub stones: u32,
    /// What the search took from its budget.
    pub scans: u32,
    /// It spent its budget, and was not decided sooner.
    pub is_whole: bool,
    /// Its time.
    #[serde(flatten)]
    pub spent: Cycles,
    /// The deadline ended the search before its budget did, or would have.
    pub deadline_fired: bool,
    /// There is none for the model.
    #[serde(flatten)]
    pub simulated: Option<Simulated>,
}

/// What only a search in Verilator tells.
#[derive(Clone, Debug, Serialize)]
pub struct Simulated {
    /// How often the engine was seen at each of [`Bench::ACTIVITIES`].
    pub samples: Vec<u64>,
    /// The twin gave the same turn, value, proof and scans.
    pub twin_agrees: bool,
    /// The processor time that the twin took.
    pub twin_seconds: f64,
    /// The timing model's cycles for the same search.
    pub model_cycles: u64,
}

/// A design whose searches can be timed.
pub trait Benched: Simulable {
    /// The bench's probe can look inside it.
    const IS_PROBED: bool;

    /// A search with this budget for each of the game's fixed positions.
    fn searches(&self, budget: u32) -> Vec<Search>;

    /// The scans of the twin's search, and its time on the board by a timing model.
    fn model(&self, job: &Job) -> (u32, Cycles);

    /// What each unit does in the search, if the model tells.
    fn trace(&self, _job: &Job) -> Option<Trace> {
        None
    }
}

/// A design in Verilator beside its twin, or its timing model alone.
pub struct Bench<D> {
    design: D,
    board: Option<Sampled>,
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
        Ok(Bench { design, board: Some(Sampled::new(VerilatedBoard::new(&rtl)?, D::IS_PROBED)) })
    }

    /// With no Verilator, and so quick enough for whole turns.
    pub fn modelled(design: D) -> Bench<D> {
        Bench { design, board: None }
    }

    /// Makes one search.
    pub fn time(&mut self, job: &Job) -> io::Result<Timing> {
        let (mut scans, mut spent) = self.design.model(job);
        let mut deadline_fired = spent.cycles > u64::from(self.design.link().deadline());
        let mut simulated = None;
        if let Some(board) = &mut self.board {
            let (mut twin, began) = (self.design.twin(), processor_seconds());
            let expected = twin.search(job, &mut || false);
            let twin_seconds = processor_seconds() - began;
            let choice = run_job(board, job)?;
            let (seen, model_cycles) = (std::mem::take(&mut board.seen), spent.cycles);
            (spent.cycles, deadline_fired) =
                (choice.report.cycles.into(), choice.report.deadline_fired);
            scans = choice.report.scans;
            if D::IS_PROBED {
                spent = seen.within(spent.cycles);
            }
            let samples = seen.activities[..Self::ACTIVITIES.len()].to_vec();
            let twin_agrees = choice.untimed() == expected.untimed();
            simulated = Some(Simulated { samples, twin_agrees, twin_seconds, model_cycles });
        }
        let stones = job.own.iter().chain(&job.other).map(|row| row.count_ones()).sum();
        // A Hex search stops a little short of the board's budget, when its tree is full.
        let is_whole = scans >= job.budget - job.budget / 10;
        Ok(Timing { stones, scans, is_whole, spent, deadline_fired, simulated })
    }
}

/// This thread's time on a core, which other work on the machine does not add to.
fn processor_seconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
