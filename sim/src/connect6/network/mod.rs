//! The network's twin. The gateware streams every place through every layer; this visits only the
//! active cells and the live windows, since all the others add zero.

mod patterns;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u32x8};
use sixfold_hdl::connect6::network::shape::*;
use sixfold_hdl::connect6::network::{NetworkWeights, Table};
use sixfold_hdl::connect6::sizes::{MAX_SURPRISAL, ODDS_BITS, TENSIONS};
use sixfold_hdl::job::SEED_BITS;

use super::cell::Side;
use super::pages::Page;
use super::stones::{AREA, CELLS, Stones};
use crate::vectors::vectorised;
pub(super) use patterns::{Patterns, ROOM};

const RANKS_A_VECTOR: usize = 8;

/// One stage's tables, laid out for vector code.
#[repr(align(64))]
struct Stage {
    embedding: [[i16; EMBEDDED]; 2 * PATTERNS],
    mixing: [[i16; MIXED]; EMBEDDED + MESSAGES],
    mixing_biases: [i16; MIXED],
    priors: [i16; MIXED],
    windows: [[i16; MESSAGES]; WINDOW_CLASSES],
}

/// The weights of one search, and the last position that went through them.
#[repr(align(64))]
pub(super) struct Network {
    stages: [Stage; STAGES],
    hidden: [[i32; HIDDEN]; CHANNELS],
    hidden_biases: [[i16; HIDDEN]; TENSIONS],
    gains: [i16; HIDDEN],
    bias: i16,
    dither: [i16; AREA],

    patterns: Patterns,
    /// By place, and zero where no cell is active.
    embedded: [[i16; EMBEDDED]; ROOM],
    /// By place: the sum of the windows through it.
    gathered: [[i16; MESSAGES]; ROOM],
    /// Each active cell's key, above its place inverted so that the earlier wins a tie. Zeros fill
    /// the last vector.
    ranks: Vec<u32>,
    pools: [u16; CHANNELS],
}

/// Shifts each sum down, and holds it within a channel's range.
#[inline(always)]
fn activate<S: Simd, V: SimdInt<S, Element = i16>>(sums: V, shift: usize) -> V {
    (sums >> shift as u32).max(0).min(CHANNEL_MAX)
}

fn rank_of(key: u16, place: usize) -> u32 {
    u32::from(key) << 16 | u32::from(!(place as u16))
}

impl Network {
    pub fn new(weights: &NetworkWeights, seed: u16) -> Network {
        fn row<const N: usize>(weights: &NetworkWeights, table: Table, row: usize) -> [i16; N] {
            weights.numbers(table).as_chunks().0[row]
        }
        let stages = from_fn(|stage| Stage {
            embedding: from_fn(|at| row(weights, Table::Embedding, stage * 2 * PATTERNS + at)),
            mixing: from_fn(|at| row(weights, Table::Mixing, at)),
            mixing_biases: row(weights, Table::MixingBiases, stage),
            priors: row(weights, Table::Priors, stage),
            windows: from_fn(|at| {
                row(weights, Table::Windows, stage * WINDOW_CLASSES + at)
                    .map(|bias| bias << WINDOW_SHIFT)
            }),
        });
        let mut register = DITHER_START | (seed % (1 << SEED_BITS));
        let dither = from_fn(|_| {
            let low = register % (1 << DITHER_BITS);
            register = (register >> 1) ^ ((register & 1) * DITHER_TAPS);
            low as i16
        });
        Network {
            stages,
            hidden: from_fn(|at| row(weights, Table::Hidden, at).map(i32::from)),
            hidden_biases: from_fn(|at| row(weights, Table::HiddenBiases, at)),
            gains: row(weights, Table::Gains, 0),
            bias: weights.get(Table::Bias, 0, 0),
            dither,
            patterns: Patterns::default(),
            embedded: [[0; EMBEDDED]; ROOM],
            gathered: [[0; MESSAGES]; ROOM],
            ranks: Vec::new(),
            pools: [0; CHANNELS],
        }
    }

