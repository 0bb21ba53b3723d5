//! The network in floats, which take steps too small for its whole numbers to show.

use std::array::from_fn;

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::*;

use super::lesson::VALUE_ONE;
use crate::hex::network::convolution::TILE;
use crate::hex::network::tile_of;

/// A number for each output channel of a tile.
pub(super) type Row = [f32; TILE];

/// A layer's gains and biases count in such parts of one.
pub(super) const GAIN_ONE: f32 = (1 << GAIN_SHIFT) as f32;
/// Added to a float, this leaves the nearest whole number in the lowest bits, and no fraction.
pub(super) const ROUNDER: f32 = (3 << 22) as f32;

/// The parameters of a network, or the slopes of a loss with respect to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameters {
    /// Each layer's tiles in turn.
    pub tiles: Vec<TileParameters>,
    /// The hidden units' weights and biases, and then those of the odds.
    pub value: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TileParameters {
    /// By tap and input. Each output's column has a deviation of one.
    pub kernels: Vec<Row>,
    pub log_gains: Row,
    pub biases: Row,
}

/// Where a tile is in its network.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub layer: usize,
    pub tile: usize,
    /// The weights of one tap.
    pub inputs: usize,
    /// The first layer sees each plane at several levels, so as many of its signs make one weight.
    signs: usize,
}

impl Seat {
    /// In the order of [`Parameters::tiles`].
    pub fn all(weights: &Weights) -> impl Iterator<Item = Seat> + use<> {
        let channels = weights.shape().channels;
        (0..weights.layers().len()).flat_map(move |layer| {
            let first = (PLANES, LEVEL_BITS.min(channels / PLANES));
            let (inputs, signs) = if layer == 0 { first } else { (channels, 1) };
            (0..channels.div_ceil(TILE)).map(move |tile| Seat { layer, tile, inputs, signs })
        })
    }

    /// The greatest size of a whole weight.
    #[inline(always)]
    fn most(self) -> f32 {
        ((1 << self.signs) - 1) as f32
    }

    /// The whole weights that a deviation is worth. Nearly half of a ternary kernel is then zero.
    #[inline(always)]
    fn spread(self) -> f32 {
        (self.most() / 3.0).max(0.85)
    }
}

impl Parameters {
    /// As many as these weights have.
    pub fn zeros(weights: &Weights) -> Parameters {
        let tile = |seat: Seat| TileParameters {
            kernels: vec![[0.0; TILE]; TAPS * seat.inputs],
            log_gains: [0.0; TILE],
            biases: [0.0; TILE],
        };
        let value = vec![0.0; weights.shape().value_terms()];
        Parameters { tiles: Seat::all(weights).map(tile).collect(), value }
    }

    pub fn fits(&self, weights: &Weights) -> bool {
        let rows = self.tiles.iter().map(|tile| tile.kernels.len());
        rows.eq(Seat::all(weights).map(|seat| TAPS * seat.inputs))
            && self.value.len() == weights.shape().value_terms()
    }

    /// Floats that round to about these weights. A kernel or a hidden unit that is all zeros could
    /// never learn, so it becomes a random one.
    pub fn near(weights: &Weights, random: &mut ChaCha8Rng) -> Parameters {
        let channels = weights.shape().channels;
        let tile = |seat @ Seat { layer, tile, inputs, signs }| {
            let layer = &weights.layers()[layer];
            let gains = tile_of(&layer.gains, tile);
            // The outputs that only fill up a tile may have any kernels.
            let kernels: [_; TILE] = from_fn(|at| &layer.kernels[(TILE * tile + at) % channels]);
            // Noise keeps equal weights from all flipping at once. A sparse kernel is scaled up
            // the most, and so may have the least.
            let noises = kernels.map(|kernel| {
                let used = kernel.iter().flatten().filter(|&&sign| sign != 0).count();
                (0.45 * (used.max(1) as f32 / (TAPS * channels) as f32).sqrt()).min(0.35)
            });
            let mut number = |row: usize, output: usize| {
                let bits = kernels[output][row / inputs].iter().skip(row % inputs).step_by(inputs);
                let whole = f32::from(bits.take(signs).rev().fold(0, |sum, &bit| 2 * sum + bit));
                let whole = if gains[output] < 0 { -whole } else { whole };
                whole + noises[output] * random.random_range(-1.0..1.0)
            };
            let mut tile = TileParameters {
                kernels: (0..TAPS * inputs).map(|row| from_fn(|at| number(row, at))).collect(),
                log_gains: gains.map(|gain| f32::from(gain.abs().max(1)).ln()),
                biases: tile_of(&layer.biases, tile).map(|bias| bias as f32 / GAIN_ONE),
            };
            if signs > 1 {
                tile.unclamp(seat);
            }
            tile.normalise();
            tile
        };
        let tiles = Seat::all(weights).map(tile).collect();
        let float = |&weight: &i16| f32::from(weight) / VALUE_ONE;
        let mut value = Vec::new();
        for unit in &weights.value().hidden {
            if unit.iter().all(|&weight| weight == 0) {
                value.extend((0..channels).map(|_| random.random_range(-0.1..0.1)).chain([0.5]));
            } else {
                value.extend(unit.iter().map(float));
            }
        }
        value.extend(weights.value().odds.iter().map(float));
        Parameters { tiles, value }
    }

