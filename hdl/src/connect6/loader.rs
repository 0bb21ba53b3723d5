//! Copies the job's position onto every lane's board, turned as the seed says.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::cell::{Cell, Coordinate, Depth, Lane, Row, StoneWrite};
use super::sizes::MAX_DEPTH;
use crate::job::COORDINATE_BITS;
use crate::parts::{LutRam, constant};

/// The bits of the seed that choose one of the board's eight symmetries.
pub(super) const SYMMETRY_BITS: usize = 3;
/// The last row or column, and the step from a row's last point to the next row's first.
const LAST: usize = SIZE - 1;
const TO_NEXT_ROW: usize = (1 << COORDINATE_BITS) - LAST;
constants!(COORDINATE_BITS, LAST, MAX_DEPTH, TO_NEXT_ROW);

/// Where on the real board a point of the engine's board lies, a clock later. Ties go to the cell
/// that is scanned first, so turning the board is how the seed varies the play.
#[derive(LogicBlock, Default)]
pub(super) struct Orientation {
    pub clock: Signal<In, Clock>,
    /// Mirror the rows, mirror the columns, and then exchange them.
    pub seed: Signal<In, Bits<SYMMETRY_BITS>>,
    pub point: Signal<In, Cell>,
    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,

    mirrored: [Signal<Local, Coordinate>; 2],
    row_held: DFF<Coordinate>,
    column_held: DFF<Coordinate>,
    constants: Constants,
}

impl Logic for Orientation {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, row_held, column_held);
        for axis in 0..self.mirrored.len() {
            self.mirrored[axis].next =
                self.point.val().get_bits::<COORDINATE_BITS>(COORDINATE_BITS * (1 - axis));
            if self.seed.val().get_bit(axis) {
                self.mirrored[axis].next = LAST.val() - self.mirrored[axis].val();
            }
        }
        self.row_held.d.next = self.mirrored[0].val();
        self.column_held.d.next = self.mirrored[1].val();
        if self.seed.val().get_bit(2) {
            self.row_held.d.next = self.mirrored[1].val();
            self.column_held.d.next = self.mirrored[0].val();
        }
        self.row.next = self.row_held.q.val();
        self.column.next = self.column_held.q.val();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Orient,
    Read,
    Pick,
    Spread,
}

/// Keeps the rows that the link writes. After `start` it writes each point of each lane's
/// board, and pulses `done` some 4,000 clocks later, or 7,000 with sixteen lanes.
#[derive(LogicBlock)]
pub(super) struct Loader {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub row_write: Signal<In, Bit>,
    pub row_index: Signal<In, Coordinate>,
    pub row_own: Signal<In, Row>,
    pub row_other: Signal<In, Row>,
    pub seed: Signal<In, Bits<SYMMETRY_BITS>>,
    pub start: Signal<In, Bit>,
    pub stone: Signal<Out, StoneWrite>,
    pub done: Signal<Out, Bit>,
    /// The stones, in whole turns, that the tree may add to this position.
    pub max_depth: Signal<Out, Depth>,

    state: DFF<State>,
    /// The stones of the side to move, and of the other.
    rows: [LutRam<Row, COORDINATE_BITS>; 2],
    orientation: Orientation,
    point: DFF<Cell>,
    lane: DFF<Lane>,
    us: DFF<Bit>,
    them: DFF<Bit>,
    empties: DFF<Depth>,
    finished: DFF<Bit>,
    last_lane: Constant<Lane>,
    constants: Constants,
}

impl Loader {
    pub fn new(lanes: usize) -> Self {
        with_defaults!(Self {
            last_lane: constant(lanes - 1);
            clock, clear, row_write, row_index, row_own, row_other, seed, start, stone, done, max_depth,
            state, rows, orientation, point, lane, us, them, empties, finished, constants
        })
    }
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, point, lane, us, them, empties, finished);
        clock!(self, clock, orientation);
        self.orientation.seed.next = self.seed.val();
        self.orientation.point.next = self.point.q.val();
        self.rows[0].write_data.next = self.row_own.val();
        self.rows[1].write_data.next = self.row_other.val();
        for side in 0..self.rows.len() {
            self.rows[side].clock.next = self.clock.val();
            self.rows[side].write.next = self.row_write.val();
            self.rows[side].write_address.next = self.row_index.val();
            self.rows[side].read_address.next = self.orientation.row.val();
        }

        self.finished.d.next = false;
        match self.state.q.val() {
            State::Idle => {
                self.point.d.next = 0.into();
                self.lane.d.next = 0.into();
                if self.start.val() {
                    self.empties.d.next = 0.into();
                    self.state.d.next = State::Orient;
                }
            }
            State::Orient => self.state.d.next = State::Read,
            State::Read => self.state.d.next = State::Pick,
            State::Pick => {
                self.us.d.next =
                    self.rows[0].read_data.val().get_bit(self.orientation.column.val().index());
                self.them.d.next =
                    self.rows[1].read_data.val().get_bit(self.orientation.column.val().index());
                self.state.d.next = State::Spread;
            }
            State::Spread => {
                self.lane.d.next = self.lane.q.val() + 1;
                if self.lane.q.val() == self.last_lane.val() {
                    self.lane.d.next = 0.into();
                    if !self.us.q.val()
                        && !self.them.q.val()
                        && self.empties.q.val() != MAX_DEPTH.val()
                    {
                        self.empties.d.next = self.empties.q.val() + 1;
                    }
                    self.point.d.next = self.point.q.val() + 1;
                    self.state.d.next = State::Orient;
                    if self.point.q.val().get_bits::<COORDINATE_BITS>(0) == LAST.val() {
                        self.point.d.next = self.point.q.val() + TO_NEXT_ROW.val();
                        if self.point.q.val().get_bits::<COORDINATE_BITS>(COORDINATE_BITS)
                            == LAST.val()
                        {
                            self.finished.d.next = true;
                            self.state.d.next = State::Idle;
                        }
                    }
                }
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
        }

        self.stone.next.valid = self.state.q.val() == State::Spread;
        self.stone.next.lane = self.lane.q.val();
        self.stone.next.point = self.point.q.val();
        self.stone.next.us = self.us.q.val();
        self.stone.next.them = self.them.q.val();
        self.done.next = self.finished.q.val();
        self.max_depth.next = (self.empties.q.val() >> 1) << 1;
    }
}
