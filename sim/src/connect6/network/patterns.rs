//! The network's input: the patterns of the cells that matter, and the windows that join them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use sixfold_hdl::connect6::network::shape::{
    FIRST_LIVE_PATTERN, PATTERNS, PATTERNS_BY_LEVEL, STEPS, STRIDE, Shape, WINDOW_CLASSES,
};
use sixfold_rules::connect6::WINDOW;

use crate::connect6::cell::{Cell, Side};
use crate::connect6::grid::ones;
use crate::connect6::stones::{AREA, CELLS, MARGIN, Plane, Stones, code};
use crate::vectors::vectorised;

/// A plane that is indexed by this many places needs no check of its bounds.
pub const ROOM: usize = (AREA + MARGIN).next_power_of_two();
/// The places that one vector holds.
const LANES: usize = 64;

/// The columns of [`PATTERNS_BY_LEVEL`], as tables for a byte shuffle.
const BY_LEVEL: [[u8; LANES]; 3] = {
    let (mut tables, mut at) = ([[0; LANES]; 3], 0);
    while at < 3 * LANES {
        if at % 16 < PATTERNS_BY_LEVEL.len() {
            tables[at / LANES][at % LANES] = PATTERNS_BY_LEVEL[at % 16][at / LANES];
        }
        at += 1;
    }
    tables
};

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u8], first: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &plane[first..][..LANES])
}

#[inline(always)]
fn store<S: Simd>(vector: u8x64<S>, plane: &mut [u8], first: usize) {
    vector.store_slice(&mut plane[first..][..LANES]);
}

/// One position, from the side to move. A window is *live* if it holds stones of just one side, and
/// a cell is *active* if it is empty and in a live window. Everything else adds nothing.
pub struct Patterns {
    /// The rows that are seen. Places count from the first of them.
    pub view: Range<usize>,
    /// The places of the active cells.
    pub active: Places,
    /// For each direction, the first places of the live windows.
    pub live: [Places; 4],
    /// The mover's patterns in each direction, then the other side's, as rows of one stage's embedding.
    rows: [Plane<u8>; 8],
    classes: [Plane<u8>; 4],
    /// Of one direction: each side's level of the window that starts at each place, after a margin
    /// of dead ones.
    levels: [Plane<u8, { MARGIN + AREA }>; 2],
    /// A bit for each empty cell that is not active.
    idle: [u64; AREA / LANES],
}

/// Places in rising order.
#[derive(Clone, Copy)]
pub struct Places {
    places: [u16; ROOM],
    len: usize,
}

impl Places {
    const NONE: Places = Places { places: [0; ROOM], len: 0 };

    /// Adds the places, counted from `first`, that the mask has.
    #[inline(always)]
    fn extend<S: Simd>(&mut self, first: usize, mask: mask8x64<S>) {
        // Eight at a time, whether or not there are so many, since a loop's end is hard to foresee.
        let (mut set, mut at) = (mask.to_bitmask(), self.len);
        self.len += set.count_ones() as usize;
        while at < self.len {
            for place in &mut self.places[at % AREA..][..8] {
                *place = first as u16 + set.trailing_zeros() as u16;
                set &= set.wrapping_sub(1);
            }
            at += 8;
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.places[..self.len].iter().map(|&place| usize::from(place).min(AREA - 1))
    }
}

impl Default for Patterns {
    fn default() -> Self {
        let plane = Plane([0; AREA]);
        Patterns {
            view: 0..0,
            active: Places::NONE,
            live: [Places::NONE; 4],
            rows: [plane; 8],
            classes: [plane; 4],
            levels: [Plane([0; MARGIN + AREA]); 2],
            idle: [0; AREA / LANES],
        }
    }
}

impl Patterns {
    pub fn read(&mut self, stones: &Stones, side: Side, shape: Shape) {
        vectorised!(simd => {
            self.view = shape.view(stones.extent(simd));
            let (stones, mut highest) = (stones.cropped(self.view.clone()), Plane([0; AREA]));
            for line in 0..STEPS.len() {
                self.read_windows(simd, &stones, side, line);
                self.read_cells(simd, line, &mut highest);
            }
            (self.active.len, self.idle) = Default::default();
            for first in self.vectors() {
                let empty = load(simd, &stones.0.0, first).simd_eq(0);
                let near = load(simd, &highest.0, first).simd_ge(FIRST_LIVE_PATTERN);
                self.active.extend(first, empty & near);
                self.idle[first / LANES] = (empty & !near).to_bitmask();
            }
        });
    }

