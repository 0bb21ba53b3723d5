//! The slopes of a lesson's loss. The way forward is the twin's own pass, and the way back goes
//! straight through each rounding.
//!
//! A layer's slopes are rounded to bytes, with a dither so that they are right on average. The way
//! back is then as quick as the way forward, and the same on every processor.

use std::array::from_fn;

use fearless_simd::{Bytes as _, Simd, SimdBase, f32x16, u32x16};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::*;

use super::correlation::correlate;
use super::lesson::{KEYS_PER_NAT, Lesson, VALUE_ONE, log_odds};
use super::parameters::{GAIN_ONE, Parameters, ROUNDER, Row};
use crate::hex::network::convolution::{Bytes, Kernels, QUAD, Quads, RUN, Sums, TILE};
use crate::hex::network::{Maps, Network, Verdict, adds_to_stream, tile_of};
use crate::train::{Losses, cross_entropy, logistic, softmax};
use crate::vectors::vectorised;

/// A value is one number where the priors are hundreds, so its loss counts for more.
pub(super) const VALUE_WEIGHT: f32 = 3.0;
/// The byte that stands for a slope of zero, and the most that one may differ from it.
const ZERO: u8 = 128;
const MOST_STEPS: f32 = 126.0;

/// A network, with its kernels also from the outputs to the inputs.
pub(super) struct Model {
    pub network: Network,
    /// By layer and tile, with what each gives where every slope is [`ZERO`].
    reversed: Vec<Vec<(Kernels, [Sums; RUN])>>,
}

/// The room that the way back works in, for one size of board. Each map is by tile and place.
pub(super) struct Trail {
    pub maps: Maps,
    /// The slopes of one layer's outputs, and of the stream.
    outputs: Vec<Vec<Row>>,
    stream: Vec<Vec<Row>>,
    /// A whole map of the slopes of that layer's sums.
    bytes: Vec<Vec<Bytes>>,
    slope_quads: Vec<Vec<Quads<i8>>>,
    /// Only one tile's.
    level_quads: Vec<Quads<u8>>,
    dither: [[u32; 16]; 2],
}

impl Model {
    pub fn new(weights: Weights) -> Model {
        let channels = weights.shape().channels;
        let zeros = vec![vec![[ZERO; TILE]; RUN]; channels.div_ceil(TILE)];
        let reversed = weights.layers().iter().map(|layer| {
            Vec::from_iter((0..zeros.len()).map(|tile| {
                let kernels = Kernels::new(channels, tile, |input, tap, output| {
                    layer.kernels[output][TAPS - 1 - tap][input]
                });
                let offsets = kernels.convolve(&zeros, 0, &[0; TAPS]);
                (kernels, offsets)
            }))
        });
        Model { reversed: reversed.collect(), network: Network::new(weights) }
    }

    pub fn trail(&self, size: usize, random: &mut ChaCha8Rng) -> Trail {
        let (maps, tiles) = (self.network.maps(size), self.reversed[0].len());
        let (grid, quarter) = (&maps.grid, maps.grid.span() / QUAD);
        Trail {
            outputs: vec![vec![[0.0; TILE]; grid.span()]; tiles],
            stream: vec![vec![[0.0; TILE]; grid.span()]; tiles],
            bytes: vec![vec![[ZERO; TILE]; grid.length()]; tiles],
            level_quads: vec![Quads([[0; QUAD]; TILE]); quarter + 2 * grid.margin()],
            slope_quads: vec![vec![Quads([[0; QUAD]; TILE]); quarter]; tiles],
            dither: random.random(),
            maps,
        }
    }

    /// Adds a lesson's slopes, but for those of the gains, and gives its losses.
    pub fn learn(&self, trail: &mut Trail, lesson: &Lesson, slopes: &mut Parameters) -> Losses {
        let verdict = self.network.pass(&mut trail.maps, lesson.planes.iter().copied());
        let (keys, priors) = key_slopes(&verdict, lesson);
        let odds = log_odds(&verdict);
        let pools =
            self.pool_slopes(&verdict, VALUE_WEIGHT * (logistic(odds) - lesson.chance), slopes);
        vectorised!(trail.start(&keys, &pools));
        for layer in (0..self.reversed.len()).rev() {
            vectorised!(simd => self.layer(simd, layer, trail, slopes));
        }
        Losses { priors, value: cross_entropy(odds, lesson.chance) }
    }

