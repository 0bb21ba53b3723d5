//! Classes a row of windows at once, a bit a window.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::WINDOW;

use super::ports::PLANES;
use crate::connect6::cell::Row;

/// Counts the stones in each window: six rows in, and a clock later the count's three bits out.
#[derive(LogicBlock, Default)]
struct Counter {
    pub clock: Signal<In, Clock>,
    pub cells: [Signal<In, Row>; WINDOW],
    pub ones: Signal<Out, Row>,
    pub twos: Signal<Out, Row>,
    pub fours: Signal<Out, Row>,

    sum: [Signal<Local, Row>; 2],
    carry: [Signal<Local, Row>; 2],
    both_sums: Signal<Local, Row>,
    ones_held: DFF<Row>,
    twos_held: DFF<Row>,
    fours_held: DFF<Row>,
}

impl Logic for Counter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ones_held, twos_held, fours_held);
        for half in 0..self.sum.len() {
            self.sum[half].next = self.cells[3 * half].val()
                ^ self.cells[3 * half + 1].val()
                ^ self.cells[3 * half + 2].val();
            self.carry[half].next = (self.cells[3 * half].val() & self.cells[3 * half + 1].val())
                | (self.cells[3 * half + 2].val()
                    & (self.cells[3 * half].val() | self.cells[3 * half + 1].val()));
        }
        self.both_sums.next = self.sum[0].val() & self.sum[1].val();
        self.ones_held.d.next = self.sum[0].val() ^ self.sum[1].val();
        self.twos_held.d.next = self.carry[0].val() ^ self.carry[1].val() ^ self.both_sums.val();
        self.fours_held.d.next = (self.carry[0].val() & self.carry[1].val())
            | (self.both_sums.val() & (self.carry[0].val() | self.carry[1].val()));
        self.ones.next = self.ones_held.q.val();
        self.twos.next = self.twos_held.q.val();
        self.fours.next = self.fours_held.q.val();
    }
}

/// Classes up to 19 windows a clock. Bit `i` of `own[k]` is the `k`th cell of window `i`.
///
/// The outputs come two clocks after the cells, and one after the two flags. A window's class is a bit
/// from each plane of `classes`, lowest first: 1 to 3 for that many own stones, 5 to 7 for one to
/// three of the other side's, 4 for its threat (with `filling`, for either side's), and 0 for
/// anything else.
#[derive(LogicBlock, Default)]
pub struct Windows {
    pub clock: Signal<In, Clock>,
    pub own: [Signal<In, Row>; WINDOW],
    pub other: [Signal<In, Row>; WINDOW],
    /// Class 4 needs five stones, not four.
    pub fives: Signal<In, Bit>,
    /// An own threat is in class 4 too.
    pub filling: Signal<In, Bit>,
    pub classes: [Signal<Out, Row>; PLANES],
    pub own_threats: Signal<Out, Row>,
    pub other_threats: Signal<Out, Row>,

    ours: Counter,
    theirs: Counter,
    no_own: Signal<Local, Row>,
    no_other: Signal<Local, Row>,
    /// Windows with at most three of one side's stones and none of the other's.
    few: Signal<Local, Row>,
    /// Windows of class 4 or more.
    high: Signal<Local, Row>,
    planes: [DFF<Row>; PLANES],
    own_held: DFF<Row>,
    other_held: DFF<Row>,
}

impl Logic for Windows {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ours, theirs, own_held, other_held);
        for place in 0..WINDOW {
            self.ours.cells[place].next = self.own[place].val();
            self.theirs.cells[place].next = self.other[place].val();
        }
        self.no_own.next = !(self.ours.ones.val() | self.ours.twos.val() | self.ours.fours.val());
        self.no_other.next =
            !(self.theirs.ones.val() | self.theirs.twos.val() | self.theirs.fours.val());
        self.few.next = (self.no_own.val() | self.no_other.val())
            & !(self.ours.fours.val() | self.theirs.fours.val());

        self.planes[0].d.next = self.few.val() & (self.ours.ones.val() | self.theirs.ones.val());
        self.planes[1].d.next = self.few.val() & (self.ours.twos.val() | self.theirs.twos.val());
        self.high.next = self.no_own.val() & !self.no_other.val();
        if self.fives.val() {
            self.high.next = self.no_own.val() & (self.theirs.ones.val() | self.theirs.twos.val());
        }
        if self.filling.val() {
            self.high.next = self.high.val() | (self.ours.fours.val() & self.no_other.val());
        }
        self.planes[2].d.next = self.high.val();
        self.own_held.d.next = self.ours.fours.val() & self.no_other.val();
        self.other_held.d.next = self.theirs.fours.val() & self.no_own.val();

        for plane in 0..PLANES {
            self.planes[plane].clock.next = self.clock.val();
            self.classes[plane].next = self.planes[plane].q.val();
        }
        self.own_threats.next = self.own_held.q.val();
        self.other_threats.next = self.other_held.q.val();
    }
}