    pub fn cell(&self, place: usize) -> Cell {
        CELLS[self.view.start * STRIDE + place]
    }

    /// The first place of each vector in the view.
    #[inline(always)]
    fn vectors(&self) -> impl Iterator<Item = usize> + use<> {
        (0..(self.view.len() * STRIDE).div_ceil(LANES).min(AREA / LANES)).map(|it| it * LANES)
    }

    #[inline(always)]
    fn read_windows<S: Simd>(&mut self, simd: S, stones: &Stones, side: Side, line: usize) {
        let zero = u8x64::splat(simd, 0);
        self.live[line].len = 0;
        for first in self.vectors() {
            let mut sums = zero;
            for at in 0..WINDOW {
                sums += load(simd, &stones.0.0, first + at * STEPS[line]);
            }
            let (us, them) = (sums & (code(Side::Them) - 1), sums >> code(Side::Them).ilog2());
            let (own, other) = if side == Side::Us { (us, them) } else { (them, us) };
            let own_level = other.simd_eq(0).select(own.min(4) + 1, zero);
            let other_level = own.simd_eq(0).select(other.min(4) + 1, zero);
            store(own_level, &mut self.levels[0].0, MARGIN + first);
            store(other_level, &mut self.levels[1].0, MARGIN + first);
            let classes = own_level.simd_gt(1).select(own_level - 2, other_level + 2);
            store(classes, &mut self.classes[line].0, first);
            self.live[line].extend(first, own_level.max(other_level).simd_gt(1));
        }
    }

    /// Works out [`pattern`](sixfold_hdl::connect6::network::shape::pattern) for every place.
    #[inline(always)]
    fn read_cells<S: Simd>(&mut self, simd: S, line: usize, highest: &mut Plane<u8>) {
        let zero = u8x64::splat(simd, 0);
        for (side, levels) in self.levels.iter().enumerate() {
            for first in self.vectors() {
                let (mut six, mut top) = ([zero; WINDOW], zero);
                for (at, level) in six.iter_mut().enumerate() {
                    *level = load(simd, &levels.0, MARGIN + first - at * STEPS[line]);
                    top = top.max(*level);
                }
                let (mut best, mut next) = (zero, zero);
                for level in six {
                    best += level.simd_eq(top).select(zero + 1, zero);
                    next += level.simd_eq(top - 1).select(zero + 1, zero);
                }
                let least = load(simd, &BY_LEVEL[0], 0).swizzle_dyn_within_blocks(top);
                let bests = load(simd, &BY_LEVEL[1], 0).swizzle_dyn_within_blocks(top);
                let nexts = load(simd, &BY_LEVEL[2], 0).swizzle_dyn_within_blocks(top);
                let patterns = least + (best.min(bests) - 1) * nexts + next.min(nexts - 1);
                store(patterns + (side * PATTERNS) as u8, &mut self.rows[4 * side + line].0, first);
                store(patterns.max(load(simd, &highest.0, first)), &mut highest.0, first);
            }
        }
    }

    /// The eight rows of a stage's embedding that a cell adds up.
    #[inline(always)]
    pub fn rows(&self, place: usize) -> impl Iterator<Item = usize> {
        self.rows.iter().map(move |rows| usize::from(rows.0[place]) % (2 * PATTERNS))
    }

    /// The live windows of a direction, each with its class and its places.
    #[inline(always)]
    pub fn windows(&self, line: usize) -> impl Iterator<Item = (usize, [usize; WINDOW])> {
        let step = STEPS[line];
        self.live[line].iter().map(move |first| {
            let class = usize::from(self.classes[line].0[first]) % WINDOW_CLASSES;
            let at = |cells: usize| first + cells * step;
            (class, [at(0), at(1), at(2), at(3), at(4), at(5)])
        })
    }

    /// The empty cells that are not active.
    pub fn idle(&self) -> impl Iterator<Item = usize> {
        let firsts = (0..).step_by(LANES).zip(self.idle);
        firsts.flat_map(|(first, set)| ones(set).map(move |offset| first + offset as usize))
    }
}
