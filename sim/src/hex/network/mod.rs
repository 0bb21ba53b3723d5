//! One position's way through the network, in the gateware's own numbers.

pub(super) mod convolution;
mod grid;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use sixfold_hdl::hex::network::shape::*;
use sixfold_hdl::hex::{Layer, Weights};
use sixfold_hdl::search::tables::{ODDS_BITS, squash};

use crate::vectors::vectorised;
use convolution::{Bytes, Kernels, RUN};
pub(super) use grid::Grid;

/// The first layer's levels for each set of planes.
static INPUTS: [Bytes; 1 << PLANES] = {
    let (mut inputs, mut at) = ([[0; CHANNELS]; 1 << PLANES], 0);
    while at < CHANNELS << PLANES {
        let (planes, channel) = (at / CHANNELS, at % CHANNELS);
        inputs[planes][channel] = (planes as u8 >> (channel % PLANES) & 1) << (channel / PLANES);
        at += 1;
    }
    inputs
};

/// What the network makes of a position.
pub(super) struct Verdict {
    /// In reading order: each cell's first output in the last layer.
    pub keys: Vec<i32>,
    pub pools: [i32; CHANNELS],
    pub hidden: [i32; HIDDEN],
    /// The log-odds that the side to move wins, in parts of a nat: [`VALUE_SHIFT`] bits, twice over.
    pub odds: i32,
}

impl Verdict {
    /// For the side to move.
    pub fn mean(&self) -> u16 {
        squash((within_bits(self.odds >> ODDS_SHIFT, ODDS_BITS) + (1 << (ODDS_BITS - 1))) as u8)
    }
}

pub(super) struct Network {
    weights: Weights,
    kernels: Vec<Kernels>,
}

/// The room that passes work in, for one size of board.
pub(super) struct Maps {
    pub grid: Grid,
    /// What each layer saw in the last pass, and then what the last one gave.
    pub levels: Vec<Vec<Bytes>>,
    stream: Vec<[i16; CHANNELS]>,
}

/// The first layer and each block's second one add to the stream.
pub(super) fn adds_to_stream(layer: usize) -> bool {
    layer.is_multiple_of(2)
}

#[inline(always)]
fn within_bits(number: i32, bits: usize) -> i32 {
    number.clamp(-1 << (bits - 1), (1 << (bits - 1)) - 1)
}

impl Network {
    pub fn new(weights: Weights) -> Network {
        let kernels =
            |layer: &Layer| Kernels::new(|output, tap, input| layer.kernels[output][tap][input]);
        Network { kernels: weights.layers().iter().map(kernels).collect(), weights }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn maps(&self, size: usize) -> Maps {
        let grid = Grid::new(size);
        Maps {
            levels: vec![vec![[0; CHANNELS]; grid.length()]; self.kernels.len() + 1],
            stream: vec![[0; CHANNELS]; grid.span()],
            grid,
        }
    }

    /// `planes` has each cell's, in reading order.
    pub fn pass(&self, maps: &mut Maps, planes: impl Iterator<Item = u8>) -> Verdict {
        for (place, planes) in maps.grid.places().zip(planes) {
            maps.levels[0][maps.grid.margin() + place] = INPUTS[usize::from(planes)];
        }
        maps.stream.fill([0; CHANNELS]);
        let mut keys = Vec::with_capacity(maps.grid.span());
        for layer in 0..self.kernels.len() {
            vectorised!(self.layer(layer, maps, &mut keys));
        }
        let pools = vectorised!(pooled(&maps.levels[self.kernels.len()]));
        let value = self.weights.value();
        let hidden = from_fn(|at| {
            (unit(&value.hidden[at], &pools) >> VALUE_SHIFT).clamp(0, (1 << POOL_BITS) - 1)
        });
        Verdict { keys, pools, hidden, odds: unit(&value.odds, &hidden) }
    }

    /// Makes the next layer's levels from this one's.
    #[inline(always)]
    fn layer(&self, index: usize, maps: &mut Maps, keys: &mut Vec<i32>) {
        let Layer { gains, biases, .. } = self.weights.layers()[index];
        let (seen, made) = maps.levels.split_at_mut(index + 1);
        let (starts, made) = (maps.grid.starts(), &mut made[0][maps.grid.margin()..]);
        for (run, cells) in maps.grid.runs.iter().enumerate() {
            let sums = self.kernels[index].convolve(&seen[index][RUN * run..], &starts);
            for at in (0..RUN).filter(|&at| cells[at]) {
                let (place, mut numbers) = (RUN * run + at, [0_i16; CHANNELS]);
                for (channel, number) in numbers.iter_mut().enumerate() {
                    let scaled = sums[at][channel].wrapping_mul(gains[channel].into());
                    let output = scaled.wrapping_add(biases[channel]) >> GAIN_SHIFT;
                    *number = within_bits(output, OUTPUT_BITS) as i16;
                }
                if adds_to_stream(index) {
                    let (most, mut stream) = ((1 << (STREAM_BITS - 1)) - 1, maps.stream[place]);
                    for (number, stream) in numbers.iter_mut().zip(&mut stream) {
                        *stream = stream.wrapping_add(*number).clamp(!most, most);
                        *number = *stream >> STREAM_SHIFT;
                    }
                    maps.stream[place] = stream;
                } else if index + 1 == self.kernels.len() {
                    keys.push(numbers[0].into());
                }
                for (level, number) in made[place].iter_mut().zip(numbers) {
                    *level = number.clamp(0, MOST_LEVEL as i16) as u8;
                }
            }
        }
    }
}

/// Each channel's sum over a map.
#[inline(always)]
pub(super) fn pooled(map: &[Bytes]) -> [i32; CHANNELS] {
    let mut pools = [0_i32; CHANNELS];
    for levels in map {
        for (pool, &level) in pools.iter_mut().zip(levels) {
            *pool = pool.wrapping_add(level.into());
        }
    }
    pools
}

fn unit(weights: &[i16], inputs: &[i32]) -> i32 {
    let inputs = inputs.iter().chain([&(1 << VALUE_SHIFT)]);
    weights.iter().zip(inputs).map(|(&weight, input)| i32::from(weight) * input).sum()
}
