//! The position, which the link writes a row at a time and the engine reads a cell at a time.

use rust_hdl::prelude::*;
use sixfold_hdl::job::{COORDINATE_BITS, ROW_BITS};

/// A row or a column, from 0 to 18. Any other number is off the board, as -1 is when it wraps to 31.
pub type Coordinate = Bits<COORDINATE_BITS>;
type Row = Bits<ROW_BITS>;

/// Hold `row` and `column` for two clocks; `own` and `other` are right in the second.
/// A cell that is off the board has a stone of both sides.
#[derive(LogicBlock, Default)]
pub struct Stones {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub written_row: Signal<In, Coordinate>,
    pub written_own: Signal<In, Row>,
    pub written_other: Signal<In, Row>,

    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    pub own: Signal<Out, Bit>,
    pub other: Signal<Out, Bit>,

    owns: RAM<Row, COORDINATE_BITS>,
    others: RAM<Row, COORDINATE_BITS>,
}

impl Logic for Stones {
    #[hdl_gen]
    fn update(&mut self) {
        self.owns.write_clock.next = self.clock.val();
        self.owns.write_enable.next = self.write.val();
        self.owns.write_address.next = self.written_row.val();
        self.owns.write_data.next = self.written_own.val();
        self.owns.read_clock.next = self.clock.val();
        self.owns.read_address.next = self.row.val();

        self.others.write_clock.next = self.clock.val();
        self.others.write_enable.next = self.write.val();
        self.others.write_address.next = self.written_row.val();
        self.others.write_data.next = self.written_other.val();
        self.others.read_clock.next = self.clock.val();
        self.others.read_address.next = self.row.val();

        self.own.next = true;
        self.other.next = true;
        if self.row.val() < 19 && self.column.val() < 19 {
            self.own.next = self.owns.read_data.val().get_bit(self.column.val().index());
            self.other.next = self.others.read_data.val().get_bit(self.column.val().index());
        }
    }
}
