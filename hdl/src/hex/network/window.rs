use rust_hdl::prelude::*;

use super::plan::Plan;
use super::shape::TAPS;
use super::words::{Levels, Slot};
use crate::parts::{DelayLine, several};

/// Turns cells that come in reading order into each cell's neighbourhood.
///
/// `centre` is the slot of the cell that entered a row ago. A clock later, `taps` has the [`TAPS`]
/// of each group in turn. A tap that is off the board is zero.
#[derive(LogicBlock)]
pub struct Window {
    pub clock: Signal<In, Clock>,
    pub entering: Vec<Signal<In, Levels>>,
    pub centre: Signal<In, Slot>,
    pub taps: Vec<Signal<Out, Levels>>,

    to_own_row: DelayLine<Levels>,
    to_row_above: DelayLine<Levels>,
    below_left: Vec<DFF<Levels>>,
    middle: Vec<DFF<Levels>>,
    left: Vec<DFF<Levels>>,
    above: Vec<DFF<Levels>>,
    on_board: [Signal<Local, Bit>; TAPS],
    held: Vec<DFF<Levels>>,
}

impl Window {
    pub fn new(plan: Plan) -> Self {
        let groups = plan.groups();
        with_defaults!(Self {
            entering: several(groups),
            taps: several(TAPS * groups),
            to_own_row: DelayLine::new(groups, plan.size - 1),
            to_row_above: DelayLine::new(groups, plan.size - 1),
            below_left: several(groups),
            middle: several(groups),
            left: several(groups),
            above: several(groups),
            held: several(TAPS * groups);
            clock, centre, on_board
        })
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, to_own_row, to_row_above);
        for group in 0..self.entering.len() {
            self.below_left[group].clock.next = self.clock.val();
            self.middle[group].clock.next = self.clock.val();
            self.left[group].clock.next = self.clock.val();
            self.above[group].clock.next = self.clock.val();
            self.below_left[group].d.next = self.entering[group].val();
            self.to_own_row.now[group].next = self.entering[group].val();
            self.middle[group].d.next = self.to_own_row.late[group].val();
            self.left[group].d.next = self.middle[group].q.val();
            self.to_row_above.now[group].next = self.middle[group].q.val();
            self.above[group].d.next = self.to_row_above.late[group].val();

            self.held[7 * group].d.next = self.above[group].q.val();
            self.held[7 * group + 1].d.next = self.to_row_above.late[group].val();
            self.held[7 * group + 2].d.next = self.left[group].q.val();
            self.held[7 * group + 3].d.next = self.middle[group].q.val();
            self.held[7 * group + 4].d.next = self.to_own_row.late[group].val();
            self.held[7 * group + 5].d.next = self.below_left[group].q.val();
            self.held[7 * group + 6].d.next = self.entering[group].val();
        }

        self.on_board[0].next = !self.centre.val().at_top;
        self.on_board[1].next = !self.centre.val().at_top && !self.centre.val().at_right;
        self.on_board[2].next = !self.centre.val().at_left;
        self.on_board[3].next = true;
        self.on_board[4].next = !self.centre.val().at_right;
        self.on_board[5].next = !self.centre.val().at_bottom && !self.centre.val().at_left;
        self.on_board[6].next = !self.centre.val().at_bottom;
        for word in 0..self.held.len() {
            self.held[word].clock.next = self.clock.val();
            if !self.on_board[word % 7].val() {
                self.held[word].d.next = 0.into();
            }
            self.taps[word].next = self.held[word].q.val();
        }
    }
}
