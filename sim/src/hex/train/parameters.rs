//! The network in floats, which take steps too small for its whole numbers to show.

use std::array::from_fn;

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sixfold_hdl::hex::network::shape::*;
use sixfold_hdl::hex::{Layer, Weights};

use super::lesson::VALUE_ONE;

/// A number for each output channel.
pub(super) type Row = [f32; CHANNELS];

/// A layer's gains and biases count in such parts of one.
pub(super) const GAIN_ONE: f32 = (1 << GAIN_SHIFT) as f32;
/// Added to a float, this leaves the nearest whole number in the lowest bits, and no fraction.
pub(super) const ROUNDER: f32 = (3 << 22) as f32;

/// The parameters of a network, or the slopes of a loss with respect to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameters {
    pub layers: Vec<LayerParameters>,
    /// The hidden units' weights and biases, and then those of the odds.
    pub value: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LayerParameters {
    /// By tap and input. Each output's column has a deviation of one.
    pub kernels: Vec<Row>,
    pub log_gains: Row,
    pub biases: Row,
}

/// The first layer sees each plane at four levels, so four of its signs make one weight.
pub(super) fn inputs(layer: usize) -> usize {
    if layer == 0 { PLANES } else { CHANNELS }
}

fn most_weight(layer: usize) -> f32 {
    ((1 << (CHANNELS / inputs(layer))) - 1) as f32
}

/// The whole weights that a deviation is worth. Nearly half of a ternary kernel is then zero.
fn spread(layer: usize) -> f32 {
    if layer == 0 { 5.0 } else { 0.85 }
}

impl Parameters {
    pub fn zeros(layers: usize) -> Parameters {
        let layer = |index| LayerParameters {
            kernels: vec![[0.0; CHANNELS]; TAPS * inputs(index)],
            log_gains: [0.0; CHANNELS],
            biases: [0.0; CHANNELS],
        };
        let value = vec![0.0; HIDDEN * (CHANNELS + 1) + HIDDEN + 1];
        Parameters { layers: (0..layers).map(layer).collect(), value }
    }

    /// Floats that round to about these weights. A kernel or a hidden unit that is all zeros could
    /// never learn, so it becomes a random one.
    pub fn near(weights: &Weights, random: &mut ChaCha8Rng) -> Parameters {
        let layer = |(index, layer): (usize, &Layer)| {
            let inputs = inputs(index);
            let signs = layer.gains.map(|gain| if gain < 0 { -1.0 } else { 1.0 });
            // Noise keeps equal weights from all flipping at once. A sparse kernel is scaled up
            // the most, and so may have the least.
            let noises = layer.kernels.map(|kernel| {
                let used = kernel.as_flattened().iter().filter(|&&sign| sign != 0).count();
                (0.45 * (used.max(1) as f32 / (TAPS * CHANNELS) as f32).sqrt()).min(0.35)
            });
            let mut number = |row: usize, output: usize| {
                let bits = layer.kernels[output][row / inputs].iter().skip(row % inputs);
                let whole = bits.step_by(inputs).rev().fold(0, |sum, &bit| 2 * sum + bit);
                signs[output] * f32::from(whole) + noises[output] * random.random_range(-1.0..1.0)
            };
            let mut layer = LayerParameters {
                kernels: (0..TAPS * inputs)
                    .map(|row| from_fn(|output| number(row, output)))
                    .collect(),
                log_gains: layer.gains.map(|gain| f32::from(gain.abs().max(1)).ln()),
                biases: layer.biases.map(|bias| bias as f32 / GAIN_ONE),
            };
            layer.normalise();
            layer
        };
        let layers = weights.layers().iter().enumerate().map(layer).collect();
        let float = |&weight: &i16| f32::from(weight) / VALUE_ONE;
        let mut value = Vec::new();
        for unit in &weights.value().hidden {
            if unit.iter().all(|&weight| weight == 0) {
                value.extend((0..CHANNELS).map(|_| random.random_range(-0.1..0.1)).chain([0.5]));
            } else {
                value.extend(unit.iter().map(float));
            }
        }
        value.extend(weights.value().odds.iter().map(float));
        Parameters { layers, value }
    }

    /// The nearest weights. The rest comes from `base`, which has as many layers.
    pub fn rounded(&self, base: &Weights) -> Weights {
        let (mut value, mut layers) = (base.value().clone(), base.layers().to_vec());
        for (index, (layer, floats)) in layers.iter_mut().zip(&self.layers).enumerate() {
            let inputs = inputs(index);
            for (row, weights) in floats.whole_kernels(index).enumerate() {
                for (kernel, weight) in
                    layer.kernels.iter_mut().zip(weights.map(|weight| weight as i8))
                {
                    for bit in 0..CHANNELS / inputs {
                        kernel[row / inputs][bit * inputs + row % inputs] =
                            weight.signum() * (weight.abs() >> bit & 1);
                    }
                }
            }
            layer.gains = floats.whole_gains().map(|gain| gain as i16);
            layer.biases =
                floats.biases.map(|bias| whole(bias * GAIN_ONE, MOST_BIAS as f32) as i32);
        }
        let weights = value.hidden.iter_mut().flatten().chain(&mut value.odds);
        for (weight, float) in weights.zip(&self.value) {
            *weight = whole(float * VALUE_ONE, MOST_FACTOR as f32) as i16;
        }
        base.with_network(value, layers).expect("every number is within its range")
    }

    pub fn add(&mut self, other: &Parameters) {
        let add = |sums: &mut [f32], terms: &[f32]| {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        };
        for (sum, term) in self.layers.iter_mut().zip(&other.layers) {
            add(sum.kernels.as_flattened_mut(), term.kernels.as_flattened());
            add(&mut sum.log_gains, &term.log_gains);
            add(&mut sum.biases, &term.biases);
        }
        add(&mut self.value, &other.value);
    }
}

#[inline(always)]
fn whole(number: f32, most: f32) -> f32 {
    number.max(-most).min(most) + ROUNDER - ROUNDER
}

impl LayerParameters {
    #[inline(always)]
    pub fn whole_kernels(&self, layer: usize) -> impl Iterator<Item = Row> {
        let (spread, most) = (spread(layer), most_weight(layer));
        self.kernels.iter().map(move |row| from_fn(|output| whole(spread * row[output], most)))
    }

    pub fn whole_gains(&self) -> Row {
        self.log_gains.map(|log| whole(log.exp(), MOST_FACTOR as f32))
    }

    #[inline(always)]
    pub fn normalise(&mut self) {
        let mut squares = [0.0; CHANNELS];
        for row in &self.kernels {
            squares.iter_mut().zip(row).for_each(|(square, number)| *square += number * number);
        }
        let scales = squares.map(|square: f32| (self.kernels.len() as f32 / square).sqrt());
        for row in &mut self.kernels {
            row.iter_mut().zip(scales).for_each(|(number, scale)| *number *= scale);
        }
    }
}
