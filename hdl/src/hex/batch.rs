use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::bridges::Bridges;
use super::constants::ROUNDS;
use super::playouts::Playouts;
use super::words::{Candidate, Coordinate, Count, Plan, Row};
use crate::job::{COORDINATE_BITS, SEED_BITS};
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    Idle,
    Planning,
    Filling,
    Flooding,
    Offering,
    Draining,
}

/// Runs a batch of playouts from one position, and offers each empty cell with its agreement.
///
/// After `start` it reads the position, one clock behind `read_row`. `done` pulses once the last
/// `offer` has been made, and `dark_wins` holds until the next `start`. Hold the kind of batch:
///
/// - `keep_bridges`: random playouts in which each bridge's owner gets one of its two cells.
/// - `probe`: a round for each cell, in which one side (`probe_dark`) gets that empty cell and no
///   other. It wins the rounds of the cells that win at once, and those cells agree the most.
/// - neither: random playouts.
#[derive(LogicBlock)]
pub struct Batch {
    pub clock: Signal<In, Clock>,
    pub cancel: Signal<In, Bit>,
    pub reseed: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,

    pub start: Signal<In, Bit>,
    pub keep_bridges: Signal<In, Bit>,
    pub probe: Signal<In, Bit>,
    pub probe_dark: Signal<In, Bit>,

    pub read_row: Signal<Out, Coordinate>,
    pub dark_row: Signal<In, Row>,
    pub light_row: Signal<In, Row>,

    pub offer: Signal<Out, Candidate>,
    pub dark_wins: Signal<Out, Count>,
    pub done: Signal<Out, Bit>,

    bridges: Bridges,
    plans: RAM<Plan, COORDINATE_BITS>,
    playouts: Playouts,

    stage: DFF<Stage>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    rounds_left: DFF<Bits<9>>,
    first_round: DFF<Bit>,
    probed_row: DFF<Coordinate>,
    probed_cell: DFF<Row>,
    finished: DFF<Bit>,
    // One clock behind the counters, as the memories are.
    on_board: DFF<Bit>,
    filling: DFF<Bit>,
    lone_cell: DFF<Row>,
    /// The cells whose agreement is being read.
    asked: [DFF<Candidate>; Playouts::READ_LATENCY + 1],

    plan: Signal<Local, Plan>,
    empty: Signal<Local, Row>,
    last: Constant<Coordinate>,
    last_column: Constant<Row>,
    plan_delay: Constant<Coordinate>,
    last_plan_step: Constant<Coordinate>,
    last_drain_step: Constant<Coordinate>,
    rounds: Constant<Bits<9>>,
    cells: Constant<Bits<9>>,
}

impl Batch {
    pub fn new(size: Size) -> Self {
        let (last, plan_delay) = (size.get() - 1, 1 + Bridges::LATENCY);
        with_defaults!(Self {
            bridges: Bridges::new(size),
            playouts: Playouts::new(size),
            last: constant(last),
            last_column: constant(1_u32 << last),
            plan_delay: constant(plan_delay),
            last_plan_step: constant(last + plan_delay),
            last_drain_step: constant(Playouts::READ_LATENCY),
            rounds: constant(ROUNDS),
            cells: constant(size.get() * size.get());
            clock, cancel, reseed, seed, start, keep_bridges, probe, probe_dark, read_row, dark_row,
            light_row, offer, dark_wins, done, plans, stage, row, column, rounds_left, first_round,
            probed_row, probed_cell, finished, on_board, filling, lone_cell, asked, plan, empty
        })
    }
}

