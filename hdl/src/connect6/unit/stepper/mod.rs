//! Takes one lane from the result of a scan to its next request, or to the end of its task.
//!
//! The stepper is one state machine over three registers: a status, the lane's progress and a
//! frame. Five blocks each have a few of the [`State`]s, and give the registers' new values in them.

mod dispatcher;
mod gate;
mod mover;
mod planner;
mod prover;
mod ranker;
mod registers;
mod reporter;
mod stack;
mod state;
mod wall;

use rust_hdl::prelude::*;

use super::evaluator::{Evaluator, EvaluatorPort};
use super::task::{Finding, Request, Summary, Task};
use super::waiting::OfferSink;
use crate::connect6::cell::{Lane, StoneWrite};
use crate::connect6::{Profile, Weights};
use crate::parts::Optional;
use dispatcher::Dispatcher;
use gate::Gate;
use mover::Mover;
use planner::Planner;
use prover::Prover;
use ranker::Ranker;
use registers::{ChangeSink, Now, Registers};
use reporter::Reporter;
use stack::Stack;
use state::State;

/// Runs every lane's task, a scan at a time. It spends some 7 to 15 clocks on a result, more on
/// one that ends a wall, and 30 on a value's last; so on average it keeps ahead of the scanner.
///
/// It takes the lane that is offered, and puts it on `lane`; that lane's task and summary must follow a
/// clock later. It ends with `report`, and with `ask` unless the task is done or has only a pass to come.
/// It holds `stone` for as long as `stone_blocked` is high.
#[derive(LogicBlock)]
pub(super) struct Stepper {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub offer: OfferSink,
    pub lane: Signal<Out, Lane>,
    /// The task has not begun, so there is no result.
    pub fresh: Signal<In, Bit>,
    pub job: Signal<In, Task>,
    pub summary: Signal<In, Summary>,

    pub stone: Signal<Out, StoneWrite>,
    pub stone_blocked: Signal<In, Bit>,
    pub ask: Signal<Out, Bit>,
    pub request: Signal<Out, Request>,
    pub report: Signal<Out, Bit>,
    pub finding: Signal<Out, Finding>,

    registers: Registers,
    dispatcher: Dispatcher,
    planner: Planner,
    prover: Prover,
    mover: Mover,
    ranker: Ranker,
    stack: Stack,
    gate: Gate,
    /// There is one unless the unit has a network.
    evaluator: Optional<Evaluator, EvaluatorPort>,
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
            evaluator: Optional::new(evaluator, |evaluator| (&mut evaluator.clock, &mut evaluator.port));
            clock, clear, offer, lane, fresh, job, summary, stone, stone_blocked, ask, request, report,
            finding, registers, planner, prover, mover, gate, reporter
        })
    }
}

impl Logic for Stepper {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, registers, dispatcher, prover, ranker, stack, gate, evaluator);
        OfferSink::link(&mut self.offer, &mut self.registers.offer);
        self.registers.clear.next = self.clear.val();
        self.registers.job.next = self.job.val();
        self.registers.summary.next = self.summary.val();

        Now::join(&mut self.stack.now, &mut self.registers.now);
        Now::join(&mut self.gate.now, &mut self.registers.now);
        self.gate.parent.next = self.stack.parent.val();

        self.evaluator.port.start.next = self.registers.now.status.val().state == State::Evaluate;
        self.evaluator.port.lane.next = self.registers.now.lane.val();
        self.evaluator.port.channel.next = self.registers.now.progress.val().count;
        self.evaluator.port.value.next = self.summary.val().value;
        self.evaluator.port.scans.next = self.registers.now.progress.val().scans;

        Now::join(&mut self.dispatcher.now, &mut self.registers.now);
        ChangeSink::join(&mut self.registers.changes[0], &mut self.dispatcher.new);
        self.dispatcher.offered.next = self.offer.valid.val();
        self.dispatcher.fresh.next = self.fresh.val();
        self.dispatcher.saved.next = self.stack.saved.val();
        self.dispatcher.channel_taken.next = self.evaluator.port.ready.val();
        self.dispatcher.last_channel.next = self.evaluator.port.last.val();
        self.dispatcher.evaluated.next = self.evaluator.port.done.val();

        Now::join(&mut self.planner.now, &mut self.registers.now);
        ChangeSink::join(&mut self.registers.changes[1], &mut self.planner.new);

        Now::join(&mut self.ranker.now, &mut self.registers.now);
        ChangeSink::join(&mut self.registers.changes[2], &mut self.ranker.new);
        self.ranker.scanned.next = self.gate.frame.val();
        self.ranker.passed.next = self.gate.passed.val();

        Now::join(&mut self.prover.now, &mut self.registers.now);
        ChangeSink::join(&mut self.registers.changes[3], &mut self.prover.new);
        self.prover.scanned.next = self.gate.frame.val();
        self.prover.one_stone_blocks.next = self.gate.one_stone_blocks.val();

        Now::join(&mut self.mover.now, &mut self.registers.now);
        ChangeSink::join(&mut self.registers.changes[4], &mut self.mover.new);
        self.mover.scanned.next = self.gate.frame.val();
        self.mover.below.next = self.stack.below.val();
        self.mover.blocked.next = self.stone_blocked.val();
        self.stone.next = self.mover.stone.val();

        Now::join(&mut self.reporter.now, &mut self.registers.now);
        self.reporter.last_attack.next = self.stack.last_attack.val();
        self.reporter.surprisal.next = self.ranker.surprisal.val();
        self.reporter.odds.next = self.evaluator.port.odds.val();
        self.lane.next = self.registers.now.lane.val();
        self.ask.next = self.registers.now.status.val().ask;
        self.request.next = self.reporter.request.val();
        self.report.next = self.registers.now.status.val().report;
        self.finding.next = self.reporter.finding.val();
    }
}
