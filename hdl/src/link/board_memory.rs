//! The stones of a board, a word a row.

use rust_hdl::prelude::*;

use super::Coordinate;
use crate::job::{COORDINATE_BITS, ROW_BITS};

/// One side's stones in one row.
pub type Row = Bits<ROW_BITS>;

const DEPTH: usize = 1 << COORDINATE_BITS;

/// `own` and `other` are the row that was at `read_row` a clock ago, after any write in that clock.
#[derive(LogicBlock, Default)]
pub struct BoardMemory {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_row: Signal<In, Coordinate>,
    pub write_own: Signal<In, Row>,
    pub write_other: Signal<In, Row>,
    pub read_row: Signal<In, Coordinate>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,
    _rows: [(Row, Row); DEPTH],
}

impl Logic for BoardMemory {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            if self.write.val() {
                self._rows[self.write_row.val().index()] =
                    (self.write_own.val(), self.write_other.val());
            }
            (self.own.next, self.other.next) = self._rows[self.read_row.val().index()];
        }
    }

    fn connect(&mut self) {
        self.own.connect();
        self.other.connect();
    }

    // The address has no first value, so a chip with no LUT RAM can make a block RAM of this.
    fn hdl(&self) -> Verilog {
        let (top_bit, last, top_address_bit) = (2 * ROW_BITS - 1, DEPTH - 1, COORDINATE_BITS - 1);
        Verilog::Custom(format!(
            "reg [{top_bit}:0] rows [0:{last}];\n\
             reg [{top_address_bit}:0] address;\n\
             always @(posedge clock) if (write) rows[write_row] <= {{write_other, write_own}};\n\
             always @(posedge clock) address <= read_row;\n\
             always @(*) {{other, own}} = rows[address];"
        ))
    }
}
