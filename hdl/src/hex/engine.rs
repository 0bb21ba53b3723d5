use rust_hdl::prelude::*;
use sixfold_rules::Report;
use sixfold_rules::hex::Size;

use super::batch::Batch;
use super::constants::{BATCH, UNITS};
use super::ranking::Ranking;
use super::stones::Stones;
use super::tree::Tree;
use super::words::{Coordinate, Count};
use crate::job::{BUDGET_BITS, JobSink, VALUE_BITS};
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Idle,
    SeekingWin,
    SeekingThreat,
    Descending,
    Playing,
    Growing,
    Picking,
    Finishing,
}

/// The Hex engine, behind a [`JobSink`]. Its budget is in playouts.
///
/// It takes a win in one, and blocks the opponent's. Otherwise it runs whole batches, at least one,
/// while the budget has room. If the first batch is all won or all lost, bridges have settled the
/// game and every stone looks alike; it then plays the cell that matters most without them.
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    stones: Stones,
    batch: Batch,
    ranking: Ranking,
    tree: Tree,

    step: DFF<Step>,
    /// The first clock of a step, in which its block is started.
    fresh: DFF<Bit>,
    cancelled: DFF<Bit>,
    probing: DFF<Bit>,
    forced: DFF<Bit>,
    spent: DFF<Bit>,
    own_wins: DFF<Count>,
    other_wins: DFF<Count>,

    finished: DFF<Bit>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    value: DFF<Bits<VALUE_BITS>>,
    won: DFF<Bit>,
    lost: DFF<Bit>,
    playouts: DFF<Bits<BUDGET_BITS>>,
    after_another: DFF<Bits<31>>,

    next_step: Signal<Local, Step>,
    batch_begins: Signal<Local, Bit>,
    played: Signal<Local, Count>,
    mean: Signal<Local, Bits<15>>,
    batch_size: Constant<Count>,
    probe_size: Constant<Count>,
    one_round: Constant<Count>,
    certain: Constant<Bits<VALUE_BITS>>,
}

