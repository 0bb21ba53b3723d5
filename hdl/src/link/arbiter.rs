//! Gives the engine to the protocol that asked last.

use rust_hdl::prelude::*;

use super::board_memory::Row;
use super::budget::{Budget, QUICKNESS_BITS};
use super::runner::JobRunner;
use super::{Coordinate, Count, LinkConfig, LinkGame};
use crate::job::{JobSource, SEED_BITS};

/// Runs either protocol's search as a `job`, in place of any that is running.
///
/// A protocol's settings are taken with its pulse `search`, the framed one's if both come at once.
/// Its rows must then follow `read_row` by a clock. [`JobRunner`] gives the timing of the rest.
#[derive(LogicBlock)]
pub(super) struct Arbiter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// The two switches that lower the budget of plain games.
    pub quickness: Signal<In, Bits<QUICKNESS_BITS>>,

    pub framed_search: Signal<In, Bit>,
    pub framed_cancel: Signal<In, Bit>,
    pub framed_set_budget: Signal<In, Bit>,
    pub framed_budget: Signal<In, Count>,
    pub framed_light: Signal<In, Bit>,
    pub framed_one_stone: Signal<In, Bit>,
    pub framed_seed: Signal<In, Bits<SEED_BITS>>,
    pub framed_own: Signal<In, Row>,
    pub framed_other: Signal<In, Row>,

    pub plain_search: Signal<In, Bit>,
    pub plain_cancel: Signal<In, Bit>,
    pub plain_light: Signal<In, Bit>,
    pub plain_one_stone: Signal<In, Bit>,
    pub plain_seed: Signal<In, Bits<SEED_BITS>>,
    pub plain_own: Signal<In, Row>,
    pub plain_other: Signal<In, Row>,

    pub read_row: Signal<Out, Coordinate>,
    pub busy: Signal<Out, Bit>,
    pub ended: Signal<Out, Bit>,
    pub cycles: Signal<Out, Count>,
    pub deadline_fired: Signal<Out, Bit>,
    /// Copies of what `job` is given.
    pub cancelling: Signal<Out, Bit>,
    pub one_stone: Signal<Out, Bit>,
    pub job: JobSource,

    budget: Budget,
    runner: JobRunner,
    job_is_plain: DFF<Bit>,
    job_light: DFF<Bit>,
    job_one_stone: DFF<Bit>,
    job_seed: DFF<Bits<SEED_BITS>>,
    job_own: DFF<Row>,
    job_other: DFF<Row>,
    speaks_plain: Constant<Bit>,
}

impl Arbiter {
    pub fn new(config: &LinkConfig) -> Self {
        with_defaults!(Self {
            budget: Budget::new(config),
            runner: JobRunner::new(config.deadline()),
            speaks_plain: Constant::new(config.game == LinkGame::Connect6);
            clock, reset, quickness, framed_search, framed_cancel, framed_set_budget, framed_budget,
            framed_light, framed_one_stone, framed_seed, framed_own, framed_other, plain_search,
            plain_cancel, plain_light, plain_one_stone, plain_seed, plain_own, plain_other, read_row, busy,
            ended, cycles, deadline_fired, cancelling, one_stone, job, job_is_plain, job_light,
            job_one_stone, job_seed, job_own, job_other
        })
    }
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, job_is_plain, job_light, job_one_stone, job_seed);
        dff_setup!(self, clock, job_own, job_other);
        clock!(self, clock, budget, runner);
        self.runner.new_job.next = self.framed_search.val() || self.plain_search.val();
        self.runner.stop.next =
            self.reset.val() || self.framed_cancel.val() || self.plain_cancel.val();
        self.budget.reset.next = self.reset.val();
        self.budget.quickness.next = self.quickness.val();
        self.budget.requested.next = self.framed_budget.val();
        self.budget.set.next = self.framed_set_budget.val();
        self.budget.framed_job.next = self.framed_search.val();
        self.budget.plain_job.next = self.plain_search.val();

        if self.framed_search.val() {
            self.job_is_plain.d.next = false;
            self.job_light.d.next = self.framed_light.val();
            self.job_one_stone.d.next = self.framed_one_stone.val();
            self.job_seed.d.next = self.framed_seed.val();
        } else if self.plain_search.val() {
            self.job_is_plain.d.next = true;
            self.job_light.d.next = self.plain_light.val();
            self.job_one_stone.d.next = self.plain_one_stone.val();
            self.job_seed.d.next = self.plain_seed.val();
        }
        self.job_own.d.next = self.framed_own.val();
        self.job_other.d.next = self.framed_other.val();
        if self.job_is_plain.q.val() && self.speaks_plain.val() {
            self.job_own.d.next = self.plain_own.val();
            self.job_other.d.next = self.plain_other.val();
        }

        self.job.cancel.next = self.runner.cancel.val();
        self.job.row_write.next = self.runner.row_write.val();
        self.job.row_index.next = self.runner.row_index.val();
        self.job.row_own.next = self.job_own.q.val();
        self.job.row_other.next = self.job_other.q.val();
        self.job.start.next = self.runner.start.val();
        self.job.light.next = self.job_light.q.val();
        self.job.one_stone.next = self.job_one_stone.q.val();
        self.job.seed.next = self.job_seed.q.val();
        self.job.budget.next = self.budget.budget.val();
        self.job.hurry.next = self.runner.hurry.val();
        self.runner.done.next = self.job.done.val();

        self.read_row.next = self.runner.read_row.val();
        self.busy.next = self.runner.busy.val();
        self.ended.next = self.runner.ended.val();
        self.cycles.next = self.runner.cycles.val();
        self.deadline_fired.next = self.runner.deadline_fired.val();
        self.cancelling.next = self.runner.cancel.val();
        self.one_stone.next = self.job_one_stone.q.val();
    }
}