    /// Goes back through the value's two layers, from the slope of the log-odds.
    fn pool_slopes(&self, verdict: &Verdict, odds: f32, slopes: &mut Parameters) -> Vec<f32> {
        let (value, channels) = (self.network.weights().value(), verdict.pools.len());
        let add = |sums: &mut [f32], inputs: &[i32], slope: f32| {
            let inputs = inputs.iter().map(|&input| input as f32 / VALUE_ONE).chain([1.0]);
            sums.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += slope * input);
        };
        let (hidden_sums, odds_sums) =
            slopes.value.split_at_mut(value.hidden.len() * (channels + 1));
        add(odds_sums, &verdict.hidden, odds);
        let mut pools = vec![0.0; channels];
        for (unit, sums) in hidden_sums.chunks_mut(channels + 1).enumerate() {
            if verdict.hidden[unit] > 0 {
                let slope = odds * f32::from(value.odds[unit]) / VALUE_ONE;
                add(sums, &verdict.pools, slope);
                for (pool, &weight) in pools.iter_mut().zip(&value.hidden[unit]) {
                    *pool += slope * f32::from(weight) / (VALUE_ONE * VALUE_ONE);
                }
            }
        }
        pools
    }

    /// From the slopes of a layer's outputs, adds those of its weights and makes the layer before's.
    #[inline(always)]
    fn layer(&self, simd: impl Simd, index: usize, trail: &mut Trail, slopes: &mut Parameters) {
        let tiles = &self.network.layers[index];
        let slopes = &mut slopes.tiles[index * tiles.len()..][..tiles.len()];
        let gains = |tile: usize| tiles[tile].gains.map(|gain| f32::from(gain) / GAIN_ONE);
        let mut step = 0.0_f32;
        for (tile, slopes) in slopes.iter_mut().enumerate() {
            step = step.max(trail.measure(simd, tile, &gains(tile), &mut slopes.biases));
        }
        for tile in 0..tiles.len() {
            trail.round(simd, tile, &gains(tile), step);
        }
        let Trail { maps, outputs, stream, bytes, level_quads, slope_quads, .. } = trail;
        let (grid, levels) = (&maps.grid, &maps.levels[index]);
        let (starts, quarter) = (grid.starts(), grid.span() / QUAD);

        for (bytes, quads) in bytes.iter().zip(&mut *slope_quads) {
            fold(&bytes[grid.margin()..], quarter, quads, |byte| (byte ^ ZERO).cast_signed());
        }
        for (tile, levels) in levels.iter().enumerate() {
            fold(levels, quarter, level_quads, |level| level);
            for (slopes, slope_quads) in slopes.iter_mut().zip(&*slope_quads) {
                let inputs = slopes.kernels.len() / TAPS;
                for (rows, start) in slopes.kernels.chunks_mut(inputs).zip(starts) {
                    let sums = correlate(&level_quads[start..], slope_quads);
                    let rows = rows[TILE * tile..].as_flattened_mut();
                    for (slope, &sum) in rows.iter_mut().zip(sums.as_flattened()) {
                        *slope += step * sum as f32;
                    }
                }
            }
        }
        if index == 0 {
            return;
        }

        let through_stream = adds_to_stream(index - 1);
        let step = if through_stream { step / (1 << STREAM_SHIFT) as f32 } else { step };
        for (tile, (kernels, offsets)) in self.reversed[index].iter().enumerate() {
            let (outputs, levels) = (outputs[tile].as_chunks_mut::<RUN>().0, &levels[tile][..]);
            let runs = outputs.iter_mut().zip(stream[tile].as_chunks_mut::<RUN>().0);
            for (run, (outputs, stream)) in runs.enumerate() {
                let sums = kernels.convolve(bytes, RUN * run, &starts);
                let sums = sums.as_flattened().iter().zip(offsets.as_flattened());
                let levels = levels[grid.margin() + RUN * run..].as_flattened();
                let outputs = outputs.as_flattened_mut();
                for ((output, (sum, &offset)), &level) in outputs.iter_mut().zip(sums).zip(levels) {
                    *output = unless_cut_off(step * sum.wrapping_sub(offset) as f32, level);
                }
                if through_stream {
                    for (output, stream) in outputs.iter_mut().zip(stream.as_flattened_mut()) {
                        *output += *stream;
                        *stream = *output;
                    }
                }
            }
        }
    }
}

