use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::shape::{GROUPS, TAPS};
use super::words::{Levels, Slot};
use crate::parts::{DelayLine, several};

/// Turns cells that come in reading order into each cell's neighbourhood.
///
/// `centre` is the slot of the cell that entered a row ago. A clock later, `taps` has the groups of
/// each of its [`TAPS`] in turn. A tap that is off the board is zero.
#[derive(LogicBlock)]
pub struct Window {
    pub clock: Signal<In, Clock>,
    pub entering: [Signal<In, Levels>; GROUPS],
    pub centre: Signal<In, Slot>,
    pub taps: Vec<Signal<Out, Levels>>,

    to_own_row: DelayLine<Levels>,
    to_row_above: DelayLine<Levels>,
    below_left: [DFF<Levels>; GROUPS],
    middle: [DFF<Levels>; GROUPS],
    left: [DFF<Levels>; GROUPS],
    above: [DFF<Levels>; GROUPS],
    on_board: [Signal<Local, Bit>; TAPS],
    held: Vec<DFF<Levels>>,
}

impl Window {
    pub fn new(size: Size) -> Self {
        // The logic spells out the place of each tap's groups.
        const { assert!(GROUPS == 4) };
        with_defaults!(Self {
            taps: several(TAPS * GROUPS),
            held: several(TAPS * GROUPS),
            to_own_row: DelayLine::new(GROUPS, size.get() - 1),
            to_row_above: DelayLine::new(GROUPS, size.get() - 1);
            clock, entering, centre, below_left, middle, left, above, on_board
        })
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, to_own_row, to_row_above);
        for group in 0..GROUPS {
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

            self.held[group].d.next = self.above[group].q.val();
            self.held[4 + group].d.next = self.to_row_above.late[group].val();
            self.held[8 + group].d.next = self.left[group].q.val();
            self.held[12 + group].d.next = self.middle[group].q.val();
            self.held[16 + group].d.next = self.to_own_row.late[group].val();
            self.held[20 + group].d.next = self.below_left[group].q.val();
            self.held[24 + group].d.next = self.entering[group].val();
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
            if !self.on_board[word / 4].val() {
                self.held[word].d.next = 0.into();
            }
            self.taps[word].next = self.held[word].q.val();
        }
    }
}
