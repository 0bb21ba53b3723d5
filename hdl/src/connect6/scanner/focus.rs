//! Narrows a scan to the cells in line with two stones.

use rust_hdl::prelude::*;

use super::ports::{Stones, WHOLE_ROW};
use crate::connect6::cell::{CELL_BITS, Coordinate, Row};
use crate::connect6::sizes::REACH;
use crate::job::{COORDINATE_BITS, ROW_BITS};
use crate::parts::rom;

/// A number of rows, with a sign.
const OFFSET_BITS: usize = COORDINATE_BITS + 1;
const STAR_BITS: usize = 2 * REACH + 1;
/// A row, and the columns to its left that a star can reach.
const PLACED_BITS: usize = ROW_BITS + REACH;
constants!(CELL_BITS, COORDINATE_BITS, REACH, WHOLE_ROW);

/// Marks, a row a clock, the cells within [`REACH`] of either stone along its four lines; or every
/// cell, if the scan is not `focused`.
///
/// The inputs hold in the clock of `start` and the next. Row 0 comes three clocks after `start`.
#[derive(LogicBlock)]
pub(super) struct Focus {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub focused: Signal<In, Bit>,
    pub stones: Signal<In, Stones>,
    pub cells: Signal<Out, Row>,

    /// The rows still to go to each stone, in two's complement.
    distances: [DFF<Bits<OFFSET_BITS>>; 2],
    /// What the stone's lines cross in a row that far away, with its own column in the middle.
    stars: [ROM<Bits<STAR_BITS>, OFFSET_BITS>; 2],
    crossings: [DFF<Bits<STAR_BITS>>; 2],
    started: DFF<Bit>,
    columns: [DFF<Coordinate>; 2],
    narrow: DFF<Bit>,
    crossing: Signal<Local, Bits<STAR_BITS>>,
    distance: Signal<Local, Coordinate>,
    placed: Signal<Local, Bits<PLACED_BITS>>,
    marked: DFF<Row>,
    constants: Constants,
}

impl Default for Focus {
    fn default() -> Self {
        let star = |distance: usize| match distance.min((1 << OFFSET_BITS) - distance) {
            0 => (1 << STAR_BITS) - 1,
            rows @ 1..=REACH => 1usize << REACH | 1 << (REACH - rows) | 1 << (REACH + rows),
            _ => 0,
        };
        with_defaults!(Self {
            stars: std::array::from_fn(|_| rom(|distance| star(distance).to_bits()));
            clock, start, focused, stones, cells, distances, crossings, started, columns, narrow, crossing,
            distance, placed, marked, constants
        })
    }
}

impl Logic for Focus {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, started, narrow, marked);
        self.started.d.next = self.start.val();
        if self.started.q.val() {
            self.narrow.d.next = self.focused.val();
        }
        self.placed.next = 0.into();
        for stone in 0..self.stars.len() {
            self.distances[stone].clock.next = self.clock.val();
            self.distances[stone].d.next = self.distances[stone].q.val() - 1;
            self.distance.next =
                self.stones.val().get_bits::<COORDINATE_BITS>(CELL_BITS * stone + COORDINATE_BITS);
            if self.start.val() {
                self.distances[stone].d.next =
                    bit_cast::<OFFSET_BITS, COORDINATE_BITS>(self.distance.val());
            }

            self.stars[stone].address.next = self.distances[stone].q.val();
            self.crossings[stone].clock.next = self.clock.val();
            self.crossings[stone].d.next = self.stars[stone].data.val();
            self.columns[stone].clock.next = self.clock.val();
            self.columns[stone].d.next = self.columns[stone].q.val();
            if self.started.q.val() {
                self.columns[stone].d.next =
                    self.stones.val().get_bits::<COORDINATE_BITS>(CELL_BITS * stone);
            }

            self.crossing.next = self.crossings[stone].q.val();
            self.placed.next = self.placed.val()
                | (bit_cast::<PLACED_BITS, STAR_BITS>(self.crossing.val())
                    << self.columns[stone].q.val());
        }
        self.marked.d.next = WHOLE_ROW.to_bits();
        if self.narrow.q.val() {
            self.marked.d.next = self.placed.val().get_bits::<ROW_BITS>(REACH);
        }
        self.cells.next = self.marked.q.val();
    }
}
