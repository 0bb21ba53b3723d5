use rust_hdl::prelude::*;

use super::words::{Coordinate, Row};
use crate::job::{COORDINATE_BITS, ROW_BITS};

/// The position at the tree's current node, a word a row.
///
/// `dark_row` and `light_row` follow `read_row` by one clock. A `toggle` lays or lifts a stone; it
/// borrows the read port for that clock, and needs the next one free to write the row back.
#[derive(LogicBlock, Default)]
pub struct Stones {
    pub clock: Signal<In, Clock>,
    pub light_to_move: Signal<In, Bit>,

    pub load: Signal<In, Bit>,
    pub load_row: Signal<In, Coordinate>,
    pub load_own: Signal<In, Row>,
    pub load_other: Signal<In, Row>,

    pub toggle: Signal<In, Bit>,
    pub toggle_other: Signal<In, Bit>,
    pub toggle_row: Signal<In, Coordinate>,
    pub toggle_column: Signal<In, Coordinate>,

    pub read_row: Signal<In, Coordinate>,
    pub dark_row: Signal<Out, Row>,
    pub light_row: Signal<Out, Row>,

    own: RAM<Row, COORDINATE_BITS>,
    other: RAM<Row, COORDINATE_BITS>,
    toggled_row: DFF<Coordinate>,
    toggled_cell: DFF<Row>,
    toggling_own: DFF<Bit>,
    toggling_other: DFF<Bit>,
    reading: Signal<Local, Coordinate>,
    writing: Signal<Local, Coordinate>,
}

impl Logic for Stones {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, toggled_row, toggled_cell, toggling_own, toggling_other);
        self.toggled_row.d.next = self.toggle_row.val();
        self.toggled_cell.d.next = bits::<ROW_BITS>(1) << self.toggle_column.val();
        self.toggling_own.d.next = self.toggle.val() && !self.toggle_other.val();
        self.toggling_other.d.next = self.toggle.val() && self.toggle_other.val();

        self.reading.next = self.read_row.val();
        if self.toggle.val() {
            self.reading.next = self.toggle_row.val();
        }
        self.writing.next = self.toggled_row.q.val();
        self.own.write_data.next = self.own.read_data.val() ^ self.toggled_cell.q.val();
        self.other.write_data.next = self.other.read_data.val() ^ self.toggled_cell.q.val();
        if self.load.val() {
            self.writing.next = self.load_row.val();
            self.own.write_data.next = self.load_own.val();
            self.other.write_data.next = self.load_other.val();
        }

        self.own.read_clock.next = self.clock.val();
        self.own.read_address.next = self.reading.val();
        self.own.write_clock.next = self.clock.val();
        self.own.write_address.next = self.writing.val();
        self.own.write_enable.next = self.load.val() || self.toggling_own.q.val();
        self.other.read_clock.next = self.clock.val();
        self.other.read_address.next = self.reading.val();
        self.other.write_clock.next = self.clock.val();
        self.other.write_address.next = self.writing.val();
        self.other.write_enable.next = self.load.val() || self.toggling_other.q.val();

        self.dark_row.next = self.own.read_data.val();
        self.light_row.next = self.other.read_data.val();
        if self.light_to_move.val() {
            self.dark_row.next = self.other.read_data.val();
            self.light_row.next = self.own.read_data.val();
        }
    }
}
