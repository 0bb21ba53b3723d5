//! A board's rows, in LUT RAM.

use rust_hdl::prelude::*;

use super::Coordinate;
use crate::job::{COORDINATE_BITS, ROW_BITS};

/// One side's stones in one row.
pub type Row = Bits<ROW_BITS>;

const DEPTH: usize = 1 << COORDINATE_BITS;

/// A word a row, written on the clock and read without one.
#[derive(LogicBlock, Default)]
pub struct RowMemory {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_row: Signal<In, Coordinate>,
    pub write_data: Signal<In, Row>,
    pub read_row: Signal<In, Coordinate>,
    pub read_data: Signal<Out, Row>,
    _rows: [Row; DEPTH],
}

impl Logic for RowMemory {
    fn update(&mut self) {
        if self.clock.pos_edge() && self.write.val() {
            self._rows[self.write_row.val().index()] = self.write_data.val();
        }
        self.read_data.next = self._rows[self.read_row.val().index()];
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    // Without the attribute, Yosys may take a neighbouring register and make a block RAM of it.
    fn hdl(&self) -> Verilog {
        Verilog::Custom(format!(
            "(* ram_style = \"distributed\" *) reg [{}:0] rows [0:{}];\n\
             always @(posedge clock) if (write) rows[write_row] <= write_data;\n\
             always @(*) read_data = rows[read_row];",
            ROW_BITS - 1,
            DEPTH - 1
        ))
    }
}
