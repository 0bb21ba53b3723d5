//! Steps of learning: Muon (Jordan and others) for the kernels, and Adam (Kingma and Ba) for the rest.
//! Muon takes each tile of a layer by itself.
//!
//! Levels are never negative, so a change of a kernel or a gain would mostly move its output's mean.
//! Each step is therefore taken as if the inputs were centred, and the bias keeps the mean still.

use std::array::from_fn;

use sixfold_hdl::hex::Weights;

use super::parameters::{GAIN_ONE, Parameters, Row, Seat, TileParameters};
use crate::hex::network::convolution::TILE;
use crate::hex::network::{Maps, adds_to_stream, pooled};
use crate::train::Adam;
use crate::vectors::vectorised;

const MOMENTUM: f32 = 0.9;
/// The full sizes of a step: in a kernel's deviations, a gain's nats, a bias's levels, and the
/// value's own units.
const KERNEL_RATE: f32 = 0.005;
const GAIN_RATE: f32 = 0.002;
const BIAS_RATE: f32 = 0.008;
const VALUE_RATE: f32 = 0.0005;

pub(super) struct Optimiser {
    /// The running mean of the kernels' slopes.
    means: Parameters,
    seats: Vec<Seat>,
    /// For each tile's gains and biases, and for the value.
    tiles: Vec<[Adam; 2]>,
    value: Adam,
    /// The running mean of each layer's inputs.
    levels: Vec<Vec<f32>>,
    seen: u32,
}

impl Optimiser {
    pub fn new(weights: &Weights) -> Optimiser {
        Optimiser {
            means: Parameters::zeros(weights),
            seats: Seat::all(weights).collect(),
            tiles: Seat::all(weights).map(|_| Default::default()).collect(),
            value: Adam::default(),
            levels: vec![vec![0.0; weights.shape().channels]; weights.layers().len()],
            seen: 0,
        }
    }

    /// Takes note of the levels of one pass.
    pub fn observe(&mut self, maps: &Maps) {
        self.seen = (self.seen + 1).min(100);
        let cells = maps.grid.size().pow(2) as f32;
        for (means, map) in self.levels.iter_mut().zip(&maps.levels) {
            for (mean, pool) in means.iter_mut().zip(pooled(map)) {
                *mean += (pool as f32 / cells - *mean) / self.seen as f32;
            }
        }
    }

    /// One step, at the share `pace` of the full rates.
    pub fn step(&mut self, parameters: &mut Parameters, mut slopes: Parameters, pace: f32) {
        for (index, (tile, slopes)) in
            parameters.tiles.iter_mut().zip(&mut slopes.tiles).enumerate()
        {
            vectorised!(self.step_tile(index, tile, slopes, pace));
        }
        self.value.step(&mut parameters.value, &slopes.value, |_| pace * VALUE_RATE);
    }

    #[inline(always)]
    fn step_tile(
        &mut self,
        index: usize,
        tile: &mut TileParameters,
        slopes: &mut TileParameters,
        pace: f32,
    ) {
        let (seat, means) = (self.seats[index], &mut self.means.tiles[index]);
        let levels = &self.levels[seat.layer][..seat.inputs];
        let (gains, before) = (tile.whole_gains(), mean_outputs(tile, seat, levels));
        let rows = slopes.kernels.iter_mut().zip(&mut means.kernels).zip(tile.whole_kernels(seat));
        for (((slope, mean), weights), level) in rows.zip(levels.iter().cycle()) {
            for at in 0..TILE {
                slope[at] -= level * slopes.biases[at] * gains[at] / GAIN_ONE;
                slopes.log_gains[at] += slope[at] * weights[at];
                mean[at] += (1.0 - MOMENTUM) * (slope[at] - mean[at]) + 1e-20;
                slope[at] += MOMENTUM * (mean[at] - slope[at]);
            }
        }
        orthogonalise(&mut slopes.kernels);
        let size = pace * KERNEL_RATE * (slopes.kernels.len() as f32).sqrt();
        for (row, direction) in tile.kernels.iter_mut().zip(&slopes.kernels) {
            *row = from_fn(|at| row[at] - size * direction[at]);
        }
        tile.normalise();

        let [gain_steps, bias_steps] = &mut self.tiles[index];
        gain_steps.step(&mut tile.log_gains, &slopes.log_gains, |_| pace * GAIN_RATE);
        let rate = BIAS_RATE * if adds_to_stream(seat.layer) { 2.0 } else { 1.0 };
        bias_steps.step(&mut tile.biases, &slopes.biases, |_| pace * rate);
        let after = mean_outputs(tile, seat, levels);
        tile.biases = from_fn(|at| tile.biases[at] + before[at] - after[at]);
    }
}

/// What a tile gives for its mean inputs, without its biases.
#[inline(always)]
fn mean_outputs(tile: &TileParameters, seat: Seat, levels: &[f32]) -> Row {
    let (mut sums, gains) = ([0.0; TILE], tile.whole_gains());
    for (weights, level) in tile.whole_kernels(seat).zip(levels.iter().cycle()) {
        sums = from_fn(|at| sums[at] + level * weights[at]);
    }
    from_fn(|at| sums[at] * gains[at] / GAIN_ONE)
}

/// Brings a tall matrix's singular values near to one, by Newton and Schulz's iteration.
#[inline(always)]
fn orthogonalise(rows: &mut [Row]) {
    const POLYNOMIAL: [f32; 3] = [3.4445, -4.775, 2.0315];
    let norm = rows.as_flattened().iter().map(|number| number * number).sum::<f32>().sqrt();
    rows.as_flattened_mut().iter_mut().for_each(|number| *number /= norm + 1e-12);
    for _ in 0..5 {
        let mut gram = [[0.0; TILE]; TILE];
        for (at, products) in gram.iter_mut().enumerate() {
            *products = combined(rows.iter().map(|row| row[at]), rows);
        }
        let mut factor = gram;
        for (diagonal, row) in factor.iter_mut().enumerate() {
            let square = combined(row.iter().copied(), &gram);
            *row = from_fn(|at| POLYNOMIAL[1] * row[at] + POLYNOMIAL[2] * square[at]);
            row[diagonal] += POLYNOMIAL[0];
        }
        for row in rows.iter_mut() {
            *row = combined(row.iter().copied(), &factor);
        }
    }
}

/// The sum of the rows, each times its factor.
#[inline(always)]
fn combined(factors: impl Iterator<Item = f32>, rows: &[Row]) -> Row {
    let mut sums = [0.0; TILE];
    for (factor, row) in factors.zip(rows) {
        sums.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
    }
    sums
}
