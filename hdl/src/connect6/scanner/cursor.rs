//! Tells which cells come after the last pick of the page before.

use rust_hdl::prelude::*;

use super::ports::WHOLE_ROW;
use crate::connect6::cell::{Cell, Row};
use crate::job::COORDINATE_BITS;

/// A number of rows, with a sign.
const OFFSET_BITS: usize = COORDINATE_BITS + 1;
const MINUS_ONE: usize = (1 << OFFSET_BITS) - 1;
constants!(COORDINATE_BITS, MINUS_ONE, WHOLE_ROW);

/// Marks, a row a clock, the cells that are scanned after `last_point`; or every cell, if the scan
/// is not `paged`. The inputs are taken with `start`, and row 0 comes two clocks later.
#[derive(LogicBlock, Default)]
pub(super) struct Cursor {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub paged: Signal<In, Bit>,
    pub last_point: Signal<In, Cell>,
    pub later: Signal<Out, Row>,

    /// Counts down to the cursor's row, and goes negative.
    rows_to_cursor: DFF<Bits<OFFSET_BITS>>,
    after_cursor: DFF<Row>,
    whole_row: Signal<Local, Row>,
    mask: DFF<Row>,
    constants: Constants,
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rows_to_cursor, after_cursor, mask);
        self.whole_row.next = WHOLE_ROW.to_bits();
        self.rows_to_cursor.d.next = self.rows_to_cursor.q.val() - 1;
        if self.start.val() {
            self.rows_to_cursor.d.next = bit_cast::<OFFSET_BITS, COORDINATE_BITS>(
                self.last_point.val().get_bits::<COORDINATE_BITS>(COORDINATE_BITS),
            );
            self.after_cursor.d.next =
                (self.whole_row.val() << 1) << self.last_point.val().get_bits::<COORDINATE_BITS>(0);
            if !self.paged.val() {
                self.rows_to_cursor.d.next = MINUS_ONE.to_bits();
            }
        }
        self.mask.d.next = 0.into();
        if self.rows_to_cursor.q.val().get_bit(COORDINATE_BITS) {
            self.mask.d.next = self.whole_row.val();
        } else if self.rows_to_cursor.q.val() == 0 {
            self.mask.d.next = self.after_cursor.q.val();
        }
        self.later.next = self.mask.q.val();
    }
}
