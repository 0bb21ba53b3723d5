//! The feature maps: what each layer leaves for the next.

use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::shape::{GROUPS, LANES, LEVEL_BITS, PLANES, STREAM_BITS};
use super::shortcut::{SHORTCUT_LATENCY, Shortcut, Stream};
use super::words::{CELL_BITS, GROUP_BITS, LEVELS_BITS, Level, Levels, Output, Planes, Slot};
use crate::parts::{BlockRam, Delay, constant, several};

/// The clocks from a slot to the planes of its cell, which the network's user must keep to.
pub const PLANES_LATENCY: usize = 3;
/// The clocks from a slot to its cell's levels.
pub const SOURCE_LATENCY: usize = PLANES_LATENCY + 1;
/// The clocks from a slot to its cell's stream.
pub const STREAM_LATENCY: usize = 2;

/// A cell has two places, so that a layer can write one while it reads the other.
const PLACE_BITS: usize = CELL_BITS + 1;
const STREAM_PLACE_BITS: usize = CELL_BITS + GROUP_BITS;
const PAIR_BITS: usize = 2 * STREAM_BITS;

/// The levels of every cell. The first layer reads the `planes` in their place.
///
/// `source` has all the groups of the cell that was `reading` [`SOURCE_LATENCY`] clocks ago.
/// `writing` comes with the one group that is `written`.
#[derive(LogicBlock)]
pub struct LevelMaps {
    pub clock: Signal<In, Clock>,
    pub reading: Signal<In, Slot>,
    pub planes: Signal<In, Planes>,
    pub source: [Signal<Out, Levels>; GROUPS],
    pub writing: Signal<In, Slot>,
    pub written: Signal<In, Levels>,

    banks: Vec<BlockRam<Levels, PLACE_BITS>>,
    read: Vec<Delay<Levels>>,
    first_layer: Delay<Bit>,
    even_layer: Signal<Local, Bit>,
    rest: Signal<Local, Planes>,
    spread: Signal<Local, Levels>,
    chosen: [DFF<Levels>; GROUPS],
    groups: [Constant<Bits<GROUP_BITS>>; GROUPS],
}

impl LevelMaps {
    pub fn new(size: Size) -> Self {
        const { assert!(PLANES == LANES && LEVEL_BITS == 4) };
        with_defaults!(Self {
            banks: (0..GROUPS).map(|_| BlockRam::with_depth(2 * size.get().pow(2))).collect(),
            read: (0..GROUPS).map(|_| Delay::new(PLANES_LATENCY - 1)).collect(),
            first_layer: Delay::new(PLANES_LATENCY),
            groups: std::array::from_fn(constant);
            clock, reading, planes, source, writing, written, even_layer, rest, spread, chosen
        })
    }
}

impl Logic for LevelMaps {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, first_layer);
        self.first_layer.now.next = self.reading.val().first_layer;
        self.even_layer.next = !self.writing.val().odd_layer;
        self.spread.next = 0.into();
        self.rest.next = self.planes.val();
        for _plane in 0..PLANES {
            self.spread.next = (self.spread.val() << 4).replace_bit(0, self.rest.val().get_bit(7));
            self.rest.next = self.rest.val() << 1;
        }
        for group in 0..GROUPS {
            self.banks[group].clock.next = self.clock.val();
            self.banks[group].read_address.next =
                (bit_cast::<PLACE_BITS, CELL_BITS>(self.reading.val().cell) << 1)
                    .replace_bit(0, self.reading.val().odd_layer);
            self.banks[group].write_address.next =
                (bit_cast::<PLACE_BITS, CELL_BITS>(self.writing.val().cell) << 1)
                    .replace_bit(0, self.even_layer.val());
            self.banks[group].write.next =
                self.writing.val().valid && self.writing.val().group == self.groups[group].val();
            self.banks[group].write_data.next = self.written.val();

            self.read[group].clock.next = self.clock.val();
            self.read[group].now.next = self.banks[group].read_data.val();
            self.chosen[group].clock.next = self.clock.val();
            self.chosen[group].d.next = self.read[group].late.val();
            if self.first_layer.late.val() {
                self.chosen[group].d.next = self.spread.val() << self.groups[group].val();
            }
            self.source[group].next = self.chosen[group].q.val();
        }
    }
}

