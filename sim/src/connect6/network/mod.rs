//! The network's twin. The gateware streams every place through every layer; this visits only the
//! active cells and the live windows, since all the others add zero.
//!
//! A layer's channels are split into vectors, and zero weights fill the last. Each vector has its
//! own plane of places and its own strip of every table, so a wider network only has more of them.

mod patterns;
#[cfg(test)]
mod taps;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u32x8};
use sixfold_hdl::connect6::network::shape::*;
use sixfold_hdl::connect6::network::{NetworkWeights, Table, Tables};
use sixfold_hdl::connect6::sizes::{MAX_SURPRISAL, ODDS_BITS};
use sixfold_hdl::job::SEED_BITS;

use super::cell::Side;
use super::pages::Page;
use super::stones::{AREA, Plane, Stones};
use crate::vectors::vectorised;
pub(super) use patterns::{Patterns, ROOM};

/// The channels of a vector. One of messages has half as many, since the exchange is most of the work.
const LANES: usize = 16;
const HALF: usize = LANES / 2;
const RANKS_A_VECTOR: usize = 8;

/// So many rows of a table, for one vector.
type Strip<const ROWS: usize, const WIDTH: usize> = Plane<[i16; WIDTH], ROWS>;
/// One vector's levels, by place.
type Levels<const WIDTH: usize> = Plane<[i16; WIDTH], ROOM>;

struct Embedded {
    tables: [Strip<{ 2 * PATTERNS }, LANES>; STAGES],
    /// Zero where no cell is active.
    levels: Levels<LANES>,
}

struct Gathered {
    biases: [Strip<WINDOW_CLASSES, HALF>; STAGES],
    levels: Levels<HALF>,
}

struct Mixed {
    /// The mixing weights from each vector of inputs.
    embedded: Vec<Strip<LANES, LANES>>,
    gathered: Vec<Strip<HALF, LANES>>,
    biases: [[i16; LANES]; STAGES],
    priors: [[i16; LANES]; STAGES],
    levels: Levels<LANES>,
}

/// The weights of one search, and the last position that went through them.
pub(super) struct Network {
    weights: Tables<i16>,
    dither: [i16; AREA],
    patterns: Patterns,
    embedded: Vec<Embedded>,
    gathered: Vec<Gathered>,
    mixed: Vec<Mixed>,
    /// Each active cell's key, above its place inverted so that the earlier wins a tie. Zeros fill
    /// the last vector.
    ranks: Vec<u32>,
    pools: Vec<i16>,
}

/// Shifts each sum down, and holds it within a channel's range.
#[inline(always)]
fn activate<S: Simd, V: SimdInt<S, Element = i16>>(sums: V, shift: usize) -> V {
    (sums >> shift as u32).max(0).min(CHANNEL_MAX)
}

/// Adds the products of one vector of inputs. A sum of many would overflow, so it is kept in two
/// parts: what its shift will leave, and what that will drop.
#[inline(always)]
fn add_products<S: Simd, const ROWS: usize>(
    [kept, dropped]: &mut [i16x16<S>; 2],
    inputs: &[i16; ROWS],
    weights: &Strip<ROWS, LANES>,
) {
    let mut sums = *dropped;
    for (&input, row) in inputs.iter().zip(&weights.0) {
        sums += i16x16::from_slice(sums.simd, row) * input;
    }
    *kept += sums >> MIX_SHIFT as u32;
    *dropped = sums & ((1 << MIX_SHIFT) - 1);
}

fn rank_of(key: u16, place: usize) -> u32 {
    u32::from(key) << 16 | u32::from(!(place as u16))
}

