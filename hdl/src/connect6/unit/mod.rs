//! The unit: one scanner, and the lanes that share it. A lane is a board and a task on it.
//!
//! ```text
//!  task --> Stepper --request--> Feeder --rows--> Scanner
//!            | ^  (stack)        (boards)            |
//!            | '-------------- results <-------------'
//! finding <--+--> Passes (the network, if there is one) --> odds, page
//! ```
//!
//! Lanes take their turns at the scanner and the stepper as they become ready. Nothing that a lane
//! finds depends on that order.

mod evaluator;
mod feeder;
mod gate;
mod in_flight;
mod passes;
mod stack;
mod stepper;
pub(super) mod task;
#[cfg(test)]
mod tests;
mod waiting;

use rust_hdl::prelude::*;

use super::cell::{LANE_BITS, Lane, Lanes, MAX_LANES, StoneWrite};
use super::scanner::{Pick, Scanner, THREAT_COUNT_BITS};
use super::sizes::PICKS;
use super::{Profile, Weights};
use crate::job::SEED_BITS;
use crate::parts::LutRam;
use feeder::Feeder;
use in_flight::InFlight;
use passes::Passes;
use stepper::Stepper;
use task::{FEW_THREATS_BITS, Finding, Page, Summary, Task};
use waiting::Waiting;

/// Any of these is set if there are two threats or more.
const HALF_THREATS_BITS: usize = THREAT_COUNT_BITS - 1;

/// Runs up to sixteen tasks at once.
///
/// `issue` gives `job` to `lane`, which must have none running; a `stone` in the same clock or
/// earlier is on the board by the first scan. `finding` is that of the `lane` of two clocks
/// ago, and shows no scans until its task has begun. `clear` must be held for 200 clocks.
#[derive(LogicBlock)]
pub(super) struct Unit {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub stone: Signal<In, StoneWrite>,
    pub lane: Signal<In, Lane>,
    pub issue: Signal<In, Bit>,
    pub job: Signal<In, Task>,
    pub finding: Signal<Out, Finding>,
    /// It comes a clock before a finding that has one.
    pub page: Signal<Out, Page>,
    /// For `sixfold bench` alone: a pulse for each pass of the network.
    pub passed: Signal<Out, Bit>,

    feeder: Feeder,
    scanner: Scanner,
    stepper: Stepper,
    /// There is one if the design has a network.
    passes: Vec<Passes>,
    waiting: Waiting,
    tasks: LutRam<Task, LANE_BITS>,
    picks: [LutRam<Pick, LANE_BITS>; PICKS],
    summaries: LutRam<Summary, LANE_BITS>,
    findings: LutRam<Finding, LANE_BITS>,
    /// The lanes whose tasks have not begun.
    fresh: DFF<Lanes>,
    stale: DFF<Bit>,
    shown: DFF<Finding>,
    laying: DFF<StoneWrite>,
    in_flight: InFlight,
    issued: Signal<Local, Lanes>,
}

impl Unit {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let lanes = profile.lanes;
        with_defaults!(Self {
            feeder: Feeder::new(profile, weights),
            stepper: Stepper::new(profile, weights),
            passes: Vec::from_iter(profile.network(weights).map(Passes::new)),
            waiting: Waiting::new(lanes),
            tasks: LutRam::with_depth(lanes),
            picks: std::array::from_fn(|_| LutRam::with_depth(lanes)),
            summaries: LutRam::with_depth(lanes),
            findings: LutRam::with_depth(lanes);
            clock, clear, seed, stone, lane, issue, job, finding, page, passed, scanner, fresh, stale, shown,
            laying, in_flight, issued
        })
    }
}

