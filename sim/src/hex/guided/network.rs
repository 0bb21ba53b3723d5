//! One position's way through the network, in the gateware's own numbers.

use sixfold_hdl::hex::network::shape::*;
use sixfold_hdl::hex::{Layer, Weights};
use sixfold_hdl::search::tables::{ODDS_BITS, squash};
use sixfold_rules::hex::Size;

use super::convolution::{Bytes, Kernels, RUN, Sums};
use crate::vectors::vectorised;

/// What the network makes of a position.
#[derive(Debug, PartialEq)]
pub(super) struct Verdict {
    /// In reading order: each cell's first output in the last layer.
    pub keys: Vec<i32>,
    /// For the side to move.
    pub mean: u16,
}

/// The maps have one more column than the board, and the levels a margin above and below. Those
/// stay zero, so a kernel needs no test for the board's edge.
pub(super) struct Network {
    size: usize,
    weights: Weights,
    kernels: Vec<Kernels>,
    levels: Vec<Bytes>,
    sums: Vec<Sums>,
    stream: Vec<Sums>,
}

#[inline(always)]
fn within_bits(number: i32, bits: usize) -> i32 {
    number.clamp(-1 << (bits - 1), (1 << (bits - 1)) - 1)
}

#[inline(always)]
fn output(layer: &Layer, channel: usize, sum: i32) -> i32 {
    let scaled = sum.wrapping_mul(layer.gains[channel].into()).wrapping_add(layer.biases[channel]);
    within_bits(scaled >> GAIN_SHIFT, OUTPUT_BITS)
}

impl Network {
    pub fn new(size: Size, weights: Weights) -> Network {
        let size = size.get();
        let places = (size * (size + 1)).next_multiple_of(RUN);
        Network {
            size,
            kernels: weights.layers().iter().map(Kernels::new).collect(),
            weights,
            levels: vec![[0; CHANNELS]; places + 2 * (size + 2)],
            sums: vec![[0; CHANNELS]; places],
            stream: vec![[0; CHANNELS]; places],
        }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    fn margin(&self) -> usize {
        self.size + 2
    }

    /// Each cell's place in a map, in reading order.
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| row * (size + 1) + column))
    }

    /// `planes` has each cell's, in reading order.
    pub fn pass(&mut self, planes: impl Iterator<Item = u8>) -> Verdict {
        let (margin, last) = (self.margin(), self.kernels.len() - 1);
        for (place, planes) in self.places().zip(planes) {
            self.levels[margin + place] = std::array::from_fn(|channel| {
                (planes >> (channel % PLANES) & 1) << (channel / PLANES)
            });
        }
        self.stream.fill([0; CHANNELS]);
        let stride = self.size as isize + 1;
        let starts = OFFSETS.map(|(down, right)| margin.wrapping_add_signed(down * stride + right));
        for layer in 0..=last {
            self.kernels[layer].convolve(&self.levels, &starts, &mut self.sums);
            vectorised!(self.activate(layer));
        }
        let key = |place: usize| output(&self.weights.layers()[last], 0, self.sums[place][0]);
        Verdict { keys: self.places().map(key).collect(), mean: self.mean() }
    }

    /// Makes the next layer's levels from this one's sums.
    #[inline(always)]
    fn activate(&mut self, index: usize) {
        let (margin, layer) = (self.margin(), &self.weights.layers()[index]);
        for row in 0..self.size {
            for place in row * (self.size + 1)..row * (self.size + 1) + self.size {
                let mut numbers = self.sums[place];
                for (channel, number) in numbers.iter_mut().enumerate() {
                    *number = output(layer, channel, *number);
                }
                if index.is_multiple_of(2) {
                    for (number, stream) in numbers.iter_mut().zip(&mut self.stream[place]) {
                        *stream = within_bits(stream.wrapping_add(*number), STREAM_BITS);
                        *number = *stream >> STREAM_SHIFT;
                    }
                }
                for (level, number) in self.levels[margin + place].iter_mut().zip(numbers) {
                    *level = number.clamp(0, MOST_LEVEL) as u8;
                }
            }
        }
    }

    fn mean(&self) -> u16 {
        let mut pools = [0_i32; CHANNELS];
        for levels in &self.levels {
            pools
                .iter_mut()
                .zip(levels)
                .for_each(|(pool, &level)| *pool = pool.wrapping_add(level.into()));
        }
        let unit = |weights: &[i16], inputs: &[i32]| -> i32 {
            let inputs = inputs.iter().chain([&(1 << VALUE_SHIFT)]);
            weights.iter().zip(inputs).map(|(&weight, input)| i32::from(weight) * input).sum()
        };
        let value = self.weights.value();
        let hidden: Vec<i32> = (value.hidden.iter())
            .map(|weights| (unit(weights, &pools) >> VALUE_SHIFT).clamp(0, (1 << POOL_BITS) - 1))
            .collect();
        let odds = within_bits(unit(&value.odds, &hidden) >> ODDS_SHIFT, ODDS_BITS);
        squash((odds + (1 << (ODDS_BITS - 1))) as u8)
    }
}
