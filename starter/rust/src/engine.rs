//! The choice of a turn: each stone goes to the empty cell whose windows are worth the most.

use rust_hdl::prelude::*;
use sixfold_hdl::job::{Engine, JobSink};

use crate::stones::{Coordinate, Stones};
use crate::window::{Score, Window};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// Start on a cell.
    Begin,
    // These three are taken for each of the eleven cells on each of its four lines.
    Fetch,
    Shift,
    Add,
    /// Keep the cell if it is the best so far, and go on to the next.
    Judge,
    /// The best cell gets a stone.
    Lay,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Cell {
    row: Coordinate,
    column: Coordinate,
}

/// A turn takes under 100,000 clocks, which is as long as `job.hurry` allows, so it ignores that.
#[derive(LogicBlock, Default)]
pub struct Chooser {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    stones: Stones,
    window: Window,
    state: DFF<State>,
    /// The cell that is being scored, one of its lines, and the place on that, where 5 is the cell.
    trial: DFF<Cell>,
    line: DFF<Bits<2>>,
    place: DFF<Coordinate>,
    /// That place on the board.
    seen: DFF<Cell>,
    score: DFF<Score>,
    best_score: DFF<Score>,
    best: DFF<Cell>,
    is_second_stone: DFF<Bit>,
    first: DFF<Cell>,
}

impl Engine for Chooser {
    fn ports(&mut self) -> (&mut Signal<In, Clock>, &mut JobSink) {
        (&mut self.clock, &mut self.job)
    }
}

impl Logic for Chooser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, trial, line, place, seen, score, best_score, best);
        dff_setup!(self, clock, is_second_stone, first);
        clock!(self, clock, stones, window);

        // The lines run across, down, down to the right, and down to the left.
        self.seen.d.next = self.trial.q.val();
        if self.line.q.val() != 0 {
            self.seen.d.next.row = self.trial.q.val().row + self.place.q.val() - 5;
        }
        if self.line.q.val() == 3 {
            self.seen.d.next.column = self.trial.q.val().column + 5 - self.place.q.val();
        } else if self.line.q.val() != 1 {
            self.seen.d.next.column = self.trial.q.val().column + self.place.q.val() - 5;
        }

        self.stones.write.next = self.job.row_write.val();
        self.stones.written_row.next = self.job.row_index.val();
        self.stones.written_own.next = self.job.row_own.val();
        self.stones.written_other.next = self.job.row_other.val();
        self.stones.row.next = self.seen.q.val().row;
        self.stones.column.next = self.seen.q.val().column;

        self.window.clear.next = false;
        self.window.shift.next = self.state.q.val() == State::Shift;
        self.window.is_second_stone.next = self.is_second_stone.q.val();
        self.window.other.next = self.stones.other.val();
        self.window.own.next = self.stones.own.val()
            || (self.is_second_stone.q.val() && self.seen.q.val() == self.first.q.val());

        match self.state.q.val() {
            State::Idle => {
                self.trial.d.next.row = 0.into();
                self.trial.d.next.column = 0.into();
                self.best_score.d.next = 0.into();
                self.is_second_stone.d.next = false;
                if self.job.start.val() {
                    self.state.d.next = State::Begin;
                }
            }
            State::Begin => {
                self.window.clear.next = true;
                // An empty cell that is good for nothing must still beat one that is taken.
                self.score.d.next = 1.into();
                self.state.d.next = State::Fetch;
            }
            State::Fetch => {
                self.state.d.next = State::Shift;
            }
            State::Shift => {
                self.place.d.next = self.place.q.val() + 1;
                self.state.d.next = State::Add;
                if self.place.q.val() == 10 {
                    self.place.d.next = 0.into();
                    self.line.d.next = self.line.q.val() + 1;
                }
                if self.place.q.val() == 5 && (self.window.own.val() || self.window.other.val()) {
                    self.score.d.next = 0.into();
                    self.state.d.next = State::Judge;
                }
            }
            State::Add => {
                self.score.d.next = self.score.q.val() + self.window.worth.val();
                self.window.clear.next = self.place.q.val() == 0;
                self.state.d.next = State::Fetch;
                if self.place.q.val() == 0 && self.line.q.val() == 0 {
                    self.state.d.next = State::Judge;
                }
            }
            State::Judge => {
                if self.score.q.val() > self.best_score.q.val() {
                    self.best_score.d.next = self.score.q.val();
                    self.best.d.next = self.trial.q.val();
                }
                self.place.d.next = 0.into();
                self.trial.d.next.column = self.trial.q.val().column + 1;
                self.state.d.next = State::Begin;
                if self.trial.q.val().column == 18 {
                    self.trial.d.next.column = 0.into();
                    self.trial.d.next.row = self.trial.q.val().row + 1;
                    if self.trial.q.val().row == 18 {
                        self.state.d.next = State::Lay;
                    }
                }
            }
            State::Lay => {
                self.trial.d.next.row = 0.into();
                self.best_score.d.next = 0.into();
                self.is_second_stone.d.next = true;
                self.state.d.next = State::Begin;
                if !self.is_second_stone.q.val() {
                    self.first.d.next = self.best.q.val();
                }
                if self.is_second_stone.q.val() || self.job.one_stone.val() {
                    self.state.d.next = State::Done;
                }
            }
            State::Done => {
                self.state.d.next = State::Idle;
            }
        }
        if self.job.cancel.val() {
            self.place.d.next = 0.into();
            self.line.d.next = 0.into();
            self.state.d.next = State::Idle;
        }

        self.job.done.next = self.state.q.val() == State::Done;
        self.job.first_row.next = self.first.q.val().row;
        self.job.first_column.next = self.first.q.val().column;
        self.job.second_row.next = self.best.q.val().row;
        self.job.second_column.next = self.best.q.val().column;
        // It has no opinion of the position, and proves nothing.
        self.job.value.next = 0.into();
        self.job.won.next = false;
        self.job.lost.next = false;
        self.job.distance.next = 0.into();
        self.job.scans.next = 1.into();
    }
}