impl Network {
    pub fn new(weights: &NetworkWeights, seed: u16) -> Network {
        let shape = weights.shape();
        let [embedded, mixed, hidden] =
            [shape.embedded, shape.mixed, shape.hidden].map(|width| width.next_multiple_of(LANES));
        let messages = shape.messages.next_multiple_of(HALF);
        let weights =
            Tables::zeros(Shape { embedded, messages, mixed, hidden, ..shape }).overlaid(weights);
        let new_embedded = |vector| Embedded {
            tables: from_fn(|stage| {
                Plane(weights.strip(Table::Embedding, stage * 2 * PATTERNS, vector))
            }),
            levels: Plane([[0; LANES]; ROOM]),
        };
        let new_gathered = |vector| Gathered {
            biases: from_fn(|stage| {
                let biases = weights.strip(Table::Windows, stage * WINDOW_CLASSES, vector);
                Plane(biases.map(|row| row.map(|bias| bias << WINDOW_SHIFT)))
            }),
            levels: Plane([[0; HALF]; ROOM]),
        };
        let new_mixed = |vector| Mixed {
            embedded: ((0..embedded).step_by(LANES))
                .map(|first| Plane(weights.strip(Table::Mixing, first, vector)))
                .collect(),
            gathered: ((embedded..embedded + messages).step_by(HALF))
                .map(|first| Plane(weights.strip(Table::Mixing, first, vector)))
                .collect(),
            biases: weights.strip(Table::MixingBiases, 0, vector),
            priors: weights.strip(Table::Priors, 0, vector),
            levels: Plane([[0; LANES]; ROOM]),
        };
        let mut register = DITHER_START | (seed % (1 << SEED_BITS));
        let dither = from_fn(|_| {
            let low = register % (1 << DITHER_BITS);
            register = (register >> 1) ^ ((register & 1) * DITHER_TAPS);
            low as i16
        });
        Network {
            dither,
            patterns: Patterns::default(),
            embedded: (0..embedded / LANES).map(new_embedded).collect(),
            gathered: (0..messages / HALF).map(new_gathered).collect(),
            mixed: (0..mixed / LANES).map(new_mixed).collect(),
            ranks: Vec::new(),
            pools: Vec::new(),
            weights,
        }
    }

    /// Looks at a position in which `side` is to lay its first stone, or its `second`.
    pub fn pass(&mut self, stones: &Stones, side: Side, second: bool) -> Pass<'_> {
        for Embedded { levels, .. } in &mut self.embedded {
            self.patterns.active.iter().for_each(|place| levels.0[place] = [0; LANES]);
        }
        self.patterns.read(stones, side, self.weights.shape());
        self.pools.clear();
        vectorised!(simd => self.embed(simd, second.into()));
        vectorised!(simd => self.exchange(simd, second.into()));
        // With one vector of each kind, the compiler keeps the weights in registers.
        match [self.embedded.len(), self.gathered.len(), self.mixed.len()] {
            [1, 1, 1] => vectorised!(simd => self.mix(simd, second.into(), [1, 1, 1])),
            vectors => vectorised!(simd => self.mix(simd, second.into(), vectors)),
        }
        Pass(self)
    }

    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S, stage: usize) {
        for Embedded { tables, levels } in &mut self.embedded {
            let (table, mut pools) = (&tables[stage].0, i16x16::splat(simd, 0));
            for place in self.patterns.active.iter() {
                let mut sums = i16x16::splat(simd, 0);
                for row in self.patterns.rows(place) {
                    sums += i16x16::from_slice(simd, &table[row]);
                }
                activate(sums, 0).store_slice(&mut levels.0[place]);
                pools += activate(sums, 0);
            }
            self.pools.extend((pools >> POOL_SHIFT as u32).to_array());
        }
    }

    /// Each live window sums its cells' messages, and sends the result back to all six.
    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S, stage: usize) {
        let patterns = &self.patterns;
        for (vector, Gathered { biases, levels }) in self.gathered.iter_mut().enumerate() {
            let (messages, half) = (&self.embedded[vector / 2].levels, vector % 2);
            patterns.active.iter().for_each(|place| levels.0[place] = [0; HALF]);
            exchange_along::<S, 0>(simd, patterns, &biases[stage], messages, half, levels);
            exchange_along::<S, 1>(simd, patterns, &biases[stage], messages, half, levels);
            exchange_along::<S, 2>(simd, patterns, &biases[stage], messages, half, levels);
            exchange_along::<S, 3>(simd, patterns, &biases[stage], messages, half, levels);
            let mut pools = i16x8::splat(simd, 0);
            for place in patterns.active.iter() {
                let gathered = activate(i16x8::from_slice(simd, &levels.0[place]), GATHER_SHIFT);
                gathered.store_slice(&mut levels.0[place]);
                pools += gathered;
            }
            self.pools.extend((pools >> POOL_SHIFT as u32).to_array());
        }
    }

    /// The mixing layer and the priors, for so many vectors of each kind.
    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S, stage: usize, [embedded, gathered, mixed]: [usize; 3]) {
        let (active, zero) = (&self.patterns.active, i16x16::splat(simd, 0));
        for vector in &mut self.mixed[..mixed] {
            let (biases, mut pools) = (i16x16::from_slice(simd, &vector.biases[stage]), zero);
            let (from_embedded, from_gathered) =
                (&vector.embedded[..embedded], &vector.gathered[..gathered]);
            let (embedded, gathered) = (&self.embedded[..embedded], &self.gathered[..gathered]);
            for place in active.iter() {
                let mut sums = [zero, biases];
                for (inputs, weights) in embedded.iter().zip(from_embedded) {
                    add_products(&mut sums, &inputs.levels.0[place], weights);
                }
                for (inputs, weights) in gathered.iter().zip(from_gathered) {
                    add_products(&mut sums, &inputs.levels.0[place], weights);
                }
                activate(sums[0], 0).store_slice(&mut vector.levels.0[place]);
                pools += activate(sums[0], 0);
            }
            self.pools.extend((pools >> POOL_SHIFT as u32).to_array());
        }
        self.ranks.clear();
        self.ranks.resize(active.iter().len().next_multiple_of(RANKS_A_VECTOR), 0);
        let mixed = &self.mixed[..mixed];
        for (place, rank) in active.iter().zip(&mut self.ranks) {
            let mut logit = 0;
            for Mixed { priors, levels, .. } in mixed {
                let levels = i16x16::from_slice(simd, &levels.0[place]);
                logit +=
                    i32::from((levels * i16x16::from_slice(simd, &priors[stage])).reduce_sum());
            }
            let key =
                (logit >> PRIOR_SHIFT) + i32::from(self.dither[place]) + (1 << (KEY_BITS - 1));
            *rank = rank_of(key.clamp(i32::from(IDLE_KEY) + 1, (1 << KEY_BITS) - 1) as u16, place);
        }
    }
}