impl Engine {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            batch: Batch::new(size),
            ranking: Ranking::new(),
            tree: Tree::new(),
            batch_size: constant(BATCH),
            probe_size: constant(size.get() * size.get() * UNITS),
            one_round: constant(UNITS),
            certain: constant(Report::CERTAIN.unsigned_abs());
            clock, job, stones, step, fresh, cancelled, probing, forced, spent, own_wins,
            other_wins, finished, row, column, value, won, lost, playouts, after_another, next_step,
            batch_begins, played, mean
        })
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stones, batch, ranking, tree);
        dff_setup!(self, clock, step, fresh, cancelled, probing, forced, spent, own_wins);
        dff_setup!(self, clock, other_wins, finished, row, column, value, won, lost, playouts);
        dff_setup!(self, clock, after_another);

        self.played.next = self.batch_size.val();
        if self.probing.q.val() {
            self.played.next = self.probe_size.val();
        }
        self.own_wins.d.next = self.batch.dark_wins.val();
        self.other_wins.d.next = self.played.val() - self.batch.dark_wins.val();
        if self.job.light.val() {
            self.own_wins.d.next = self.played.val() - self.batch.dark_wins.val();
            self.other_wins.d.next = self.batch.dark_wins.val();
        }
        self.after_another.d.next = bit_cast::<31, BUDGET_BITS>(self.playouts.q.val())
            + bit_cast::<31, 12>(self.batch_size.val());
        self.spent.d.next = self.job.hurry.val()
            || self.forced.q.val()
            || (self.after_another.q.val() > bit_cast::<31, BUDGET_BITS>(self.job.budget.val()));
        self.mean.next = self.tree.picked.val().mean;

        self.next_step.next = self.step.q.val();
        if self.batch.done.val() {
            self.row.d.next = self.ranking.best.val().row;
            self.column.d.next = self.ranking.best.val().column;
            if !self.probing.q.val() {
                self.playouts.d.next = self.after_another.q.val().get_bits::<BUDGET_BITS>(0);
            }
        }
        match self.step.q.val() {
            Step::Idle => {
                if self.job.start.val() {
                    self.probing.d.next = true;
                    self.forced.d.next = false;
                    self.won.d.next = false;
                    self.lost.d.next = false;
                    self.playouts.d.next = 0.into();
                    self.next_step.next = Step::SeekingWin;
                }
            }
            Step::SeekingWin => {
                if self.batch.done.val() {
                    self.next_step.next = Step::SeekingThreat;
                    if self.own_wins.q.val() != 0 {
                        self.won.d.next = true;
                        self.value.d.next = self.certain.val();
                        self.next_step.next = Step::Idle;
                    }
                }
            }
            Step::SeekingThreat => {
                if self.batch.done.val() {
                    if self.other_wins.q.val() == 0 {
                        self.next_step.next = Step::Descending;
                    } else if self.other_wins.q.val() == self.one_round.val() {
                        // The block becomes the root's only child, so that one batch values it.
                        self.next_step.next = Step::Growing;
                    } else {
                        self.lost.d.next = true;
                        self.value.d.next = !self.certain.val() + 1;
                        self.next_step.next = Step::Idle;
                    }
                }
            }
            Step::Descending => {
                self.probing.d.next = false;
                if self.tree.done.val() {
                    self.next_step.next = Step::Playing;
                }
            }
            Step::Playing => {
                if self.batch.done.val() {
                    self.next_step.next = Step::Growing;
                    self.value.d.next = (self.own_wins.q.val() >> 1) - self.certain.val();
                    if self.tree.is_empty.val()
                        && ((self.own_wins.q.val() == 0) || (self.other_wins.q.val() == 0))
                    {
                        self.next_step.next = Step::Finishing;
                    }
                }
            }
            Step::Growing => {
                if self.tree.done.val() {
                    self.next_step.next = Step::Descending;
                    if self.probing.q.val() {
                        self.forced.d.next = true;
                    } else if self.spent.q.val() {
                        self.next_step.next = Step::Picking;
                    }
                }
            }
            Step::Picking => {
                if self.tree.done.val() {
                    self.row.d.next = self.tree.picked.val().row;
                    self.column.d.next = self.tree.picked.val().column;
                    self.value.d.next =
                        bit_cast::<12, 11>(self.mean.val().get_bits::<11>(4)) - self.certain.val();
                    self.next_step.next = Step::Idle;
                }
            }
            Step::Finishing => {
                if self.batch.done.val() {
                    self.next_step.next = Step::Idle;
                }
            }
        }
        self.step.d.next = self.next_step.val();
        self.fresh.d.next = self.next_step.val() != self.step.q.val();
        self.finished.d.next = self.fresh.q.val() && (self.step.q.val() == Step::Idle);
        if self.job.cancel.val() {
            self.step.d.next = Step::Idle;
            self.fresh.d.next = false;
        }
        // Between jobs every block is held idle, and the tree empty.
        self.cancelled.d.next = self.next_step.val() == Step::Idle;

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

        self.batch.cancel.next = self.cancelled.q.val();
        self.batch.reseed.next = self.probing.q.val();
        self.batch.seed.next = self.job.seed.val();
        self.batch_begins.next = self.fresh.q.val()
            && ((self.step.q.val() == Step::SeekingWin)
                || (self.step.q.val() == Step::SeekingThreat)
                || (self.step.q.val() == Step::Playing)
                || (self.step.q.val() == Step::Finishing));
        self.batch.start.next = self.batch_begins.val();
        self.batch.keep_bridges.next = self.step.q.val() == Step::Playing;
        self.batch.probe.next = self.probing.q.val();
        self.batch.probe_dark.next = self.job.light.val() ^ (self.step.q.val() == Step::SeekingWin);
        self.batch.dark_row.next = self.stones.dark_row.val();
        self.batch.light_row.next = self.stones.light_row.val();

        self.ranking.offer.next = self.batch.offer.val();
        self.ranking.pop.next = self.tree.pop.val();
        self.ranking.clear.next =
            self.batch_begins.val() || (self.tree.pop.val() && self.probing.q.val());

        self.tree.cancel.next = self.cancelled.q.val();
        self.tree.light_at_root.next = self.job.light.val();
        self.tree.descend.next = self.fresh.q.val() && (self.step.q.val() == Step::Descending);
        self.tree.grow.next = self.fresh.q.val() && (self.step.q.val() == Step::Growing);
        self.tree.pick.next = self.fresh.q.val() && (self.step.q.val() == Step::Picking);
        self.tree.dark_wins.next = self.batch.dark_wins.val();
        self.tree.candidate.next = self.ranking.best.val();

        self.job.done.next = self.finished.q.val();
        self.job.first_row.next = self.row.q.val();
        self.job.first_column.next = self.column.q.val();
        self.job.second_row.next = 0.into();
        self.job.second_column.next = 0.into();
        self.job.value.next = self.value.q.val();
        self.job.won.next = self.won.q.val();
        self.job.lost.next = self.lost.q.val();
        self.job.distance.next = 0.into();
        if self.won.q.val() || self.lost.q.val() {
            self.job.distance.next = 1.into();
        }
        self.job.scans.next = self.playouts.q.val();
    }
}
