//! In place of the serial link, a port for other logic on the same clock.

use rust_hdl::prelude::*;

use super::board_memory::{BoardMemory, Row};
use super::budget::Budget;
use super::runner::JobRunner;
use super::{Coordinate, Count, LinkConfig};
use crate::job::{DISTANCE_BITS, JobSource, SEED_BITS, VALUE_BITS};

/// While `busy` is low, write the position's rows, in any order; they are kept from one search to
/// the next. Then pulse `start`, which takes `light`, `one_stone`, `seed` and `budget`. `busy` is
/// high from the next clock to that of `done`, a pulse. The results hold until the next `start`.
#[derive(LogicInterface, Default)]
pub struct ParallelPort {
    pub row_write: Signal<In, Bit>,
    pub row_index: Signal<In, Coordinate>,
    pub row_own: Signal<In, Row>,
    pub row_other: Signal<In, Row>,

    pub start: Signal<In, Bit>,
    pub light: Signal<In, Bit>,
    pub one_stone: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub budget: Signal<In, Count>,

    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub first_row: Signal<Out, Coordinate>,
    pub first_column: Signal<Out, Coordinate>,
    pub second_row: Signal<Out, Coordinate>,
    pub second_column: Signal<Out, Coordinate>,
    pub value: Signal<Out, Bits<VALUE_BITS>>,
    pub won: Signal<Out, Bit>,
    pub lost: Signal<Out, Bit>,
    pub distance: Signal<Out, Bits<DISTANCE_BITS>>,
    pub scans: Signal<Out, Count>,
    pub deadline_fired: Signal<Out, Bit>,
}

/// Runs the engine as the serial link does, with the same budget and deadline. One clock of `reset`
/// drops a search, and so does another `start`. [`ParallelPort`] has the handshake, and its `done`
/// comes a clock after the engine's.
#[derive(LogicBlock)]
pub struct ParallelLink {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub port: ParallelPort,
    pub job: JobSource,

    board: BoardMemory,
    budget: Budget,
    runner: JobRunner,

    light: DFF<Bit>,
    one_stone: DFF<Bit>,
    seed: DFF<Bits<SEED_BITS>>,
    requested: DFF<Count>,
    own: DFF<Row>,
    other: DFF<Row>,
}

impl ParallelLink {
    pub fn new(config: &LinkConfig) -> Self {
        with_defaults!(ParallelLink {
            budget: Budget::new(config),
            runner: JobRunner::new(config.deadline());
            clock, reset, port, job, board, light, one_stone, seed, requested, own, other
        })
    }
}

impl Logic for ParallelLink {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, light, one_stone, seed, requested, own, other);
        clock!(self, clock, board, budget, runner);

        // The position.
        self.board.write.next = self.port.row_write.val();
        self.board.write_row.next = self.port.row_index.val();
        self.board.write_own.next = self.port.row_own.val();
        self.board.write_other.next = self.port.row_other.val();
        self.board.read_row.next = self.runner.read_row.val();
        self.own.d.next = self.board.own.val();
        self.other.d.next = self.board.other.val();

        // The request. Its budget settles while the runner cancels the engine's last job.
        if self.port.start.val() {
            self.light.d.next = self.port.light.val();
            self.one_stone.d.next = self.port.one_stone.val();
            self.seed.d.next = self.port.seed.val();
            self.requested.d.next = self.port.budget.val();
        }
        self.runner.new_job.next = self.port.start.val();
        self.runner.stop.next = self.reset.val();
        self.budget.requested.next = self.requested.q.val();
        self.budget.framed_job.next = self.runner.cancel.val();
        self.budget.reset.next = false;
        self.budget.set.next = false;
        self.budget.plain_job.next = false;
        self.budget.quickness.next = 0.into();

        // The job.
        self.job.light.next = self.light.q.val();
        self.job.one_stone.next = self.one_stone.q.val();
        self.job.seed.next = self.seed.q.val();
        self.job.budget.next = self.budget.budget.val();
        self.job.row_own.next = self.own.q.val();
        self.job.row_other.next = self.other.q.val();
        self.job.row_index.next = self.runner.row_index.val();
        self.job.row_write.next = self.runner.row_write.val();
        self.job.start.next = self.runner.start.val();
        self.job.hurry.next = self.runner.hurry.val();
        self.job.cancel.next = self.runner.cancel.val();
        self.runner.done.next = self.job.done.val();

        // Its outcome.
        self.port.busy.next = self.runner.busy.val();
        self.port.done.next = self.runner.ended.val();
        self.port.deadline_fired.next = self.runner.deadline_fired.val();
        self.port.first_row.next = self.job.first_row.val();
        self.port.first_column.next = self.job.first_column.val();
        self.port.second_row.next = self.job.second_row.val();
        self.port.second_column.next = self.job.second_column.val();
        self.port.value.next = self.job.value.val();
        self.port.won.next = self.job.won.val();
        self.port.lost.next = self.job.lost.val();
        self.port.distance.next = self.job.distance.val();
        self.port.scans.next = self.job.scans.val();
    }
}