/// The exchange in one direction, of one `half` of a vector of embedded channels.
#[inline(always)]
fn exchange_along<S: Simd, const LINE: usize>(
    simd: S,
    patterns: &Patterns,
    biases: &Strip<WINDOW_CLASSES, HALF>,
    messages: &Levels<LANES>,
    half: usize,
    gathered: &mut Levels<HALF>,
) {
    for (class, places) in patterns.windows(LINE) {
        let mut sums = i16x8::from_slice(simd, &biases.0[class]);
        for place in places {
            sums += i16x8::from_slice(simd, &messages.0[place][half * HALF..][..HALF]);
        }
        let reply = activate(sums, WINDOW_SHIFT);
        for place in places {
            let gathered = &mut gathered.0[place];
            (i16x8::from_slice(simd, gathered) + reply).store_slice(gathered);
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
        let Network { weights, pools, .. } = self.0;
        let (vectors, mut total) = (weights.shape().hidden / LANES, 0);
        let hidden = weights.of(Table::Hidden).as_chunks::<LANES>().0;
        vectorised!(for vector in 0..vectors {
            let mut sums = [0i32; LANES];
            for (&pool, row) in pools.iter().zip(hidden.chunks_exact(vectors)) {
                for (sum, &weight) in sums.iter_mut().zip(&row[vector]) {
                    *sum = sum.wrapping_add(i32::from(weight) * i32::from(pool));
                }
            }
            let [biases]: [[i16; LANES]; 1] = weights.strip(Table::HiddenBiases, tension, vector);
            let [gains]: [[i16; LANES]; 1] = weights.strip(Table::Gains, 0, vector);
            for unit in 0..LANES {
                let level = (sums[unit] >> HIDDEN_SHIFT) + i32::from(biases[unit]);
                let share = level.clamp(0, (1 << HIDDEN_BITS) - 1) * i32::from(gains[unit]);
                total = share.wrapping_add(total);
            }
        });
        let odds = (total >> GAIN_SHIFT) + i32::from(weights.of(Table::Bias)[0]);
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
        let rows = self.0.weights.shape().streamed_rows(self.0.patterns.view.len()) as u8;
        let mut page =
            Page { number: number as u8, rows, cells: [Page::NONE; PAGE], surprisals: [0; PAGE] };
        let mut top = 0;
        for (rank, found) in self.best().take(PAGE * (number + 1)).enumerate() {
            let (key, place) = (found >> 16, !found as u16);
            top = key.max(top);
            if let Some(at) = rank.checked_sub(PAGE * number) {
                page.cells[at] = self.0.patterns.cell(place.into());
                page.surprisals[at] = ((top - key) >> KEY_SHIFT).min(MAX_SURPRISAL.into()) as u8;
            }
        }
        page
    }
}
