//! Takes one lane from the result of a scan to its next request, or to the end of its task.
//!
//! The stepper is one state machine over three registers: a [`Status`], the lane's [`Progress`] and
//! a [`Frame`]. Five blocks each have a few of the [`State`]s, and give the registers' new values in them.

mod dispatcher;
mod mover;
mod planner;
mod prover;
mod ranker;
mod reporter;
mod state;
mod wall;

use rust_hdl::prelude::*;

use super::evaluator::Evaluator;
use super::gate::{Frame, Gate};
use super::stack::{Progress, Stack};
use super::task::{Finding, Purpose, Request, Summary, Task};
use crate::connect6::cell::{Lane, StoneWrite};
use crate::connect6::scanner::Pick;
use crate::connect6::sizes::PICKS;
use crate::connect6::{Profile, Weights};
use dispatcher::Dispatcher;
use mover::Mover;
use planner::Planner;
use prover::Prover;
use ranker::Ranker;
use reporter::Reporter;
use state::{State, Status};

/// Runs every lane's task, a scan at a time. It spends some 7 to 15 clocks on a result, more on
/// one that ends a wall, and 30 on a value's last; so on average it keeps ahead of the scanner.
///
/// When `offered`, it takes the lane `offer` with `take` and puts it on `lane`; the task, picks
/// and summary of `lane` must follow a clock later. It ends with `report`, and with `ask` unless
/// the task is done or has only a pass to come. It holds `stone` for as long as `stone_blocked` is high.
#[derive(LogicBlock)]
pub(super) struct Stepper {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub offered: Signal<In, Bit>,
    pub offer: Signal<In, Lane>,
    pub take: Signal<Out, Bit>,
    pub lane: Signal<Out, Lane>,
    /// The task has not begun, so there is no result.
    pub fresh: Signal<In, Bit>,
    pub job: Signal<In, Task>,
    pub picks: [Signal<In, Pick>; PICKS],
    pub summary: Signal<In, Summary>,

    pub stone: Signal<Out, StoneWrite>,
    pub stone_blocked: Signal<In, Bit>,
    pub ask: Signal<Out, Bit>,
    pub request: Signal<Out, Request>,
    pub report: Signal<Out, Bit>,
    pub finding: Signal<Out, Finding>,

    taken: DFF<Lane>,
    status: DFF<Status>,
    progress: DFF<Progress>,
    frame: DFF<Frame>,
    state: Signal<Local, State>,
    dispatcher: Dispatcher,
    planner: Planner,
    prover: Prover,
    mover: Mover,
    ranker: Ranker,
    stack: Stack,
    gate: Gate,
    /// There is one unless the unit has a network.
    evaluators: Vec<Evaluator>,
    reporter: Reporter,
}

impl Stepper {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let has_network = profile.network(weights).is_some();
        let evaluator = (!has_network).then(|| Evaluator::new(&weights.value, profile.lanes));
        with_defaults!(Self {
            stack: Stack::new(profile.lanes),
            dispatcher: Dispatcher::new(has_network),
            ranker: Ranker::new(&weights.tree, has_network),
            evaluators: Vec::from_iter(evaluator);
            clock, clear, offered, offer, take, lane, fresh, job, picks, summary, stone, stone_blocked, ask,
            request, report, finding, taken, status, progress, frame, state, planner, prover, mover, gate, reporter
        })
    }
}

