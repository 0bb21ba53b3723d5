//! The windows through every empty cell, from which quiet scans and value scans both follow.
//!
//! Each step is a plain loop over a plane with a byte for each cell, which the compiler turns into
//! vector code.

use sixfold_hdl::connect6::WindowWeights;
use sixfold_hdl::connect6::network::shape::STRIDE;
use sixfold_hdl::connect6::sizes::{SCORE_MAX, VALUE_FLOOR};
use sixfold_rules::connect6::WINDOW;

use super::cell::{Cell, Side};
use super::scan::Pick;
use super::stones::{AREA, CELLS, MARGIN, Plane, Stones, code};
use crate::vectors::vectorised;

impl Stones {
    pub fn survey(&self, side: Side) -> Survey {
        vectorised!(self.tally(side))
    }

    #[inline(always)]
    fn tally(&self, side: Side) -> Survey {
        // A direction's count fits in half a byte, and so does the sum of two.
        let mut halves = [[Plane([0; AREA]); 3]; 2];
        self.count::<1>(side, &mut halves[0]);
        self.count::<STRIDE>(side, &mut halves[0]);
        self.count::<{ STRIDE + 1 }>(side, &mut halves[1]);
        self.count::<{ STRIDE - 1 }>(side, &mut halves[1]);

        let mut survey = Survey { counts: [Plane([0; AREA]); 6], empty: Plane([0; AREA]) };
        for (empty, &stone) in survey.empty.0.iter_mut().zip(&self.0.0) {
            *empty = if stone == 0 { u8::MAX } else { 0 };
        }
        for (class, (straight, slanting)) in halves[0].iter().zip(&halves[1]).enumerate() {
            for place in 0..AREA {
                let (one, two, empty) =
                    (straight.0[place], slanting.0[place], survey.empty.0[place]);
                survey.counts[class].0[place] = ((one & 15) + (two & 15)) & empty;
                survey.counts[class + 3].0[place] = ((one >> 4) + (two >> 4)) & empty;
            }
        }
        survey
    }

    /// Adds the windows that run in steps of `STEP` and hold one, two and three stones: those of
    /// `side` in the low half of each byte, and the other side's in the high half.
    #[inline(always)]
    fn count<const STEP: usize>(&self, side: Side, counts: &mut [Plane<u8>; 3]) {
        let six = |plane: &[u8; AREA + MARGIN], first: usize| {
            (0..WINDOW).fold(0u8, |sum, step| sum.wrapping_add(plane[first + step * STEP]))
        };
        let mut starts = [Plane([0; MARGIN + AREA]); 3];
        for place in 0..AREA {
            let window = six(&self.0.0, place);
            for (stones, starts) in (1..).zip(&mut starts) {
                let holds = |side: Side| u8::from(window == code(side).wrapping_mul(stones));
                starts.0[MARGIN + place] = holds(side) | holds(side.other()) << 4;
            }
        }
        for (counts, starts) in counts.iter_mut().zip(&starts) {
            for (place, count) in counts.0.iter_mut().enumerate() {
                *count = count.wrapping_add(six(&starts.0, MARGIN + place - (WINDOW - 1) * STEP));
            }
        }
    }
}

/// Windows through one cell: those with one, two and three own stones, then the other side's.
pub(super) type Classes = [u8; 6];

/// A plane for each class of window, with nothing at the cells that are taken.
pub(super) struct Survey {
    counts: [Plane<u8>; 6],
    /// All ones at the cells that are empty.
    empty: Plane<u8>,
}

impl Survey {
    pub fn classes(&self) -> impl Iterator<Item = (Cell, Classes)> {
        let empty = (0..AREA).filter(|&place| self.empty.0[place] != 0);
        empty.map(|place| (CELLS[place], self.counts.each_ref().map(|counts| counts.0[place])))
    }

    #[inline(always)]
    fn score(&self, WindowWeights { own, other }: WindowWeights, place: usize) -> u16 {
        let share = |class: usize, weight: u8| {
            u16::from(weight).wrapping_mul(self.counts[class].0[place].into())
        };
        let both =
            |class: usize| share(class, own[class]).wrapping_add(share(class + 3, other[class]));
        both(0).wrapping_add(both(1)).wrapping_add(both(2)).min(SCORE_MAX)
    }

    /// The picks of a quiet scan.
    pub fn picks(&self, weights: WindowWeights) -> Picks {
        let mut picks = Plane([Pick::NONE; AREA]);
        vectorised!(for (place, pick) in picks.0.iter_mut().enumerate() {
            let scored = Pick::new(CELLS[place], 0, self.score(weights, place));
            *pick = if self.empty.0[place] == 0 { Pick::NONE } else { scored };
        });
        Picks(picks)
    }

    /// The value of a scan.
    pub fn value(&self, weights: WindowWeights) -> u32 {
        vectorised!(self.excess(weights))
    }

    #[inline(always)]
    fn excess(&self, weights: WindowWeights) -> u32 {
        // Sums that fit in 16 bits go twice as many to a vector.
        let mut sums = [0u16; 32];
        for first in (0..AREA).step_by(sums.len()) {
            for (place, sum) in (first..).zip(&mut sums) {
                *sum = sum.wrapping_add(self.score(weights, place).saturating_sub(VALUE_FLOOR));
            }
        }
        sums.into_iter().fold(0, |all, sum| all.wrapping_add(sum.into()))
    }
}

/// A pick for every empty cell.
pub(super) struct Picks(Plane<Pick>);

impl Picks {
    /// The best first.
    pub fn ranked(&self) -> impl Iterator<Item = Pick> {
        let mut cursor = Pick::TOP;
        std::iter::from_fn(move || {
            cursor = vectorised!(Pick::best_below(&self.0.0, cursor));
            (cursor != Pick::NONE).then_some(cursor)
        })
    }
}
