//! The unit: one scanner, and the lanes that share it. A lane is a board and a task on it.
//!
//! ```text
//!  task --> Stepper --request--> Feeder --rows--> Results
//!            | ^  (stack)        (boards)         (scanner)
//!            | '-------------- summaries <-----------'
//! finding <--+--> Passes (the network, if there is one) --> odds, page
//! ```
//!
//! Lanes take their turns at the scanner and the stepper as they become ready. Nothing that a lane
//! finds depends on that order.

mod evaluator;
mod feeder;
mod passes;
mod results;
mod stepper;
pub(super) mod task;
#[cfg(test)]
mod tests;
mod waiting;

use rust_hdl::prelude::*;

use super::cell::{LANE_BITS, Lane, Lanes, MAX_LANES, StoneWrite};
use super::{Profile, Weights};
use crate::job::SEED_BITS;
use crate::parts::{LutRam, Optional};
use feeder::{Feed, Feeder};
use passes::{PassPort, Passes};
use results::Results;
use stepper::Stepper;
use task::{Finding, Task, TaskSink};
use waiting::{OfferSink, Waiting};

/// Runs a task on each lane at once.
///
/// The port is for `lane`, and its finding is that of the `lane` of two clocks ago. `clear` must be
/// held for 200 clocks.
#[derive(LogicBlock)]
pub(super) struct Unit {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub lane: Signal<In, Lane>,
    pub tasks: TaskSink,
    /// For `sixfold bench` alone: a pulse for each pass of the network, and whether that is busy.
    pub passed: Signal<Out, Bit>,
    pub passing: Signal<Out, Bit>,

    stepper: Stepper,
    feeder: Feeder,
    results: Results,
    passes: Optional<Passes, PassPort>,
    has_network: Constant<Bit>,
    waiting: Waiting,
    jobs: LutRam<Task, LANE_BITS>,
    findings: LutRam<Finding, LANE_BITS>,
    /// The lanes whose tasks have not begun.
    fresh: DFF<Lanes>,
    stale: DFF<Bit>,
    shown: DFF<Finding>,
    laying: DFF<StoneWrite>,
    issued: Signal<Local, Lanes>,
}

impl Unit {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let network = profile.network(weights);
        with_defaults!(Self {
            stepper: Stepper::new(profile, weights),
            feeder: Feeder::new(profile, weights),
            results: Results::new(profile.lanes, network.is_none()),
            passes: Optional::new(network.map(Passes::new), |passes| (&mut passes.clock, &mut passes.port)),
            has_network: Constant::new(network.is_some()),
            waiting: Waiting::new(profile.lanes),
            jobs: LutRam::with_depth(profile.lanes),
            findings: LutRam::with_depth(profile.lanes);
            clock, clear, seed, lane, tasks, passed, passing, fresh, stale, shown, laying, issued
        })
    }
}

impl Logic for Unit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stepper, feeder, results, passes, waiting, jobs, findings);
        clock!(self, clock, fresh, stale, shown, laying);

        // A lane waits for the stepper when it gets a task, and after each scan.
        self.jobs.write.next = self.tasks.issue.val();
        self.jobs.write_address.next = self.lane.val();
        self.jobs.write_data.next = self.tasks.job.val();
        self.jobs.read_address.next = self.stepper.lane.val();
        self.issued.next =
            bit_cast::<MAX_LANES, 1>(self.tasks.issue.val().into()) << self.lane.val();
        self.fresh.d.next = (self.fresh.q.val()
            & !(bit_cast::<MAX_LANES, 1>(self.stepper.report.val().into())
                << self.stepper.lane.val()))
            | self.issued.val();
        self.waiting.clear.next = self.clear.val();
        self.waiting.joining.next = self.issued.val() | self.results.scanned.val();
        OfferSink::join(&mut self.stepper.offer, &mut self.waiting.offer);
        self.stepper.clear.next = self.clear.val();
        self.stepper.fresh.next = self.fresh.q.val().get_bit(self.stepper.lane.val().index());
        self.stepper.job.next = self.jobs.read_data.val();

        // The tree search's stones go first, and the stepper's wait.
        self.stepper.stone_blocked.next = self.tasks.stone.val().valid;
        self.laying.d.next = self.stepper.stone.val();
        if self.tasks.stone.val().valid {
            self.laying.d.next = self.tasks.stone.val();
        }

        self.feeder.clear.next = self.clear.val();
        self.feeder.stone.next = self.laying.q.val();
        self.feeder.ask.next = self.stepper.ask.val();
        self.feeder.asker.next = self.stepper.lane.val();
        self.feeder.request.next = self.stepper.request.val();
        Feed::join(&mut self.results.feed, &mut self.feeder.feed);
        self.results.lane.next = self.stepper.lane.val();
        self.stepper.summary.next = self.results.summary.val();

        self.passes.port.clear.next = self.clear.val();
        self.passes.port.seed.next = self.seed.val();
        self.passes.port.stone.next = self.laying.q.val();
        self.passes.port.asker.next = self.stepper.lane.val();
        self.passes.port.job.next = self.jobs.read_data.val();
        self.passes.port.finding.next = self.stepper.finding.val();
        self.passes.port.lane.next = self.lane.val();
        self.tasks.page.next = self.passes.port.page.val();
        self.passed.next = self.passes.port.passed.val();
        self.passing.next = self.passes.port.busy.val();

        // A task that ends with a pass is done when the network answers.
        self.findings.write.next = self.stepper.report.val();
        self.findings.write_address.next = self.stepper.lane.val();
        self.findings.write_data.next = self.stepper.finding.val();
        self.findings.read_address.next = self.lane.val();
        self.stale.d.next = self.fresh.q.val().get_bit(self.lane.val().index());
        self.shown.d.next = self.findings.read_data.val();
        if self.stale.q.val() {
            self.shown.d.next.scans = 0.into();
        }
        if self.stale.q.val() || self.passes.port.pending.val() {
            self.shown.d.next.done = false;
        }
        self.shown.d.next.rows = self.passes.port.rows.val();
        if self.has_network.val() {
            self.shown.d.next.odds = self.passes.port.odds.val();
        }
        self.tasks.finding.next = self.shown.q.val();
    }
}
