//! The board as a plane of bytes, for the parts of the twin that look at every cell.
//!
//! A plane has a column of border between its rows, so that no window runs round the edge.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use sixfold_hdl::connect6::network::shape::STRIDE;
use sixfold_rules::connect6::{SIZE, WINDOW};

use super::cell::{Cell, Side};

/// The places in a plane, and the room that the steepest window needs beyond them: whole vectors.
pub(super) const AREA: usize = (SIZE * STRIDE).next_multiple_of(64);
pub(super) const MARGIN: usize = ((WINDOW - 1) * (STRIDE + 1)).next_multiple_of(64);

/// The cell at each place.
pub(super) const CELLS: [Cell; AREA] = {
    let (mut cells, mut place) = ([Cell(0); AREA], 0);
    while place < AREA {
        cells[place] = Cell::new(place / STRIDE, place % STRIDE);
        place += 1;
    }
    cells
};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane<T, const PLACES: usize = AREA>(pub [T; PLACES]);

/// A board in which a window's six bytes add up to both sides' counts: three bits each.
#[derive(Clone)]
pub(super) struct Stones(pub Plane<u8, { AREA + MARGIN }>);

const BORDER: u8 = code(Side::Us) + code(Side::Them);

pub(super) const fn code(side: Side) -> u8 {
    1 << (3 * side as u8)
}

impl Default for Stones {
    fn default() -> Self {
        let on_board = |place: usize| place / STRIDE < SIZE && place % STRIDE < SIZE;
        Stones(Plane(std::array::from_fn(|place| if on_board(place) { 0 } else { BORDER })))
    }
}

impl Stones {
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, stone: Option<Side>) {
        self.0.0[place_of(cell)] = stone.map_or(0, code);
    }

    /// The first and the last row that has a stone; with none, the board's.
    #[inline(always)]
    pub fn extent<S: Simd>(&self, simd: S) -> [usize; 2] {
        let (mut first, mut last) = (None, None);
        for (start, places) in (0..AREA).step_by(64).zip(self.0.0.as_chunks::<64>().0) {
            let places = u8x64::from_slice(simd, places);
            let set =
                (places.simd_eq(code(Side::Us)) | places.simd_eq(code(Side::Them))).to_bitmask();
            if set != 0 {
                first = first.or(Some(start + set.trailing_zeros() as usize));
                last = Some(start + set.ilog2() as usize);
            }
        }
        [first.map_or(0, |place| place / STRIDE), last.map_or(SIZE - 1, |place| place / STRIDE)]
    }

    /// Just these rows, at the top of a plane that is otherwise border.
    #[inline(always)]
    pub fn cropped(&self, rows: Range<usize>) -> Stones {
        let mut plane = Plane([BORDER; AREA + MARGIN]);
        plane.0[..rows.len() * STRIDE]
            .copy_from_slice(&self.0.0[rows.start * STRIDE..rows.end * STRIDE]);
        Stones(plane)
    }

    pub fn holds(&self, cell: Cell, side: Side) -> bool {
        self.0.0[place_of(cell)] == code(side)
    }
}

#[inline(always)]
fn place_of(cell: Cell) -> usize {
    (cell.row() * STRIDE + cell.column()) % (AREA + MARGIN)
}
