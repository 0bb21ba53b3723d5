//! Steps of learning: Muon (Jordan and others) for the kernels, and Adam (Kingma and Ba) for the rest.
//!
//! Levels are never negative, so a change of a kernel or a gain would mostly move its output's mean.
//! Each step is therefore taken as if the inputs were centred, and the bias keeps the mean still.

use std::array::from_fn;

use sixfold_hdl::hex::network::shape::CHANNELS;

use super::parameters::{GAIN_ONE, LayerParameters, Parameters, Row, inputs};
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
    /// For each layer's gains and biases, and for the value.
    layers: Vec<[Adam; 2]>,
    value: Adam,
    /// The running mean of each layer's inputs.
    levels: Vec<Row>,
    seen: u32,
}

impl Optimiser {
    pub fn new(layers: usize) -> Optimiser {
        Optimiser {
            means: Parameters::zeros(layers),
            layers: vec![Default::default(); layers],
            value: Adam::default(),
            levels: vec![[0.0; CHANNELS]; layers],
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
        for (index, (layer, slopes)) in
            parameters.layers.iter_mut().zip(&mut slopes.layers).enumerate()
        {
            vectorised!(self.step_layer(index, layer, slopes, pace));
        }
        self.value.step(&mut parameters.value, &slopes.value, |_| pace * VALUE_RATE);
    }

    #[inline(always)]
    fn step_layer(
        &mut self,
        index: usize,
        layer: &mut LayerParameters,
        slopes: &mut LayerParameters,
        pace: f32,
    ) {
        let means = &mut self.means.layers[index];
        let levels = &self.levels[index][..inputs(index)];
        let (gains, before) = (layer.whole_gains(), mean_outputs(layer, index, levels));
        let rows =
            slopes.kernels.iter_mut().zip(&mut means.kernels).zip(layer.whole_kernels(index));
        for (((slope, mean), weights), level) in rows.zip(levels.iter().cycle()) {
            for at in 0..CHANNELS {
                slope[at] -= level * slopes.biases[at] * gains[at] / GAIN_ONE;
                slopes.log_gains[at] += slope[at] * weights[at];
                mean[at] += (1.0 - MOMENTUM) * (slope[at] - mean[at]) + 1e-20;
                slope[at] += MOMENTUM * (mean[at] - slope[at]);
            }
        }
        orthogonalise(&mut slopes.kernels);
        let size = pace * KERNEL_RATE * (slopes.kernels.len() as f32).sqrt();
        for (row, direction) in layer.kernels.iter_mut().zip(&slopes.kernels) {
            *row = from_fn(|at| row[at] - size * direction[at]);
        }
        layer.normalise();

        let [gain_steps, bias_steps] = &mut self.layers[index];
        gain_steps.step(&mut layer.log_gains, &slopes.log_gains, |_| pace * GAIN_RATE);
        let rate = BIAS_RATE * if adds_to_stream(index) { 2.0 } else { 1.0 };
        bias_steps.step(&mut layer.biases, &slopes.biases, |_| pace * rate);
        let after = mean_outputs(layer, index, levels);
        layer.biases = from_fn(|at| layer.biases[at] + before[at] - after[at]);
    }
}

/// What a layer gives for its mean inputs, without its biases.
#[inline(always)]
fn mean_outputs(layer: &LayerParameters, index: usize, levels: &[f32]) -> Row {
    let (mut sums, gains) = ([0.0; CHANNELS], layer.whole_gains());
    for (weights, level) in layer.whole_kernels(index).zip(levels.iter().cycle()) {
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
        let mut gram = [[0.0; CHANNELS]; CHANNELS];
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
    let mut sums = [0.0; CHANNELS];
    for (factor, row) in factors.zip(rows) {
        sums.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
    }
    sums
}
