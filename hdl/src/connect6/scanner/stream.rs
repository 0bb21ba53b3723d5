//! Holds the last six rows, and classes the windows that start in the oldest.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::WINDOW;

use super::ports::{LINES, PLANES, ROW_WINDOWS, WHOLE_ROW};
use super::windows::Windows;
use crate::connect6::cell::Row;

/// The columns in which a window starts that is not straight down.
const STARTS: usize = (1 << ROW_WINDOWS) - 1;
const LAST: usize = WINDOW - 1;
constants!(LAST, PLANES, STARTS, WHOLE_ROW);

/// A row goes in each clock. Eight clocks later come the classes of the windows that start in it:
/// across, down, down to the right, and down to the left. A window's bit is its leftmost column.
#[derive(LogicBlock, Default)]
pub(super) struct Stream {
    pub clock: Signal<In, Clock>,
    pub own: Signal<In, Row>,
    pub other: Signal<In, Row>,
    /// This row has five of its board's rows above it, so windows that reach down can end in it.
    pub deep: Signal<In, Bit>,
    /// For [`Windows`], so seven clocks after the row.
    pub fives: Signal<In, Bit>,
    pub filling: Signal<In, Bit>,
    /// Three planes for each direction.
    pub classes: [Signal<Out, Row>; PLANES * LINES],
    pub own_threats: [Signal<Out, Row>; LINES],
    pub other_threats: [Signal<Out, Row>; LINES],
    /// The row's empty cells, six clocks after it.
    pub empty: Signal<Out, Row>,

    /// The oldest row comes first.
    own_rows: [DFF<Row>; WINDOW],
    other_rows: [DFF<Row>; WINDOW],
    /// The newest row again, but full of both sides' stones where a window ending in it would
    /// span two boards. That makes those windows dead at no cost in logic.
    own_foot: DFF<Row>,
    other_foot: DFF<Row>,
    own_down: [Signal<Local, Row>; WINDOW],
    other_down: [Signal<Local, Row>; WINDOW],
    lines: [Windows; LINES],
    constants: Constants,
}

impl Logic for Stream {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, own_foot, other_foot);
        self.own_rows[LAST].d.next = self.own.val();
        self.other_rows[LAST].d.next = self.other.val();
        for row in 0..LAST {
            self.own_rows[row].d.next = self.own_rows[row + 1].q.val();
            self.other_rows[row].d.next = self.other_rows[row + 1].q.val();
            self.own_down[row].next = self.own_rows[row].q.val();
            self.other_down[row].next = self.other_rows[row].q.val();
        }
        self.own_foot.d.next = WHOLE_ROW.to_bits();
        self.other_foot.d.next = WHOLE_ROW.to_bits();
        if self.deep.val() {
            self.own_foot.d.next = self.own.val();
            self.other_foot.d.next = self.other.val();
        }
        self.own_down[LAST].next = self.own_foot.q.val();
        self.other_down[LAST].next = self.other_foot.q.val();
        self.empty.next = !(self.own_rows[0].q.val() | self.other_rows[0].q.val());

        for step in 0..WINDOW {
            self.own_rows[step].clock.next = self.clock.val();
            self.other_rows[step].clock.next = self.clock.val();
            self.lines[0].own[step].next = (self.own_rows[0].q.val() >> step.val()) & STARTS.val();
            self.lines[0].other[step].next =
                (self.other_rows[0].q.val() >> step.val()) & STARTS.val();
            self.lines[1].own[step].next = self.own_down[step].val();
            self.lines[1].other[step].next = self.other_down[step].val();
            self.lines[2].own[step].next = (self.own_down[step].val() >> step.val()) & STARTS.val();
            self.lines[2].other[step].next =
                (self.other_down[step].val() >> step.val()) & STARTS.val();
            self.lines[3].own[step].next =
                (self.own_down[step].val() >> (LAST - step).val()) & STARTS.val();
            self.lines[3].other[step].next =
                (self.other_down[step].val() >> (LAST - step).val()) & STARTS.val();
        }
        for line in 0..LINES {
            self.lines[line].clock.next = self.clock.val();
            self.lines[line].fives.next = self.fives.val();
            self.lines[line].filling.next = self.filling.val();
            self.own_threats[line].next = self.lines[line].own_threats.val();
            self.other_threats[line].next = self.lines[line].other_threats.val();
            for plane in 0..PLANES {
                self.classes[PLANES * line + plane].next = self.lines[line].classes[plane].val();
            }
        }
    }
}
