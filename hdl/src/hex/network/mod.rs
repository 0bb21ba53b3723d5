//! The Hex network: a residual stack of ternary convolutions, with a key for each cell and a value.
//!
//! ```text
//!            weights ─▶ chain ──┬──────┬─ ─ ─┐
//!                               ▼      ▼     ▼
//! planes ─▶ LevelMaps ─▶ Window ─▶ n × Lane ──▶ StreamMap ─┬─▶ Pools ─▶ Value ─▶ mean
//!               ▲                      └─▶ keys            │
//!               └────────────────── levels ────────────────┘
//! ```

mod lane;
mod maps;
mod plan;
mod pools;
mod sequencer;
pub mod shape;
mod shortcut;
mod value;
pub(super) mod weights;
mod window;
mod words;

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::Weights;
use super::words::Coordinate;
use crate::parts::{BlockRom, Delay};
use crate::search::words::Mean;
use crate::verilog::{Error, emit};
use lane::Lane;
pub(super) use maps::PLANES_LATENCY;
use maps::{GroupIn, LevelMaps, STREAM_LATENCY, StreamMap};
pub(super) use plan::MOST_LANES;
use plan::Plan;
pub use plan::pass_clocks;
use pools::{Pools, PoolsIn};
use sequencer::{Sequencer, WEIGHT_ADDRESS_BITS};
use value::Value;
use window::Window;
pub(super) use words::Planes;
use words::{Output, Slot, Word};

/// Takes one position through every layer, a cell a clock. Each lane works out one channel.
///
/// `start` is a pulse. The network asks for a cell by `row` and `column`, and must get its `planes`
/// [`PLANES_LATENCY`] clocks later. Once in the pass, each cell is `keyed`, [`Network::key_latency`]
/// clocks after it was asked for; a `key` is the cell's first output plus an offset. `done` is a
/// pulse, and `mean` then holds, for the side to move. `cancel` must last for the key's latency.
#[derive(LogicBlock)]
pub(super) struct Network {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,
    pub planes: Signal<In, Planes>,
    pub keyed: Signal<Out, Bit>,
    pub key: Signal<Out, Output>,
    pub done: Signal<Out, Bit>,
    pub mean: Signal<Out, Mean>,

    sequencer: Sequencer,
    weights: BlockRom<Word, WEIGHT_ADDRESS_BITS>,
    word: DFF<Word>,
    level_maps: LevelMaps,
    window: Window,
    lanes: Vec<Lane>,
    stream_map: StreamMap,
    pools: Pools,
    value: Value,
    /// The slot, a clock before it is the window's centre; as that; and on its way out of the lanes.
    nearing: Delay<Slot>,
    centre: DFF<Slot>,
    leaving: Delay<Slot>,
    has_key: Delay<Bit>,
    clearing: DFF<Bit>,
}

impl Network {
    pub fn key_latency(size: Size, weights: &Weights) -> usize {
        Plan::new(size, weights, MOST_LANES).output_latency()
    }

    /// `lanes` is a power of two, up to [`MOST_LANES`].
    pub fn new(size: Size, weights: &Weights, lanes: usize) -> Self {
        let plan = Plan::new(size, weights, lanes);
        let padding = plan.sweep_words() - lanes * lane::lane_words(plan.channels);
        let mut words = Vec::new();
        for layer in weights.layers() {
            for first in (0..plan.channels).step_by(lanes) {
                words.resize(words.len() + padding, Word::default());
                words.extend((first..first + lanes).rev().flat_map(|at| lane::words(layer, at)));
            }
        }
        with_defaults!(Self {
            sequencer: Sequencer::new(plan),
            weights: BlockRom::new(words),
            level_maps: LevelMaps::new(plan),
            window: Window::new(plan),
            lanes: (0..lanes).map(|_| Lane::new(plan.channels)).collect(),
            stream_map: StreamMap::new(plan),
            pools: Pools::new(plan),
            value: Value::new(weights),
            nearing: Delay::new(plan.taps_latency() - 2),
            leaving: Delay::new(1 + Lane::latency(plan.channels) - STREAM_LATENCY),
            has_key: Delay::new(STREAM_LATENCY);
            clock, start, cancel, row, column, planes, keyed, key, done, mean, word, centre, clearing
        })
    }
}

/// The network alone, as the module `top`, for a testbench.
#[doc(hidden)]
pub fn verilog(size: Size, weights: &Weights, lanes: usize) -> Result<String, Error> {
    emit(Network::new(size, weights, lanes))
}

impl Logic for Network {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sequencer, weights, word, level_maps, window, stream_map, pools, value);
        clock!(self, clock, nearing, centre, leaving, has_key, clearing);
        self.sequencer.start.next = self.start.val();
        self.sequencer.cancel.next = self.cancel.val();
        self.row.next = self.sequencer.row.val();
        self.column.next = self.sequencer.column.val();
        self.nearing.now.next = self.sequencer.slot.val();
        self.centre.d.next = self.nearing.late.val();
        self.leaving.now.next = self.centre.q.val();

        self.level_maps.reading.next = self.sequencer.slot.val();
        self.level_maps.planes.next = self.planes.val();
        GroupIn::join(&mut self.level_maps.written, &mut self.stream_map.finished);
        self.window.centre.next = self.centre.q.val();
        for group in 0..self.window.entering.len() {
            self.window.entering[group].next = self.level_maps.source[group].val();
        }

        self.weights.address.next = self.sequencer.weight_address.val();
        self.word.d.next = self.weights.data.val();
        self.lanes[0].chain_in.next = self.word.q.val();
        for lane in 1..self.lanes.len() {
            self.lanes[lane].chain_in.next = self.lanes[lane - 1].chain_out.val();
        }
        for lane in 0..self.lanes.len() {
            self.lanes[lane].clock.next = self.clock.val();
            self.lanes[lane].next_sweep.next = self.nearing.late.val().valid
                && self.nearing.late.val().at_top
                && self.nearing.late.val().at_left;
            for tap in 0..self.window.taps.len() {
                self.lanes[lane].taps[tap].next = self.window.taps[tap].val();
            }
            self.stream_map.outputs[lane].next = self.lanes[lane].output_plus_offset.val();
            self.pools.levels[lane].next = self.stream_map.levels[lane].val();
        }
        self.stream_map.coming.next = self.leaving.late.val();

        self.has_key.now.next = self.leaving.late.val().valid
            && self.leaving.late.val().last_layer
            && self.leaving.late.val().sweep == 0;
        self.keyed.next = self.has_key.late.val();
        self.key.next = self.lanes[0].output_plus_offset.val();

        self.pools.slot.next = self.stream_map.finished.slot.val();
        self.clearing.d.next = self.start.val() || self.cancel.val();
        self.value.clear.next = self.clearing.q.val();
        PoolsIn::join(&mut self.value.pools, &mut self.pools.pools);
        self.done.next = self.value.done.val();
        self.mean.next = self.value.mean.val();
    }
}
