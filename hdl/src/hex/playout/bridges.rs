use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::words::{Plan, Row};
use crate::parts::constant;

/// Finds the bridges of a board that streams through it, a row a clock with no gaps.
///
/// A bridge is two touching empty cells whose two common neighbours, stones or edges, are of one
/// colour. No cell serves two bridges: in each row those that reach up come first, then those that
/// reach up and right, then those within the row. A row's `plan` follows it by [`Self::LATENCY`]
/// clocks. While `on_board` is low, dark's edge streams in.
#[derive(LogicBlock)]
pub struct Bridges {
    pub clock: Signal<In, Clock>,
    pub on_board: Signal<In, Bit>,
    pub dark_row: Signal<In, Row>,
    pub light_row: Signal<In, Row>,
    pub plan: Signal<Out, Plan>,

    dark_below: DFF<Row>,
    light_below: DFF<Row>,
    dark: DFF<Row>,
    light: DFF<Row>,
    dark_above: DFF<Row>,
    light_above: DFF<Row>,
    /// The empty cells of the row above that no bridge has taken.
    free_above: DFF<Row>,
    found: DFF<Plan>,

    empty: Signal<Local, Row>,
    free: Signal<Local, Row>,
    up: Signal<Local, Row>,
    up_right: Signal<Local, Row>,
    left: Signal<Local, Row>,
    full: Constant<Row>,
    last_column: Constant<Row>,
}

impl Bridges {
    pub const LATENCY: usize = 3;

    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            full: constant((1_u32 << size.get()) - 1),
            last_column: constant(1_u32 << (size.get() - 1));
            clock, on_board, dark_row, light_row, plan, dark_below, light_below, dark, light,
            dark_above, light_above, free_above, found, empty, free, up, up_right, left
        })
    }
}

impl Logic for Bridges {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, dark_below, dark, dark_above, light_below, light, light_above);
        dff_setup!(self, clock, free_above, found);
        self.dark_below.d.next = self.full.val();
        self.light_below.d.next = 0.into();
        if self.on_board.val() {
            self.dark_below.d.next = self.dark_row.val() & self.full.val();
            self.light_below.d.next = self.light_row.val() & self.full.val();
        }
        self.dark.d.next = self.dark_below.q.val();
        self.light.d.next = self.light_below.q.val();
        self.dark_above.d.next = self.dark.q.val();
        self.light_above.d.next = self.light.q.val();
        self.empty.next = self.full.val() & !(self.dark.q.val() | self.light.q.val());

        // Light's edges lie just beyond the first and the last column.
        self.up.next = self.empty.val()
            & self.free_above.q.val()
            & (((self.dark.q.val() << 1) & (self.dark_above.q.val() >> 1))
                | (((self.light.q.val() << 1) | 1)
                    & ((self.light_above.q.val() >> 1) | self.last_column.val())));
        self.free.next = self.empty.val() & !self.up.val();

        self.up_right.next = self.free.val()
            & (self.free_above.q.val() >> 1)
            & !(self.up.val() >> 1)
            & ((self.dark_above.q.val() & (self.dark.q.val() >> 1))
                | (self.light_above.q.val() & (self.light.q.val() >> 1)));
        self.free.next = self.free.val() & !self.up_right.val();

        self.left.next = self.free.val()
            & (self.free.val() << 1)
            & ((self.dark_above.q.val() & (self.dark_below.q.val() << 1))
                | (self.light_above.q.val() & (self.light_below.q.val() << 1)));
        // Of a run of overlapping bridges only the first is kept, so that nothing ripples.
        self.left.next = self.left.val() & !(self.left.val() << 1);
        self.free_above.d.next = self.free.val() & !(self.left.val() | (self.left.val() >> 1));

        self.found.d.next.dark = self.dark.q.val();
        self.found.d.next.empty = self.empty.val();
        self.found.d.next.opposes_left = self.left.val();
        self.found.d.next.opposes_above = self.up.val();
        self.found.d.next.opposes_above_right = self.up_right.val();
        self.plan.next = self.found.q.val();
    }
}