    /// Looks at a position in which `side` is to lay its first stone, or its `second`.
    pub fn pass(&mut self, stones: &Stones, side: Side, second: bool) -> Pass<'_> {
        for place in self.patterns.active.iter() {
            self.embedded[place] = [0; EMBEDDED];
        }
        self.patterns.read(stones, side);
        vectorised!(simd => self.embed(simd, second.into()));
        vectorised!(simd => self.exchange(simd, second.into()));
        vectorised!(simd => self.mix(simd, second.into()));
        Pass(self)
    }

    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S, stage: usize) {
        let embedding = &self.stages[stage].embedding;
        for place in self.patterns.active.iter() {
            let mut sums = i16x16::splat(simd, 0);
            for row in self.patterns.rows(place) {
                sums += i16x16::from_slice(simd, &embedding[row]);
            }
            activate(sums, 0).store_slice(&mut self.embedded[place]);
            self.gathered[place] = [0; MESSAGES];
        }
    }

    /// Each live window sums its cells' messages, and sends the result back to all six.
    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S, stage: usize) {
        self.exchange_along::<S, 0>(simd, stage);
        self.exchange_along::<S, 1>(simd, stage);
        self.exchange_along::<S, 2>(simd, stage);
        self.exchange_along::<S, 3>(simd, stage);
    }

    #[inline(always)]
    fn exchange_along<S: Simd, const LINE: usize>(&mut self, simd: S, stage: usize) {
        let biases = &self.stages[stage].windows;
        for (class, places) in self.patterns.windows(LINE) {
            let mut sums = i16x8::from_slice(simd, &biases[class]);
            for place in places {
                sums += i16x8::from_slice(simd, &self.embedded[place][..MESSAGES]);
            }
            let reply = activate(sums, WINDOW_SHIFT);
            for place in places {
                let gathered = &mut self.gathered[place];
                (i16x8::from_slice(simd, gathered) + reply).store_slice(gathered);
            }
        }
    }

    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S, stage: usize) {
        let Stage { mixing, mixing_biases, priors, .. } = &self.stages[stage];
        let zero = i16x16::splat(simd, 0);
        let mut pools = (zero, i16x8::splat(simd, 0), zero);
        self.ranks.clear();
        self.ranks.resize(self.patterns.active.iter().len().next_multiple_of(RANKS_A_VECTOR), 0);
        for place in self.patterns.active.iter() {
            let gathered = activate(i16x8::from_slice(simd, &self.gathered[place]), GATHER_SHIFT);
            gathered.store_slice(&mut self.gathered[place]);
            pools.0 += i16x16::from_slice(simd, &self.embedded[place]);
            pools.1 += gathered;
        }
        for (place, rank) in self.patterns.active.iter().zip(&mut self.ranks) {
            let mut sums = i16x16::from_slice(simd, mixing_biases);
            for (&input, row) in self.embedded[place].iter().zip(mixing) {
                sums += i16x16::from_slice(simd, row) * input;
            }
            for (&input, row) in self.gathered[place].iter().zip(&mixing[EMBEDDED..]) {
                sums += i16x16::from_slice(simd, row) * input;
            }
            let mixed = activate(sums, MIX_SHIFT);
            pools.2 += mixed;

            let logit = (mixed * i16x16::from_slice(simd, priors)).reduce_sum() >> PRIOR_SHIFT;
            let key = logit.wrapping_add(self.dither[place]).wrapping_add(1 << (KEY_BITS - 1));
            *rank = rank_of(key.clamp(IDLE_KEY as i16 + 1, (1 << KEY_BITS) - 1) as u16, place);
        }
        let sums = pools.0.to_array().into_iter().chain(*pools.1).chain(*pools.2);
        for (pool, sum) in self.pools.iter_mut().zip(sums) {
            *pool = sum as u16 >> POOL_SHIFT;
        }
    }
}

/// The best of `ranks` that is below `cursor`, or else zero.
#[inline(always)]
fn best_below<S: Simd>(simd: S, ranks: &[u32], cursor: u32) -> u32 {
    // Those that are not below the cursor wrap round to the bottom.
    let mut best = u32x8::splat(simd, cursor.wrapping_neg());
    for ranks in ranks.as_chunks::<RANKS_A_VECTOR>().0 {
        best = best.max(u32x8::from_slice(simd, ranks) - cursor);
    }
    best.reduce_max().wrapping_add(cursor)
}

/// What the network has made of a position.
pub(super) struct Pass<'a>(&'a Network);

impl Pass<'_> {
    /// The biased log-odds that the side to move wins.
    pub fn odds(&self, tension: usize) -> u8 {
        let Network { hidden, hidden_biases, gains, bias, pools, .. } = self.0;
        let mut sums = [0i32; HIDDEN];
        vectorised!(for (&pool, row) in pools.iter().zip(hidden) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(weight.wrapping_mul(pool.into()));
            }
        });
        let share = |unit: usize| {
            let level = (sums[unit] >> HIDDEN_SHIFT) + i32::from(hidden_biases[tension][unit]);
            level.clamp(0, (1 << HIDDEN_BITS) - 1) * i32::from(gains[unit])
        };
        let odds = ((0..HIDDEN).map(share).sum::<i32>() >> GAIN_SHIFT) + i32::from(*bias);
        (odds + (1 << (ODDS_BITS - 1))).clamp(0, (1 << ODDS_BITS) - 1) as u8
    }

    /// The best cells, best first, as far as there are any.
    fn best(&self) -> impl Iterator<Item = u32> {
        let mut cursor = u32::MAX;
        let active = std::iter::from_fn(move || {
            cursor = vectorised!(simd => best_below(simd, &self.0.ranks, cursor));
            (cursor != 0).then_some(cursor)
        });
        active.chain(self.0.patterns.idle().map(|place| rank_of(IDLE_KEY, place)))
    }

    pub fn page(&self, number: usize) -> Page {
        let mut page =
            Page { number: number as u8, cells: [Page::NONE; PAGE], surprisals: [0; PAGE] };
        let mut top = 0;
        for (rank, found) in self.best().take(PAGE * (number + 1)).enumerate() {
            let (key, place) = (found >> 16, !found as u16);
            top = key.max(top);
            if let Some(at) = rank.checked_sub(PAGE * number) {
                page.cells[at] = CELLS[usize::from(place)];
                page.surprisals[at] = ((top - key) >> KEY_SHIFT).min(MAX_SURPRISAL.into()) as u8;
            }
        }
        page
    }
}