/// The residual stream of every cell, with a [`Shortcut`] for each lane.
///
/// `coming` is the slot whose `outputs` come [`STREAM_LATENCY`] clocks later. Their `levels` come
/// [`SHORTCUT_LATENCY`] after that, with the slot `finished`.
#[derive(LogicBlock)]
pub struct StreamMap {
    pub clock: Signal<In, Clock>,
    pub coming: Signal<In, Slot>,
    pub outputs: [Signal<In, Output>; LANES],
    pub finished: Signal<Out, Slot>,
    pub levels: Signal<Out, Levels>,

    /// A block RAM is wide enough for two lanes.
    pairs: Vec<BlockRam<Bits<PAIR_BITS>, STREAM_PLACE_BITS>>,
    old: [DFF<Stream>; LANES],
    shortcuts: Vec<Shortcut>,
    stream: Signal<Local, Stream>,
    upper: Signal<Local, Bits<PAIR_BITS>>,
    level: Signal<Local, Level>,
    arrived: Delay<Slot>,
    leaving: Delay<Slot>,
}

impl StreamMap {
    pub fn new(size: Size) -> Self {
        const { assert!(GROUP_BITS == 2 && STREAM_BITS == 8 && LANES == 8) };
        let depth = GROUPS * size.get().pow(2);
        with_defaults!(Self {
            pairs: (0..LANES / 2).map(|_| BlockRam::with_depth(depth)).collect(),
            shortcuts: several(LANES),
            arrived: Delay::new(STREAM_LATENCY),
            leaving: Delay::new(SHORTCUT_LATENCY);
            clock, coming, outputs, finished, levels, old, stream, upper, level
        })
    }
}

impl Logic for StreamMap {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, arrived, leaving);
        self.arrived.now.next = self.coming.val();
        self.leaving.now.next = self.arrived.late.val();
        self.finished.next = self.leaving.late.val();
        for pair in 0..self.pairs.len() {
            self.pairs[pair].clock.next = self.clock.val();
            self.pairs[pair].read_address.next =
                (bit_cast::<STREAM_PLACE_BITS, CELL_BITS>(self.coming.val().cell) << 2)
                    | bit_cast::<STREAM_PLACE_BITS, GROUP_BITS>(self.coming.val().group);
            self.pairs[pair].write_address.next =
                (bit_cast::<STREAM_PLACE_BITS, CELL_BITS>(self.leaving.late.val().cell) << 2)
                    | bit_cast::<STREAM_PLACE_BITS, GROUP_BITS>(self.leaving.late.val().group);
            self.pairs[pair].write.next =
                self.leaving.late.val().valid && !self.leaving.late.val().odd_layer;
            self.stream.next = self.shortcuts[2 * pair + 1].stream_after.val();
            self.upper.next = bit_cast::<PAIR_BITS, STREAM_BITS>(self.stream.val()) << 8;
            self.stream.next = self.shortcuts[2 * pair].stream_after.val();
            self.pairs[pair].write_data.next =
                self.upper.val() | bit_cast::<PAIR_BITS, STREAM_BITS>(self.stream.val());
            self.old[2 * pair].d.next = self.pairs[pair].read_data.val().get_bits::<STREAM_BITS>(0);
            self.old[2 * pair + 1].d.next =
                self.pairs[pair].read_data.val().get_bits::<STREAM_BITS>(8);
        }
        self.levels.next = 0.into();
        for lane in 0..LANES {
            self.old[lane].clock.next = self.clock.val();
            self.shortcuts[lane].clock.next = self.clock.val();
            self.shortcuts[lane].output_plus_offset.next = self.outputs[lane].val();
            self.shortcuts[lane].stream_before.next = self.old[lane].q.val();
            self.shortcuts[lane].first_layer.next = self.arrived.late.val().first_layer;
            self.shortcuts[lane].odd_layer.next = self.arrived.late.val().odd_layer;
            self.level.next = self.shortcuts[7 - lane].level.val();
            self.levels.next =
                (self.levels.val() << 4) | bit_cast::<LEVELS_BITS, LEVEL_BITS>(self.level.val());
        }
    }
}
