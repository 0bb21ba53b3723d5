//! The order of a batch.

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::PLAN_DELAY;
use crate::hex::playout::constants::ROUNDS;
use crate::hex::playout::playouts::Playouts;
use crate::hex::playout::words::{Coordinate, Row};
use crate::parts::constant;

/// It holds a probe's rounds too, which are one for each cell.
type Rounds = Bits<{ clog2(ROUNDS as usize + 1) }>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Stage {
    Idle,
    Planning,
    Filling,
    Flooding,
    Offering,
    Draining,
}

/// Counts a batch through its stages, rows and rounds.
///
/// After `start`, a pulse, `Planning` takes a clock for each row and [`PLAN_DELAY`] more. A round
/// is `Filling`, a clock a row, and `Flooding` until `busy` is low. `Offering` takes a clock a cell.
/// `done` is a pulse after `Draining`, which outlasts [`Playouts::READ_LATENCY`] by a clock.
#[derive(LogicBlock)]
pub(super) struct Sequencer {
    pub clock: Signal<In, Clock>,
    pub cancel: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub probe: Signal<In, Bit>,
    pub busy: Signal<In, Bit>,

    pub stage: Signal<Out, Stage>,
    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,
    pub first_round: Signal<Out, Bit>,
    /// The cell that this round probes, if it is in `row`.
    pub probed: Signal<Out, Row>,
    pub done: Signal<Out, Bit>,

    now: DFF<Stage>,
    at_row: DFF<Coordinate>,
    at_column: DFF<Coordinate>,
    rounds_left: DFF<Rounds>,
    first: DFF<Bit>,
    probed_row: DFF<Coordinate>,
    probed_cell: DFF<Row>,
    finished: DFF<Bit>,

    last: Constant<Coordinate>,
    last_column: Constant<Row>,
    last_plan_step: Constant<Coordinate>,
    last_drain_step: Constant<Coordinate>,
    rounds: Constant<Rounds>,
    cells: Constant<Rounds>,
}

impl Sequencer {
    pub fn new(size: Size) -> Self {
        let last = size.get() - 1;
        with_defaults!(Self {
            last: constant(last),
            last_column: constant(1_u32 << last),
            last_plan_step: constant(last + PLAN_DELAY),
            last_drain_step: constant(Playouts::READ_LATENCY),
            rounds: constant(ROUNDS),
            cells: constant(size.get() * size.get());
            clock, cancel, start, probe, busy, stage, row, column, first_round, probed, done, now,
            at_row, at_column, rounds_left, first, probed_row, probed_cell, finished
        })
    }
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, at_row, at_column, rounds_left, first, finished);
        dff_setup!(self, clock, probed_row, probed_cell);
        self.finished.d.next = false;
        match self.now.q.val() {
            Stage::Idle => {
                self.at_row.d.next = 0.into();
                self.at_column.d.next = 0.into();
                self.first.d.next = true;
                self.probed_row.d.next = 0.into();
                self.probed_cell.d.next = 1.into();
                self.rounds_left.d.next = self.rounds.val();
                if self.probe.val() {
                    self.rounds_left.d.next = self.cells.val();
                }
                if self.start.val() {
                    self.now.d.next = Stage::Planning;
                }
            }
            Stage::Planning => {
                self.at_row.d.next = self.at_row.q.val() + 1;
                if self.at_row.q.val() == self.last_plan_step.val() {
                    self.at_row.d.next = 0.into();
                    self.now.d.next = Stage::Filling;
                }
            }
            Stage::Filling => {
                self.at_row.d.next = self.at_row.q.val() + 1;
                if self.at_row.q.val() == self.last.val() {
                    self.at_row.d.next = 0.into();
                    self.now.d.next = Stage::Flooding;
                }
            }
            Stage::Flooding => {
                if !self.busy.val() {
                    self.first.d.next = false;
                    self.rounds_left.d.next = self.rounds_left.q.val() - 1;
                    self.probed_cell.d.next = self.probed_cell.q.val() << 1;
                    if (self.probed_cell.q.val() & self.last_column.val()) != 0 {
                        self.probed_cell.d.next = 1.into();
                        self.probed_row.d.next = self.probed_row.q.val() + 1;
                    }
                    // One round more than is counted, to push the last boards out.
                    self.now.d.next = Stage::Filling;
                    if self.rounds_left.q.val() == 0 {
                        self.now.d.next = Stage::Offering;
                    }
                }
            }
            Stage::Offering => {
                self.at_column.d.next = self.at_column.q.val() + 1;
                if self.at_column.q.val() == self.last.val() {
                    self.at_column.d.next = 0.into();
                    self.at_row.d.next = self.at_row.q.val() + 1;
                    if self.at_row.q.val() == self.last.val() {
                        self.at_row.d.next = 0.into();
                        self.now.d.next = Stage::Draining;
                    }
                }
            }
            Stage::Draining => {
                self.at_column.d.next = self.at_column.q.val() + 1;
                if self.at_column.q.val() == self.last_drain_step.val() {
                    self.finished.d.next = true;
                    self.now.d.next = Stage::Idle;
                }
            }
        }
        if self.cancel.val() {
            self.now.d.next = Stage::Idle;
        }

        self.stage.next = self.now.q.val();
        self.row.next = self.at_row.q.val();
        self.column.next = self.at_column.q.val();
        self.first_round.next = self.first.q.val();
        self.done.next = self.finished.q.val();
        self.probed.next = 0.into();
        if self.at_row.q.val() == self.probed_row.q.val() {
            self.probed.next = self.probed_cell.q.val();
        }
    }
}
