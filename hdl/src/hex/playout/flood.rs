use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::words::Row;
use crate::parts::{constant, several};

/// A full board, and a flood through its dark stones from the top edge: every cell at once, one
/// step a clock.
///
/// Each `shift` pushes `entering` in at the bottom and `top` out. The flood begins when the shifts
/// end. `busy` rises two clocks after the first shift, and falls when the flood has met the bottom
/// edge or has stopped; `dark_won` then holds to one clock after the next board's last shift.
#[derive(LogicBlock)]
pub struct Flood {
    pub clock: Signal<In, Clock>,
    pub shift: Signal<In, Bit>,
    pub entering: Signal<In, Row>,
    pub bottom: Signal<Out, Row>,
    pub top: Signal<Out, Row>,
    pub busy: Signal<Out, Bit>,
    pub dark_won: Signal<Out, Bit>,

    /// From the bottom up.
    rows: Vec<FloodRow>,
    flooding: DFF<Bit>,
    joined: DFF<Bit>,
    passed_up: Signal<Local, Row>,
    growing: Signal<Local, Bit>,
    full: Constant<Row>,
}

impl Flood {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            rows: several(size.get()),
            full: constant((1_u32 << size.get()) - 1);
            clock, shift, entering, bottom, top, busy, dark_won, flooding, joined, passed_up,
            growing
        })
    }
}

impl Logic for Flood {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, flooding, joined);
        self.passed_up.next = self.entering.val() & self.full.val();
        self.growing.next = false;
        for row in 0..self.rows.len() {
            self.rows[row].clock.next = self.clock.val();
            self.rows[row].shift.next = self.shift.val();
            self.rows[row].entering.next = self.passed_up.val();
            self.passed_up.next = self.rows[row].dark.val();
            self.growing.next = self.growing.val() || self.rows[row].growing.val();
            // The edges. The loop below replaces these for a row that has a neighbour.
            self.rows[row].wet_above.next = self.full.val();
            self.rows[row].wet_below.next = 0.into();
        }
        for row in 1..self.rows.len() {
            self.rows[row - 1].wet_above.next = self.rows[row].wet.val();
            self.rows[row].wet_below.next = self.rows[row - 1].wet.val();
        }

        self.flooding.d.next = self.growing.val() && !self.rows[0].wet.val().any();
        if !self.shift.val() {
            self.joined.d.next = self.rows[0].wet.val().any();
        }
        self.bottom.next = self.rows[0].dark.val();
        self.top.next = self.passed_up.val();
        self.busy.next = self.flooding.q.val();
        self.dark_won.next = self.joined.q.val();
    }
}

/// One row's dark stones, and those of them that the flood has reached. `dark` shows a `shift`
/// a clock later; `wet` spreads a step each clock, and is `growing` until a step adds nothing.
#[derive(LogicBlock, Default)]
struct FloodRow {
    pub clock: Signal<In, Clock>,
    pub shift: Signal<In, Bit>,
    pub entering: Signal<In, Row>,
    pub wet_above: Signal<In, Row>,
    pub wet_below: Signal<In, Row>,
    pub dark: Signal<Out, Row>,
    pub wet: Signal<Out, Row>,
    pub growing: Signal<Out, Bit>,

    stones: DFF<Row>,
    reached: DFF<Row>,
    grew: DFF<Bit>,
    spread: Signal<Local, Row>,
}

impl Logic for FloodRow {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, stones, reached, grew);
        // A wet cell stays wet without looking at itself, as the neighbour that wetted it does.
        self.spread.next = self.stones.q.val()
            & (self.wet_above.val()
                | (self.wet_above.val() >> 1)
                | (self.reached.q.val() >> 1)
                | (self.reached.q.val() << 1)
                | self.wet_below.val()
                | (self.wet_below.val() << 1));
        self.reached.d.next = self.spread.val();
        self.grew.d.next = self.spread.val() != self.reached.q.val();
        if self.shift.val() {
            self.stones.d.next = self.entering.val();
            self.reached.d.next = 0.into();
            self.grew.d.next = true;
        }
        self.dark.next = self.stones.q.val();
        self.wet.next = self.reached.q.val();
        self.growing.next = self.grew.q.val();
    }
}
