//! One position's way through the network, in the gateware's own numbers.

pub(super) mod convolution;
mod grid;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::*;
use sixfold_hdl::search::tables::{ODDS_BITS, squash};

use crate::vectors::vectorised;
use convolution::{Bytes, Kernels, RUN, TILE};
pub(super) use grid::Grid;

/// The first layer's levels for each set of planes. Its other tiles would be all zeros.
static INPUTS: [Bytes; 1 << PLANES] = {
    let (mut inputs, mut at) = ([[0; TILE]; 1 << PLANES], 0);
    while at < TILE << PLANES {
        let (planes, channel) = (at / TILE, at % TILE);
        inputs[planes][channel] = (planes as u8 >> (channel % PLANES) & 1) << (channel / PLANES);
        at += 1;
    }
    inputs
};

/// What the network makes of a position.
pub(super) struct Verdict {
    /// In reading order: each cell's first output in the last layer.
    pub keys: Vec<i32>,
    pub pools: Vec<i32>,
    pub hidden: Vec<i32>,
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
    /// By layer and tile.
    pub layers: Vec<Vec<Tile>>,
}

/// One tile of a layer's outputs.
pub(super) struct Tile {
    kernels: Kernels,
    pub gains: [i16; TILE],
    biases: [i32; TILE],
}

/// One tile of some channels' numbers.
#[inline(always)]
pub(super) fn tile_of<T: Copy + Default>(numbers: &[T], tile: usize) -> [T; TILE] {
    from_fn(|at| numbers.get(TILE * tile + at).copied().unwrap_or_default())
}

/// The room that passes work in, for one size of board.
pub(super) struct Maps {
    pub grid: Grid,
    /// What each layer saw in the last pass, and then what the last one gave, by tile and place.
    pub levels: Vec<Vec<Vec<Bytes>>>,
    stream: Vec<Vec<[i16; TILE]>>,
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
        let channels = weights.shape().channels;
        let layers = weights.layers().iter().map(|layer| {
            let weight =
                |output: usize, tap: usize, input: usize| layer.kernels[output][tap][input];
            Vec::from_iter((0..channels.div_ceil(TILE)).map(|tile| Tile {
                kernels: Kernels::new(channels, tile, weight),
                gains: tile_of(&layer.gains, tile),
                biases: tile_of(&layer.biases, tile),
            }))
        });
        Network { layers: layers.collect(), weights }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn maps(&self, size: usize) -> Maps {
        let (grid, tiles) = (Grid::new(size), self.layers[0].len());
        let mut levels = vec![vec![vec![[0; TILE]; grid.length()]; tiles]; self.layers.len() + 1];
        levels[0].truncate(1);
        Maps { levels, stream: vec![vec![[0; TILE]; grid.span()]; tiles], grid }
    }

    /// `planes` has each cell's, in reading order.
    pub fn pass(&self, maps: &mut Maps, planes: impl Iterator<Item = u8>) -> Verdict {
        for (place, planes) in maps.grid.places().zip(planes) {
            maps.levels[0][0][maps.grid.margin() + place] = INPUTS[usize::from(planes)];
        }
        maps.stream.iter_mut().for_each(|tile| tile.fill([0; TILE]));
        let mut keys = Vec::with_capacity(maps.grid.span());
        for (layer, tiles) in self.layers.iter().enumerate() {
            for tile in 0..tiles.len() {
                vectorised!(self.layer(layer, tile, maps, &mut keys));
            }
        }
        let mut pools = vectorised!(pooled(&maps.levels[self.layers.len()]));
        pools.truncate(self.weights.shape().channels);
        let value = self.weights.value();
        let hidden = value.hidden.iter().map(|weights| unit(weights, &pools) >> VALUE_SHIFT);
        let hidden = Vec::from_iter(hidden.map(|sum| sum.clamp(0, (1 << POOL_BITS) - 1)));
        Verdict { odds: unit(&value.odds, &hidden), keys, pools, hidden }
    }

    /// Makes one tile of the next layer's levels from this one's.
    #[inline(always)]
    fn layer(&self, index: usize, tile: usize, maps: &mut Maps, keys: &mut Vec<i32>) {
        let Tile { ref kernels, gains, biases } = self.layers[index][tile];
        let streams = &mut maps.stream[tile][..];
        let (seen, made) = maps.levels.split_at_mut(index + 1);
        let (starts, made) = (maps.grid.starts(), &mut made[0][tile][maps.grid.margin()..]);
        for (run, cells) in maps.grid.runs.iter().enumerate() {
            let sums = kernels.convolve(&seen[index], RUN * run, &starts);
            for at in (0..RUN).filter(|&at| cells[at]) {
                let (place, mut numbers) = (RUN * run + at, [0_i16; TILE]);
                for (channel, number) in numbers.iter_mut().enumerate() {
                    let scaled = sums[at][channel].wrapping_mul(gains[channel].into());
                    let output = scaled.wrapping_add(biases[channel]) >> GAIN_SHIFT;
                    *number = within_bits(output, OUTPUT_BITS) as i16;
                }
                if adds_to_stream(index) {
                    let (most, mut stream) = ((1 << (STREAM_BITS - 1)) - 1, streams[place]);
                    for (number, stream) in numbers.iter_mut().zip(&mut stream) {
                        *stream = stream.wrapping_add(*number).clamp(!most, most);
                        *number = *stream >> STREAM_SHIFT;
                    }
                    streams[place] = stream;
                } else if index + 1 == self.layers.len() && tile == 0 {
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
pub(super) fn pooled(tiles: &[Vec<Bytes>]) -> Vec<i32> {
    let mut all = Vec::new();
    for tile in tiles {
        let mut pools = [0_i32; TILE];
        for levels in tile {
            for (pool, &level) in pools.iter_mut().zip(levels) {
                *pool = pool.wrapping_add(level.into());
            }
        }
        all.extend(pools);
    }
    all
}

fn unit(weights: &[i16], inputs: &[i32]) -> i32 {
    let inputs = inputs.iter().chain([&(1 << VALUE_SHIFT)]);
    weights.iter().zip(inputs).map(|(&weight, input)| i32::from(weight) * input).sum()
}
