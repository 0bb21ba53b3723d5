//! A batch of playouts, which values one position.

mod sequencer;

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::bridges::Bridges;
use super::playouts::Playouts;
use super::words::{Candidate, Coordinate, Count, Plan, Row};
use crate::job::{COORDINATE_BITS, SEED_BITS};
use crate::parts::constant;
use sequencer::{Sequencer, Stage};

/// The clocks from asking for a row to its plan.
const PLAN_DELAY: usize = 1 + Bridges::LATENCY;

/// Runs a batch of playouts from one position, and offers each empty cell with its agreement.
///
/// After `start` it reads the position, one clock behind `read_row`. `done` pulses once the last
/// `offer` has been made, and `dark_wins` holds until the next `start`. Hold the kind of batch:
///
/// - `keep_bridges`: random playouts in which each bridge's owner gets one of its two cells.
/// - `probe`: a round for each cell, in which one side (`probe_dark`) gets that empty cell and no
///   other. It wins the rounds of the cells that win at once, and those cells agree the most.
/// - neither: random playouts.
///
/// A round takes a clock a row, and then as long as its slowest flood; see [`Sequencer`].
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

    sequencer: Sequencer,
    bridges: Bridges,
    plans: RAM<Plan, COORDINATE_BITS>,
    playouts: Playouts,

    // One clock behind the counters, as the memories are.
    on_board: DFF<Bit>,
    filling: DFF<Bit>,
    lone_cell: DFF<Row>,
    /// The cells whose agreement is being read.
    asked: [DFF<Candidate>; Playouts::READ_LATENCY + 1],

    plan: Signal<Local, Plan>,
    empty: Signal<Local, Row>,
    last: Constant<Coordinate>,
    plan_delay: Constant<Coordinate>,
}

impl Batch {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            sequencer: Sequencer::new(size),
            bridges: Bridges::new(size),
            playouts: Playouts::new(size),
            last: constant(size.get() - 1),
            plan_delay: constant(PLAN_DELAY);
            clock, cancel, reseed, seed, start, keep_bridges, probe, probe_dark, read_row, dark_row,
            light_row, offer, dark_wins, done, plans, on_board, filling, lone_cell, asked, plan,
            empty
        })
    }
}

impl Logic for Batch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sequencer, bridges, playouts);
        dff_setup!(self, clock, on_board, filling, lone_cell);
        self.sequencer.cancel.next = self.cancel.val();
        self.sequencer.start.next = self.start.val();
        self.sequencer.probe.next = self.probe.val();
        self.sequencer.busy.next = self.filling.q.val() || self.playouts.busy.val();

        // The first few steps write beyond the board, where nothing is read.
        self.read_row.next = self.sequencer.row.val();
        self.on_board.d.next = (self.sequencer.stage.val() == Stage::Planning)
            && (self.sequencer.row.val() <= self.last.val());
        self.bridges.on_board.next = self.on_board.q.val();
        self.bridges.dark_row.next = self.dark_row.val();
        self.bridges.light_row.next = self.light_row.val();
        self.plans.write_clock.next = self.clock.val();
        self.plans.write_enable.next = self.sequencer.stage.val() == Stage::Planning;
        self.plans.write_address.next = self.sequencer.row.val() - self.plan_delay.val();
        self.plans.write_data.next = self.bridges.plan.val();
        self.plans.read_clock.next = self.clock.val();
        self.plans.read_address.next = self.sequencer.row.val();

        self.filling.d.next = self.sequencer.stage.val() == Stage::Filling;
        self.lone_cell.d.next = self.sequencer.probed.val();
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
        self.asked[0].d.next.present = self.sequencer.stage.val() == Stage::Offering;
        self.asked[0].d.next.row = self.sequencer.row.val();
        self.asked[0].d.next.column = self.sequencer.column.val();
        self.asked[1].d.next.present = self.asked[0].q.val().present
            && self.empty.val().get_bit(self.asked[0].q.val().column.index());

        self.playouts.reseed.next = self.reseed.val();
        self.playouts.seed.next = self.seed.val();
        self.playouts.fill.next = self.filling.q.val();
        self.playouts.clear.next = self.sequencer.first_round.val();
        self.playouts.plan.next = self.plan.val();
        self.playouts.row.next = self.asked[0].q.val().row;
        self.playouts.column.next = self.asked[0].q.val().column;

        self.offer.next = self.asked[4].q.val();
        self.offer.next.merit = self.playouts.agreement.val();
        self.dark_wins.next = self.playouts.dark_wins.val();
        self.done.next = self.sequencer.done.val();
    }
}
