//! The engine behind the link's job port.

mod answer;
mod control;

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::batch::Batch;
use super::constants::{BATCH, CHILDREN, UNITS};
use super::stones::Stones;
use super::tree::Tree;
use super::words::{COUNT_BITS, Count};
use crate::hex::ranking::Ranking;
use crate::job::{BUDGET_BITS, JobSink};
use crate::parts::constant;
use answer::Answer;
use control::{Control, Step};

/// One more batch may pass the greatest budget.
const AHEAD_BITS: usize = BUDGET_BITS + 1;

/// The Hex engine, behind a [`JobSink`]. Its budget is in playouts.
///
/// It takes a win in one, and blocks the opponent's. Otherwise it runs whole batches, at least one,
/// while the budget has room. If the first batch is all won or all lost, bridges have settled the
/// game and every stone looks alike; it then plays the cell that matters most without them.
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    control: Control,
    stones: Stones,
    batch: Batch,
    ranking: Ranking,
    tree: Tree,
    answer: Answer,

    own_wins: DFF<Count>,
    other_wins: DFF<Count>,
    playouts: DFF<Bits<BUDGET_BITS>>,
    after_another: DFF<Bits<AHEAD_BITS>>,
    spent: DFF<Bit>,
    played: Signal<Local, Count>,
    batch_size: Constant<Count>,
    probe_size: Constant<Count>,
}

impl Engine {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            batch: Batch::new(size),
            ranking: Ranking::new(CHILDREN),
            tree: Tree::new(),
            batch_size: constant(BATCH),
            probe_size: constant(size.get() * size.get() * UNITS);
            clock, job, control, stones, answer, own_wins, other_wins, playouts, after_another,
            spent, played
        })
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, stones, batch, ranking, tree, answer);
        dff_setup!(self, clock, own_wins, other_wins, playouts, after_another, spent);

        self.played.next = self.batch_size.val();
        if self.control.probing.val() {
            self.played.next = self.probe_size.val();
        }
        self.own_wins.d.next = self.batch.dark_wins.val();
        self.other_wins.d.next = self.played.val() - self.batch.dark_wins.val();
        if self.job.light.val() {
            self.own_wins.d.next = self.played.val() - self.batch.dark_wins.val();
            self.other_wins.d.next = self.batch.dark_wins.val();
        }
        self.after_another.d.next = bit_cast::<AHEAD_BITS, BUDGET_BITS>(self.playouts.q.val())
            + bit_cast::<AHEAD_BITS, COUNT_BITS>(self.batch_size.val());
        self.spent.d.next = self.job.hurry.val()
            || self.control.forced.val()
            || (self.after_another.q.val()
                > bit_cast::<AHEAD_BITS, BUDGET_BITS>(self.job.budget.val()));
        if self.control.step.val() == Step::Idle && self.job.start.val() {
            self.playouts.d.next = 0.into();
        } else if self.batch.done.val() && !self.control.probing.val() {
            self.playouts.d.next = self.after_another.q.val().get_bits::<BUDGET_BITS>(0);
        }

        self.control.start.next = self.job.start.val();
        self.control.cancel.next = self.job.cancel.val();
        self.control.batch_done.next = self.batch.done.val();
        self.control.tree_done.next = self.tree.done.val();
        self.control.tree_empty.next = self.tree.is_empty.val();
        self.control.own_wins.next = self.own_wins.q.val();
        self.control.other_wins.next = self.other_wins.q.val();
        self.control.spent.next = self.spent.q.val();

        self.answer.step.next = self.control.step.val();
        self.answer.start.next = self.job.start.val();
        self.answer.wins.next = self.control.wins.val();
        self.answer.loses.next = self.control.loses.val();
        self.answer.batch_done.next = self.batch.done.val();
        self.answer.best.next = self.ranking.best.val();
        self.answer.own_wins.next = self.own_wins.q.val();
        self.answer.tree_done.next = self.tree.done.val();
        self.answer.picked.next = self.tree.picked.val();

        self.stones.light_to_move.next = self.job.light.val();
        self.stones.load.next = self.job.row_write.val();
        self.stones.load_row.next = self.job.row_index.val();
        self.stones.load_own.next = self.job.row_own.val();
        self.stones.load_other.next = self.job.row_other.val();
        self.stones.toggle.next = self.tree.toggle.val();
        self.stones.toggle_other.next = self.tree.toggle_other.val();
        self.stones.toggle_row.next = self.tree.toggle_row.val();
        self.stones.toggle_column.next = self.tree.toggle_column.val();
        self.stones.read_row.next = self.batch.read_row.val();

        self.batch.cancel.next = self.control.cancelled.val();
        self.batch.reseed.next = self.control.probing.val();
        self.batch.seed.next = self.job.seed.val();
        self.batch.start.next = self.control.start_batch.val();
        self.batch.keep_bridges.next = self.control.step.val() == Step::Playing;
        self.batch.probe.next = self.control.probing.val();
        self.batch.probe_dark.next =
            self.job.light.val() ^ (self.control.step.val() == Step::SeekingWin);
        self.batch.dark_row.next = self.stones.dark_row.val();
        self.batch.light_row.next = self.stones.light_row.val();

        self.ranking.offer.next = self.batch.offer.val();
        self.ranking.pop.next = self.tree.pop.val();
        self.ranking.clear.next =
            self.control.start_batch.val() || (self.tree.pop.val() && self.control.probing.val());

        self.tree.cancel.next = self.control.cancelled.val();
        self.tree.light_at_root.next = self.job.light.val();
        self.tree.descend.next = self.control.descend.val();
        self.tree.grow.next = self.control.grow.val();
        self.tree.pick.next = self.control.pick.val();
        self.tree.dark_wins.next = self.batch.dark_wins.val();
        self.tree.candidate.next = self.ranking.best.val();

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
        self.job.scans.next = self.playouts.q.val();
    }
}
