//! The board as the network sees it: the side to move always joins top and bottom.

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::ports::CellServer;
use super::words::Sight;
use crate::hex::network::shape::PLANES;
use crate::hex::words::{Coordinate, Row};
use crate::parts::{constant, several};

/// What is known of each cell, in this order: dark's stones, the cells that are near the top and
/// the bottom, light's stones, and those near the left and the right.
pub const MAPS: usize = 6;

constants!(MAPS);

/// Serves the `cells` of a view that is transposed when `light` is to move, and may be `rotated` by
/// half a turn. Those two and the `maps`, which are each row's in turn, must be steady.
#[derive(LogicBlock)]
pub struct View {
    pub clock: Signal<In, Clock>,
    pub maps: Vec<Signal<In, Row>>,
    pub light: Signal<In, Bit>,
    pub rotated: Signal<In, Bit>,
    pub cells: CellServer,

    turned_row: Signal<Local, Coordinate>,
    turned_column: Signal<Local, Coordinate>,
    /// The cell at each stage: with its row being read, with its column, and with its bits.
    asked: DFF<Sight>,
    in_row: DFF<Sight>,
    in_cell: DFF<Sight>,
    rows: [DFF<Row>; MAPS],
    /// The maps' bits, for the side to move and then the other, and with the edges as in the view.
    seen: [DFF<Bit>; MAPS],
    by_colour: [Signal<Local, Bit>; MAPS],
    by_side: [Signal<Local, Bit>; MAPS],
    shown: [Signal<Local, Bit>; PLANES],
    plane_bit: Signal<Local, Bit>,
    numbers: Vec<Constant<Coordinate>>,
    last: Constant<Coordinate>,
    constants: Constants,
}

impl View {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            maps: several(MAPS * size.get()),
            numbers: (0..size.get()).map(constant).collect(),
            last: constant(size.get() - 1);
            clock, light, rotated, cells, turned_row, turned_column, asked,
            in_row, in_cell, rows, seen, by_colour, by_side, shown, plane_bit, constants
        })
    }
}

impl Logic for View {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked, in_row, in_cell);
        self.turned_row.next = self.cells.row.val();
        self.turned_column.next = self.cells.column.val();
        if self.rotated.val() {
            self.turned_row.next = self.last.val() - self.cells.row.val();
            self.turned_column.next = self.last.val() - self.cells.column.val();
        }
        self.asked.d.next.at_side = self.cells.column.val() == 0;
        self.asked.d.next.row = self.turned_row.val();
        self.asked.d.next.column = self.turned_column.val();
        if self.light.val() {
            self.asked.d.next.row = self.turned_column.val();
            self.asked.d.next.column = self.turned_row.val();
        }
        self.in_row.d.next = self.asked.q.val();
        self.in_cell.d.next = self.in_row.q.val();

        for map in 0..MAPS {
            self.rows[map].clock.next = self.clock.val();
            self.rows[map].d.next = 0.into();
            for place in 0..self.numbers.len() {
                if self.asked.q.val().row == self.numbers[place].val() {
                    self.rows[map].d.next = self.maps[MAPS * place + map].val();
                }
            }
            self.by_colour[map].next =
                self.rows[map].q.val().get_bit(self.in_row.q.val().column.index());
            self.by_side[map].next = self.by_colour[map].val();
        }
        for map in 0..MAPS {
            if self.light.val() {
                self.by_side[map].next = self.by_colour[(map + 3) % MAPS].val();
            }
            self.seen[map].clock.next = self.clock.val();
            self.seen[map].d.next = self.by_side[map].val();
        }
        for side in 0..2 {
            if self.rotated.val() {
                self.seen[3 * side + 1].d.next = self.by_side[3 * side + 2].val();
                self.seen[3 * side + 2].d.next = self.by_side[3 * side + 1].val();
            }
        }

        self.cells.sight.next = self.in_cell.q.val();
        self.cells.sight.next.empty = !self.seen[0].q.val() && !self.seen[3].q.val();
        self.cells.sight.next.wins = self.seen[1].q.val() && self.seen[2].q.val();
        self.cells.sight.next.blocks = self.seen[4].q.val() && self.seen[5].q.val();

        self.shown[0].next = self.seen[0].q.val();
        self.shown[1].next = self.seen[3].q.val();
        self.shown[2].next = self.cells.sight.val().empty;
        for side in 0..2 {
            for end in 1..3 {
                self.shown[2 + 2 * side + end].next =
                    self.seen[3 * side].q.val() && self.seen[3 * side + end].q.val();
            }
        }
        self.shown[7].next = true;
        self.cells.planes.next = 0.into();
        for plane in 0..PLANES {
            self.plane_bit.next = self.shown[plane].val();
            self.cells.planes.next =
                self.cells.planes.val().replace_bit(plane, self.plane_bit.val());
        }
    }
}
