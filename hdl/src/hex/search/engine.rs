use rust_hdl::prelude::*;

use super::allowance::Allowance;
use super::answer::Answer;
use super::board::Board;
use super::control::Control;
use super::evaluator::Evaluator;
use super::leader::Leader;
use super::ports::{CandidateSource, CellClient, PathSource};
use super::walker::Walker;
use super::words::{Load, Verdict};
use crate::hex::Design;
use crate::job::JobSink;

/// The Hex engine, behind a [`JobSink`]. It makes at least one visit.
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    control: Control,
    allowance: Allowance,
    board: Board,
    evaluator: Evaluator,
    walker: Walker,
    leader: Leader,
    answer: Answer,
    load: Signal<Local, Load>,
    at_root: DFF<Bit>,
    /// A verdict that is `done` only at the root.
    of_root: Signal<Local, Verdict>,
}

impl Engine {
    pub fn new(design: &Design) -> Self {
        let Design { profile, weights, size, .. } = design;
        with_defaults!(Self {
            allowance: Allowance::new(design.visit_scans(), profile.nodes),
            board: Board::new(*size),
            evaluator: Evaluator::new(*size, weights, profile.lanes),
            walker: Walker::new(*size, weights.tree(), profile.nodes);
            clock, job, control, leader, answer, load, at_root, of_root
        })
    }
}

impl crate::job::Engine for Engine {
    fn ports(&mut self) -> (&mut Signal<In, Clock>, &mut JobSink) {
        (&mut self.clock, &mut self.job)
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, allowance, board, evaluator, walker, leader, answer, at_root);
        self.load.next.valid = self.job.row_write.val();
        self.load.next.row = self.job.row_index.val();
        self.load.next.own = self.job.row_own.val();
        self.load.next.other = self.job.row_other.val();
        self.at_root.d.next = self.walker.at_root.val();
        self.of_root.next = self.evaluator.verdict.val();
        self.of_root.next.done = self.evaluator.verdict.val().done && self.at_root.q.val();

        self.control.start.next = self.job.start.val();
        self.control.cancel.next = self.job.cancel.val();
        self.control.seed.next = self.job.seed.val();
        self.control.stop.next =
            self.job.hurry.val() || self.allowance.spent.val() || self.leader.convincing.val();
        self.control.visited.next = self.walker.done.val();
        self.control.of_root.next = self.of_root.val();
        self.allowance.start.next = self.job.start.val();
        self.allowance.budget.next = self.job.budget.val();
        self.allowance.visit.next = self.control.visit.val();
        self.allowance.advanced.next = self.leader.advanced.val();

        // A visit.
        self.board.load.next = self.load.val();
        self.board.light_at_root.next = self.job.light.val();
        self.board.restore.next = self.control.visit.val();
        self.board.rotated.next = self.control.rotated.val();
        self.walker.visit.next = self.control.visit.val();
        self.walker.cancel.next = self.control.idle.val();
        self.walker.fair_root.next = self.answer.fair.val();
        PathSource::join(&mut self.walker.path, &mut self.board.path);
        self.evaluator.start.next = self.walker.evaluate.val();
        self.evaluator.cancel.next = self.control.idle.val();
        self.evaluator.fair.next = self.answer.fair.val() && self.at_root.q.val();
        CellClient::join(&mut self.evaluator.cells, &mut self.board.cells);
        CandidateSource::join(&mut self.evaluator.candidates, &mut self.walker.candidates);
        self.walker.verdict.next = self.evaluator.verdict.val();

        // The answer.
        self.leader.fair.next = self.answer.fair.val();
        self.leader.first_given.next = self.evaluator.candidates.given.val()
            && self.evaluator.candidates.rank.val() == 0
            && self.at_root.q.val();
        self.leader.first_candidate.next = self.evaluator.candidates.candidate.val();
        self.leader.of_root.next = self.of_root.val();
        self.leader.child_stored.next = self.walker.child_stored.val();
        self.leader.child.next = self.walker.node.val();
        self.answer.load.next = self.load.val();
        self.answer.swap_rule.next = !self.job.one_stone.val();
        self.answer.leader.next = self.leader.stone.val();
        self.answer.root.next = self.control.root.val();
        self.answer.hold.next = self.control.idle.val();

        self.job.done.next = self.control.done.val();
        self.job.first_row.next = self.answer.row.val();
        self.job.first_column.next = self.answer.column.val();
        self.job.second_row.next = 0.into();
        self.job.second_column.next = 0.into();
        self.job.value.next = self.answer.value.val();
        self.job.won.next = self.answer.won.val();
        self.job.lost.next = self.answer.lost.val();
        self.job.distance.next = 0.into();
        if self.answer.won.val() || self.answer.lost.val() {
            self.job.distance.next = 1.into();
        }
        self.job.scans.next = self.allowance.used.val();
    }
}