    /// The nearest weights. The rest comes from `base`, which they [fit](Parameters::fits).
    pub fn rounded(&self, base: &Weights) -> Weights {
        let (mut value, mut layers) = (base.value().clone(), base.layers().to_vec());
        for (seat, floats) in Seat::all(base).zip(&self.tiles) {
            let (layer, first, inputs) = (&mut layers[seat.layer], TILE * seat.tile, seat.inputs);
            for (row, weights) in floats.whole_kernels(seat).enumerate() {
                let (tap, input) = (row / inputs, row % inputs);
                let weights = weights.map(|weight| weight as i8);
                for (kernel, weight) in layer.kernels[first..].iter_mut().zip(weights) {
                    for bit in 0..seat.signs {
                        kernel[tap][bit * inputs + input] =
                            weight.signum() * (weight.abs() >> bit & 1);
                    }
                }
            }
            for (gain, float) in layer.gains[first..].iter_mut().zip(floats.whole_gains()) {
                *gain = float as i16;
            }
            for (bias, float) in layer.biases[first..].iter_mut().zip(floats.biases) {
                *bias = whole(float * GAIN_ONE, MOST_BIAS as f32) as i32;
            }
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
        for (sum, term) in self.tiles.iter_mut().zip(&other.tiles) {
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

impl TileParameters {
    #[inline(always)]
    pub fn whole_kernels(&self, seat: Seat) -> impl Iterator<Item = Row> {
        let (most, spread) = (seat.most(), seat.spread());
        self.kernels.iter().map(move |row| from_fn(|output| whole(spread * row[output], most)))
    }

    pub fn whole_gains(&self) -> Row {
        self.log_gains.map(|log| whole(log.exp(), MOST_FACTOR as f32))
    }

    /// Takes kernels in whole weights, and gives those at the limit the deviation that rounding cut
    /// off them. [`normalise`](Self::normalise) would otherwise enlarge all the others.
    fn unclamp(&mut self, seat: Seat) {
        let is_clamped = |number: f32| number.abs().round() == seat.most();
        for output in 0..TILE {
            let column = self.kernels.iter().map(|row| row[output]);
            let lacking: f32 = column.clone().map(|it| seat.spread().powi(2) - it * it).sum();
            let share = lacking.max(0.0) / column.filter(|&it| is_clamped(it)).count() as f32;
            for row in self.kernels.iter_mut().filter(|row| is_clamped(row[output])) {
                row[output] = (row[output].powi(2) + share).sqrt().copysign(row[output]);
            }
        }
    }

    #[inline(always)]
    pub fn normalise(&mut self) {
        let mut squares = [0.0; TILE];
        for row in &self.kernels {
            squares.iter_mut().zip(row).for_each(|(square, number)| *square += number * number);
        }
        let scales = squares.map(|square: f32| (self.kernels.len() as f32 / square).sqrt());
        for row in &mut self.kernels {
            row.iter_mut().zip(scales).for_each(|(number, scale)| *number *= scale);
        }
    }
}
