use rust_hdl::prelude::*;

use super::allowance::Allowance;
use super::answer::Answer;
use super::board::Board;
use super::control::Control;
use super::evaluator::Evaluator;
use super::leader::Leader;
use super::walker::Walker;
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
    at_root: DFF<Bit>,
}

impl Engine {
    pub fn new(design: &Design) -> Self {
        let Design { profile, weights, size, .. } = design;
        with_defaults!(Self {
            allowance: Allowance::new(design.visit_scans(), profile.nodes),
            board: Board::new(*size),
            evaluator: Evaluator::new(*size, weights),
            walker: Walker::new(weights.tree(), profile.nodes);
            clock, job, control, leader, answer, at_root
        })
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, allowance, board, evaluator, walker, leader, answer, at_root);
        self.at_root.d.next = self.walker.at_root.val();
        self.control.start.next = self.job.start.val();
        self.control.cancel.next = self.job.cancel.val();
        self.control.seed.next = self.job.seed.val();
        self.control.stop.next =
            self.job.hurry.val() || self.allowance.spent.val() || self.leader.convincing.val();
        self.control.visited.next = self.walker.done.val();
        self.control.root_evaluated.next = self.evaluator.done.val() && self.at_root.q.val();
        self.control.won.next = self.evaluator.won.val();
        self.control.lost.next = self.evaluator.lost.val();
        self.control.must_block.next = self.evaluator.must_block.val();
        self.allowance.start.next = self.job.start.val();
        self.allowance.budget.next = self.job.budget.val();
        self.allowance.visit.next = self.control.visit.val();
        self.allowance.advanced.next = self.leader.advanced.val();

        self.board.load.next = self.job.row_write.val();
        self.board.load_row.next = self.job.row_index.val();
        self.board.load_own.next = self.job.row_own.val();
        self.board.load_other.next = self.job.row_other.val();
        self.board.light_at_root.next = self.job.light.val();
        self.board.restore.next = self.control.visit.val();
        self.board.lay.next = self.walker.lay.val();
        self.board.laid_row.next = self.walker.row.val();
        self.board.laid_column.next = self.walker.column.val();
        self.board.rotated.next = self.control.rotated.val();
        self.board.row.next = self.evaluator.row.val();
        self.board.column.next = self.evaluator.column.val();

        self.evaluator.start.next = self.walker.evaluate.val();
        self.evaluator.cancel.next = self.control.idle.val();
        self.evaluator.fair.next = self.answer.fair.val() && self.at_root.q.val();
        self.evaluator.planes.next = self.board.planes.val();
        self.evaluator.sight.next = self.board.sight.val();

        self.walker.visit.next = self.control.visit.val();
        self.walker.cancel.next = self.control.idle.val();
        self.walker.fair_root.next = self.answer.fair.val();
        self.walker.settled.next = self.board.settled.val();
        self.walker.given.next = self.evaluator.given.val();
        self.walker.rank.next = self.evaluator.rank.val();
        self.walker.edge_given.next = self.evaluator.edge_given.val();
        self.walker.evaluated.next = self.evaluator.done.val();
        self.walker.leaf_mean.next = self.evaluator.mean.val();
        self.walker.leaf_is_final.next = self.evaluator.won.val() || self.evaluator.lost.val();

        self.leader.fair.next = self.answer.fair.val();
        self.leader.first_given.next =
            self.evaluator.given.val() && self.evaluator.rank.val() == 0 && self.at_root.q.val();
        self.leader.first_candidate.next = self.evaluator.edge_given.val();
        self.leader.root_evaluated.next = self.evaluator.done.val() && self.at_root.q.val();
        self.leader.root_mean.next = self.evaluator.mean.val();
        self.leader.child_stored.next = self.walker.child_stored.val();
        self.leader.child.next = self.walker.node.val();

        self.answer.load.next = self.job.row_write.val();
        self.answer.load_row.next = self.job.row_index.val();
        self.answer.load_other.next = self.job.row_other.val();
        self.answer.swap_rule.next = !self.job.one_stone.val();
        self.answer.leader_row.next = self.leader.row.val();
        self.answer.leader_column.next = self.leader.column.val();
        self.answer.mean.next = self.leader.mean.val();
        self.answer.root_won.next = self.control.root_won.val();
        self.answer.root_lost.next = self.control.root_lost.val();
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