impl Logic for Stepper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, taken, status, progress, frame);
        clock!(self, clock, dispatcher, ranker, stack, gate);
        self.state.next = self.status.q.val().state;
        self.take.next = self.state.val() == State::Idle && self.offered.val();
        if self.state.val() == State::Idle {
            self.taken.d.next = self.offer.val();
        }

        self.stack.lane.next = self.taken.q.val();
        self.stack.progress.next = self.progress.q.val();
        self.stack.save.next = self.status.q.val().ask;
        self.stack.loading.next = self.state.val() == State::Load;
        self.stack.frame.next = self.frame.q.val();
        self.stack.point.next = self.mover.stone.val().point;
        self.stack.push.next = self.state.val() == State::Lay;
        for place in 0..4 {
            self.gate.picks[place].next = self.picks[place].val();
            self.ranker.picks[place].next = self.picks[place].val();
        }
        self.gate.summary.next = self.summary.val();
        self.gate.blocking.next = self.progress.q.val().purpose == Purpose::Block;
        self.gate.second.next = (self.progress.q.val().level & 1) == 1;
        self.gate.room.next = self.progress.q.val().count;
        self.gate.parent.next = self.stack.parent.val();
        self.dispatcher.channel_taken.next = false;
        self.dispatcher.last_channel.next = false;
        self.dispatcher.evaluated.next = false;
        self.reporter.odds.next = 0.into();
        for only in 0..self.evaluators.len() {
            self.evaluators[only].clock.next = self.clock.val();
            self.evaluators[only].start.next = self.state.val() == State::Evaluate;
            self.evaluators[only].lane.next = self.taken.q.val();
            self.evaluators[only].channel.next = self.progress.q.val().count;
            self.evaluators[only].value.next = self.summary.val().value;
            self.evaluators[only].scans.next = self.progress.q.val().scans;
            self.dispatcher.channel_taken.next = self.evaluators[only].ready.val();
            self.dispatcher.last_channel.next = self.evaluators[only].last.val();
            self.dispatcher.evaluated.next = self.evaluators[only].done.val();
            self.reporter.odds.next = self.evaluators[only].odds.val();
        }

        // Each block in turn, and the registers from the one whose state it is.
        self.dispatcher.job.next = self.job.val();
        self.dispatcher.status.next = self.status.q.val();
        self.dispatcher.progress.next = self.progress.q.val();
        self.dispatcher.offered.next = self.offered.val();
        self.dispatcher.fresh.next = self.fresh.val();
        self.dispatcher.saved.next = self.stack.saved.val();
        self.status.d.next = self.dispatcher.new_status.val();
        self.progress.d.next = self.dispatcher.new_progress.val();

        self.planner.job.next = self.job.val();
        self.planner.status.next = self.status.q.val();
        self.planner.progress.next = self.progress.q.val();
        if self.planner.active.val() {
            self.status.d.next = self.planner.new_status.val();
            self.progress.d.next = self.planner.new_progress.val();
        }

        self.ranker.job.next = self.job.val();
        self.ranker.status.next = self.status.q.val();
        self.ranker.progress.next = self.progress.q.val();
        self.ranker.summary.next = self.summary.val();
        self.ranker.passed.next = self.gate.passed.val();
        if self.ranker.active.val() {
            self.status.d.next = self.ranker.new_status.val();
            self.progress.d.next = self.ranker.new_progress.val();
            self.frame.d.next = self.gate.frame.val();
        }

        self.prover.status.next = self.status.q.val();
        self.prover.progress.next = self.progress.q.val();
        self.prover.frame.next = self.frame.q.val();
        self.prover.point.next = self.mover.stone.val().point;
        self.prover.summary.next = self.summary.val();
        self.prover.scanned.next = self.gate.frame.val();
        self.prover.one_stone_blocks.next = self.gate.one_stone_blocks.val();
        if self.prover.active.val() {
            self.status.d.next = self.prover.new_status.val();
            self.progress.d.next = self.prover.new_progress.val();
            self.frame.d.next = self.prover.new_frame.val();
        }

        self.mover.lane.next = self.taken.q.val();
        self.mover.job.next = self.job.val();
        self.mover.status.next = self.status.q.val();
        self.mover.progress.next = self.progress.q.val();
        self.mover.frame.next = self.frame.q.val();
        self.mover.scanned.next = self.gate.frame.val();
        self.mover.below.next = self.stack.below.val();
        self.mover.blocked.next = self.stone_blocked.val();
        if self.mover.active.val() {
            self.status.d.next = self.mover.new_status.val();
            self.progress.d.next = self.mover.new_progress.val();
            self.frame.d.next = self.mover.new_frame.val();
        }
        if self.clear.val() {
            self.status.d.next.state = State::Idle;
        }

        self.reporter.job.next = self.job.val();
        self.reporter.status.next = self.status.q.val();
        self.reporter.progress.next = self.progress.q.val();
        self.reporter.frame.next = self.frame.q.val();
        self.reporter.last_attack.next = self.stack.last_attack.val();
        self.reporter.surprisal.next = self.ranker.surprisal.val();
        self.lane.next = self.taken.q.val();
        self.stone.next = self.mover.stone.val();
        self.ask.next = self.status.q.val().ask;
        self.request.next = self.reporter.request.val();
        self.report.next = self.status.q.val().report;
        self.finding.next = self.reporter.finding.val();
    }
}