impl Logic for Batch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, bridges, playouts);
        dff_setup!(self, clock, stage, row, column, rounds_left, first_round, finished);
        dff_setup!(self, clock, probed_row, probed_cell, on_board, filling, lone_cell);

        self.finished.d.next = false;
        match self.stage.q.val() {
            Stage::Idle => {
                self.row.d.next = 0.into();
                self.column.d.next = 0.into();
                self.first_round.d.next = true;
                self.probed_row.d.next = 0.into();
                self.probed_cell.d.next = 1.into();
                self.rounds_left.d.next = self.rounds.val();
                if self.probe.val() {
                    self.rounds_left.d.next = self.cells.val();
                }
                if self.start.val() {
                    self.stage.d.next = Stage::Planning;
                }
            }
            Stage::Planning => {
                self.row.d.next = self.row.q.val() + 1;
                if self.row.q.val() == self.last_plan_step.val() {
                    self.row.d.next = 0.into();
                    self.stage.d.next = Stage::Filling;
                }
            }
            Stage::Filling => {
                self.row.d.next = self.row.q.val() + 1;
                if self.row.q.val() == self.last.val() {
                    self.row.d.next = 0.into();
                    self.stage.d.next = Stage::Flooding;
                }
            }
            Stage::Flooding => {
                if !self.filling.q.val() && !self.playouts.busy.val() {
                    self.first_round.d.next = false;
                    self.rounds_left.d.next = self.rounds_left.q.val() - 1;
                    self.probed_cell.d.next = self.probed_cell.q.val() << 1;
                    if (self.probed_cell.q.val() & self.last_column.val()) != 0 {
                        self.probed_cell.d.next = 1.into();
                        self.probed_row.d.next = self.probed_row.q.val() + 1;
                    }
                    // One round more than is counted, to push the last boards out.
                    self.stage.d.next = Stage::Filling;
                    if self.rounds_left.q.val() == 0 {
                        self.stage.d.next = Stage::Offering;
                    }
                }
            }
            Stage::Offering => {
                self.column.d.next = self.column.q.val() + 1;
                if self.column.q.val() == self.last.val() {
                    self.column.d.next = 0.into();
                    self.row.d.next = self.row.q.val() + 1;
                    if self.row.q.val() == self.last.val() {
                        self.row.d.next = 0.into();
                        self.stage.d.next = Stage::Draining;
                    }
                }
            }
            Stage::Draining => {
                self.column.d.next = self.column.q.val() + 1;
                if self.column.q.val() == self.last_drain_step.val() {
                    self.finished.d.next = true;
                    self.stage.d.next = Stage::Idle;
                }
            }
        }
        if self.cancel.val() {
            self.stage.d.next = Stage::Idle;
        }

        // The first few steps write beyond the board, where nothing is read.
        self.read_row.next = self.row.q.val();
        self.on_board.d.next =
            (self.stage.q.val() == Stage::Planning) && (self.row.q.val() <= self.last.val());
        self.bridges.on_board.next = self.on_board.q.val();
        self.bridges.dark_row.next = self.dark_row.val();
        self.bridges.light_row.next = self.light_row.val();
        self.plans.write_clock.next = self.clock.val();
        self.plans.write_enable.next = self.stage.q.val() == Stage::Planning;
        self.plans.write_address.next = self.row.q.val() - self.plan_delay.val();
        self.plans.write_data.next = self.bridges.plan.val();
        self.plans.read_clock.next = self.clock.val();
        self.plans.read_address.next = self.row.q.val();

        self.filling.d.next = self.stage.q.val() == Stage::Filling;
        self.lone_cell.d.next = 0.into();
        if self.row.q.val() == self.probed_row.q.val() {
            self.lone_cell.d.next = self.probed_cell.q.val();
        }
        self.plan.next = self.plans.read_data.val();
        self.empty.next = self.plan.val().empty;
        if !self.keep_bridges.val() {
            self.plan.next.opposes_left = 0.into();
            self.plan.next.opposes_above = 0.into();
            self.plan.next.opposes_above_right = 0.into();
        }
        if self.probe.val() {
            self.plan.next.empty = 0.into();
            if self.probe_dark.val() {
                self.plan.next.dark =
                    self.plan.val().dark | (self.empty.val() & self.lone_cell.q.val());
            } else {
                self.plan.next.dark =
                    self.plan.val().dark | (self.empty.val() & !self.lone_cell.q.val());
            }
        }

        for step in 0..self.asked.len() {
            self.asked[step].clock.next = self.clock.val();
            self.asked[step].d.next = self.asked[step].q.val();
        }
        for step in 1..self.asked.len() {
            self.asked[step].d.next = self.asked[step - 1].q.val();
        }
        self.asked[0].d.next.present = self.stage.q.val() == Stage::Offering;
        self.asked[0].d.next.row = self.row.q.val();
        self.asked[0].d.next.column = self.column.q.val();
        self.asked[1].d.next.present = self.asked[0].q.val().present
            && self.empty.val().get_bit(self.asked[0].q.val().column.index());

        self.playouts.reseed.next = self.reseed.val();
        self.playouts.seed.next = self.seed.val();
        self.playouts.fill.next = self.filling.q.val();
        self.playouts.clear.next = self.first_round.q.val();
        self.playouts.plan.next = self.plan.val();
        self.playouts.row.next = self.asked[0].q.val().row;
        self.playouts.column.next = self.asked[0].q.val().column;

        self.offer.next = self.asked[4].q.val();
        self.offer.next.agreement = self.playouts.agreement.val();
        self.dark_wins.next = self.playouts.dark_wins.val();
        self.done.next = self.finished.q.val();
    }
}