impl Logic for Unit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, fresh, stale, shown, laying);
        clock!(self, clock, in_flight);
        clock!(self, clock, feeder, scanner, stepper, waiting, tasks, summaries, findings);

        // The tree search's side. Its stones go first, and the stepper's wait.
        self.tasks.write.next = self.issue.val();
        self.tasks.write_address.next = self.lane.val();
        self.tasks.write_data.next = self.job.val();
        self.issued.next = bit_cast::<MAX_LANES, 1>(self.issue.val().into()) << self.lane.val();
        self.fresh.d.next = (self.fresh.q.val()
            & !(bit_cast::<MAX_LANES, 1>(self.stepper.report.val().into())
                << self.stepper.lane.val()))
            | self.issued.val();
        self.findings.read_address.next = self.lane.val();
        self.stale.d.next = self.fresh.q.val().get_bit(self.lane.val().index());
        self.shown.d.next = self.findings.read_data.val();
        if self.stale.q.val() {
            self.shown.d.next.done = false;
            self.shown.d.next.scans = 0.into();
        }
        self.finding.next = self.shown.q.val();
        self.stepper.stone_blocked.next = self.stone.val().valid;
        self.laying.d.next = self.stepper.stone.val();
        if self.stone.val().valid {
            self.laying.d.next = self.stone.val();
        }

        // Into the scanner.
        self.feeder.clear.next = self.clear.val();
        self.feeder.stone.next = self.laying.q.val();
        self.feeder.ask.next = self.stepper.ask.val();
        self.feeder.asker.next = self.stepper.lane.val();
        self.feeder.request.next = self.stepper.request.val();
        self.scanner.start.next = self.feeder.start.val();
        self.scanner.own.next = self.feeder.own.val();
        self.scanner.other.next = self.feeder.other.val();
        self.scanner.query.next = self.feeder.query.val();
        self.in_flight.start.next = self.feeder.start.val();
        self.in_flight.entering.next = self.feeder.lane.val();

        // Out of it, to wait for the stepper.
        self.summaries.write.next = self.scanner.done.val();
        self.summaries.write_address.next = self.in_flight.leaving.val();
        self.summaries.write_data.next.own_threats =
            self.scanner.own_threats.val().get_bits::<FEW_THREATS_BITS>(0);
        if self.scanner.own_threats.val().get_bits::<HALF_THREATS_BITS>(1).any() {
            self.summaries.write_data.next.own_threats = 2.into();
        }
        self.summaries.write_data.next.other_threats = self.scanner.other_threats.val();
        self.summaries.write_data.next.value = self.scanner.value.val();
        for place in 0..4 {
            self.picks[place].clock.next = self.clock.val();
            self.picks[place].write.next = self.scanner.done.val();
            self.picks[place].write_address.next = self.in_flight.leaving.val();
            self.picks[place].write_data.next = self.scanner.picks[place].val();
            self.picks[place].read_address.next = self.stepper.lane.val();
            self.stepper.picks[place].next = self.picks[place].read_data.val();
        }
        self.waiting.clear.next = self.clear.val();
        self.waiting.joining.next = self.issued.val()
            | (bit_cast::<MAX_LANES, 1>(self.scanner.done.val().into())
                << self.in_flight.leaving.val());
        self.waiting.take.next = self.stepper.take.val();

        self.tasks.read_address.next = self.stepper.lane.val();
        self.summaries.read_address.next = self.stepper.lane.val();
        self.stepper.clear.next = self.clear.val();
        self.stepper.offered.next = self.waiting.offered.val();
        self.stepper.offer.next = self.waiting.lane.val();
        self.stepper.fresh.next = self.fresh.q.val().get_bit(self.stepper.lane.val().index());
        self.stepper.job.next = self.tasks.read_data.val();
        self.stepper.summary.next = self.summaries.read_data.val();
        self.findings.write.next = self.stepper.report.val();
        self.findings.write_address.next = self.stepper.lane.val();
        self.findings.write_data.next = self.stepper.finding.val();

        // A task that ends with a pass is done when the network answers. No scan's value is wanted.
        self.page.next = 0.into();
        self.passed.next = false;
        for only in 0..self.passes.len() {
            self.passes[only].clock.next = self.clock.val();
            self.passes[only].clear.next = self.clear.val();
            self.passes[only].seed.next = self.seed.val();
            self.passes[only].stone.next = self.laying.q.val();
            self.passes[only].ask.next = self.stepper.finding.val().has_page;
            self.passes[only].asker.next = self.stepper.lane.val();
            self.passes[only].job.next = self.tasks.read_data.val();
            self.passes[only].scans.next = self.stepper.finding.val().scans;
            self.passes[only].lane.next = self.lane.val();
            self.shown.d.next.odds = self.passes[only].odds.val();
            if self.passes[only].pending.val() {
                self.shown.d.next.done = false;
            }
            self.page.next = self.passes[only].page.val();
            self.passed.next = self.passes[only].passed.val();
            self.summaries.write_data.next.value = 0.into();
        }
    }
}