impl Trail {
    /// Sets the slopes of the last layer's outputs.
    #[inline(always)]
    fn start(&mut self, keys: &[f32], pools: &[f32]) {
        let (grid, tiles) = (&self.maps.grid, &self.maps.levels[self.maps.levels.len() - 1]);
        for (tile, levels) in tiles.iter().enumerate() {
            self.stream[tile].fill([0.0; TILE]);
            let pools = tile_of(pools, tile);
            for place in grid.places() {
                let levels = levels[grid.margin() + place];
                self.outputs[tile][place] = from_fn(|at| unless_cut_off(pools[at], levels[at]));
            }
        }
        for (place, key) in grid.places().zip(keys) {
            self.outputs[0][place][0] += key;
        }
    }

    /// Adds the slopes of a tile's biases, and gives the least that a step of a byte may be worth.
    #[inline(always)]
    fn measure(&self, simd: impl Simd, tile: usize, gains: &Row, biases: &mut Row) -> f32 {
        let (mut sums, mut greatest) = (halves(simd, biases), halves(simd, &[0.0; TILE]));
        for row in &self.outputs[tile] {
            for (half, slopes) in halves(simd, row).into_iter().enumerate() {
                sums[half] += slopes;
                greatest[half] = greatest[half].max(slopes.abs());
            }
        }
        biases.copy_from_slice(sums.map(|sums| *sums).as_flattened());
        let greatest = greatest.iter().flat_map(|half| **half).zip(gains);
        greatest.map(|(slope, gain)| slope * gain.abs()).fold(1e-20, f32::max) / MOST_STEPS
    }

    /// Makes a tile's `bytes`.
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S, tile: usize, gains: &Row, step: f32) {
        const GOLDEN_TURN: u32 = 0x9e37_79b9;
        let scales = halves(simd, &gains.map(|gain| 256.0 * gain / step));
        let mut dither = self.dither.map(|half| u32x16::from_slice(simd, &half));
        let bytes = &mut self.bytes[tile][self.maps.grid.margin()..];
        for (bytes, row) in bytes.iter_mut().zip(&self.outputs[tile]) {
            for (half, slopes) in halves(simd, row).into_iter().enumerate() {
                dither[half] += GOLDEN_TURN;
                let fine: u32x16<S> = (slopes * scales[half] + ROUNDER).bitcast();
                let steps = (fine + (dither[half] >> 24)) >> 8;
                bytes.as_chunks_mut::<16>().0[half] = from_fn(|at| steps[at] as u8 ^ ZERO);
            }
        }
        self.dither = dither.map(|half| *half);
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, row: &Row) -> [f32x16<S>; 2] {
    [f32x16::from_slice(simd, &row[..16]), f32x16::from_slice(simd, &row[16..])]
}

/// The slopes of the priors' cross-entropy with respect to each key, and that cross-entropy.
fn key_slopes(verdict: &Verdict, lesson: &Lesson) -> (Vec<f32>, f32) {
    let logit =
        |(cell, &key)| if lesson.is_empty(cell) { key as f32 / KEYS_PER_NAT } else { f32::MIN };
    let mut slopes = Vec::from_iter(verdict.keys.iter().enumerate().map(logit));
    softmax(&mut slopes);
    let mut loss = 0.0;
    for &(cell, share) in &lesson.choices {
        loss -= share * slopes[usize::from(cell)].ln();
        slopes[usize::from(cell)] -= share;
    }
    slopes.iter_mut().for_each(|slope| *slope /= KEYS_PER_NAT);
    (slopes, loss)
}

/// No slope passes a level that is at one of its limits, or a place that is not a cell.
#[inline(always)]
fn unless_cut_off(slope: f32, level: u8) -> f32 {
    if level.wrapping_sub(1) < MOST_LEVEL as u8 - 1 { slope } else { 0.0 }
}

/// Lays the quarters of a map side by side, so that a tap moves all four by the same step.
#[inline(always)]
fn fold<T>(map: &[Bytes], quarter: usize, quads: &mut [Quads<T>], convert: impl Fn(u8) -> T) {
    for (place, quads) in quads.iter_mut().enumerate() {
        let cells: [&Bytes; QUAD] = from_fn(|part| &map[place + part * quarter]);
        for (channel, quad) in quads.0.iter_mut().enumerate() {
            for (member, cell) in quad.iter_mut().zip(cells) {
                *member = convert(cell[channel]);
            }
        }
    }
}
