//! How a pass is spread over the lanes, and how long it takes.

use rust_hdl::prelude::clog2;
use sixfold_rules::hex::Size;

use super::lane::{Lane, lane_words};
use super::maps::SOURCE_LATENCY;
use super::shortcut::SHORTCUT_LATENCY;
use super::words::GROUP_CHANNELS;
use crate::hex::Weights;

/// The most lanes that a network can have. It may have any power of two up to this.
pub const MOST_LANES: usize = GROUP_CHANNELS;
/// The clocks from a word's address to its place at the head of the chain.
const WORD_LATENCY: usize = 3;

/// A *sweep* of the board works out one channel in each lane.
#[derive(Clone, Copy)]
pub struct Plan {
    pub size: usize,
    pub layers: usize,
    pub channels: usize,
    pub lanes: usize,
}

impl Plan {
    pub fn new(size: Size, weights: &Weights, lanes: usize) -> Plan {
        assert!(MOST_LANES.is_multiple_of(lanes), "{lanes} lanes do not share out a group");
        let (layers, channels) = (weights.layers().len(), weights.shape().channels);
        Plan { size: size.get(), layers, channels, lanes }
    }

    pub fn cells(self) -> usize {
        self.size * self.size
    }

    pub fn groups(self) -> usize {
        self.channels / GROUP_CHANNELS
    }

    /// Of one layer.
    pub fn sweeps(self) -> usize {
        self.channels / self.lanes
    }

    pub fn sweep_bits(self) -> usize {
        clog2(self.sweeps())
    }

    /// The clocks from a slot to its cell's taps.
    pub fn taps_latency(self) -> usize {
        SOURCE_LATENCY + self.size + 1
    }

    /// The clocks from a slot to its cell's outputs.
    pub fn output_latency(self) -> usize {
        self.taps_latency() + Lane::latency(self.channels)
    }

    /// A sweep's words must begin before its slots, so a very short run of them is padded.
    pub fn sweep_words(self) -> usize {
        (self.lanes * lane_words(self.channels)).max(self.taps_latency() + 2 - WORD_LATENCY)
    }

    /// The clocks from a sweep's first word to its first slot. The last word is then in place a
    /// clock before the first taps.
    pub fn lead(self) -> usize {
        self.sweep_words() + WORD_LATENCY - self.taps_latency()
    }

    /// A sweep takes a clock for each cell. But it cannot outrun the loading of the next one's
    /// weights, and the next must not read a cell that this one has yet to write.
    pub fn sweep_clocks(self) -> usize {
        self.cells().max(self.sweep_words()).max(self.output_latency() + SHORTCUT_LATENCY + 1)
    }
}

/// The clocks that one position takes through the network, but for a few dozen in the pipelines.
pub fn pass_clocks(size: Size, weights: &Weights, lanes: usize) -> usize {
    let plan = Plan::new(size, weights, lanes);
    let sweeps = plan.layers * plan.sweeps();
    plan.sweep_words() + sweeps * plan.sweep_clocks() + weights.shape().value_terms()
}
