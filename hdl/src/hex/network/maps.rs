//! The feature maps: what each layer leaves for the next.

use rust_hdl::prelude::*;

use super::plan::Plan;
use super::shape::{LEVEL_BITS, PLANES, STREAM_BITS};
use super::shortcut::{SHORTCUT_LATENCY, Shortcut, Stream};
use super::words::{
    CELL_BITS, GROUP_CHANNELS, LEVELS_BITS, Level, Levels, Output, Planes, SWEEP_BITS, Shift, Slot,
};
use crate::parts::{BlockRam, Delay, constant, several};

/// The clocks from a slot to the planes of its cell, which the network's user must keep to.
pub const PLANES_LATENCY: usize = 3;
/// The clocks from a slot to its cell's levels.
pub const SOURCE_LATENCY: usize = PLANES_LATENCY + 1;
/// The clocks from a slot to its cell's stream.
pub const STREAM_LATENCY: usize = 2;

/// A cell has two places, so that a layer can write one while it reads the other.
const PLACE_BITS: usize = CELL_BITS + 1;
const STREAM_PLACE_BITS: usize = CELL_BITS + SWEEP_BITS;
const PAIR_BITS: usize = 2 * STREAM_BITS;

bundle! {
    /// The `levels` of a slot's group. They are whole in the last of the group's sweeps.
    pub struct GroupOut {
        pub slot: Signal<Out, Slot>,
        pub levels: Signal<Out, Levels>,
    }
    pub struct GroupIn;
}

/// The levels of every cell. The first layer reads the `planes` in their place.
///
/// `source` has all the groups of the cell that was `reading` [`SOURCE_LATENCY`] clocks ago.
#[derive(LogicBlock)]
pub struct LevelMaps {
    pub clock: Signal<In, Clock>,
    pub reading: Signal<In, Slot>,
    pub planes: Signal<In, Planes>,
    pub source: Vec<Signal<Out, Levels>>,
    pub written: GroupIn,

    banks: Vec<BlockRam<Levels, PLACE_BITS>>,
    read: Vec<Delay<Levels>>,
    first_layer: Delay<Bit>,
    even_layer: Signal<Local, Bit>,
    /// Each plane in a level of its own, at a power of two.
    spread: Signal<Local, Levels>,
    chosen: Vec<DFF<Levels>>,
    groups: Vec<Constant<Bits<SWEEP_BITS>>>,
    sweep_to_group: Constant<Shift>,
    plane_places: [Constant<Shift>; PLANES],
    /// Doubling empties a level that was at its top bit.
    all_but_top_bits: Constant<Levels>,
}

impl LevelMaps {
    pub fn new(plan: Plan) -> Self {
        let groups = 0..plan.groups();
        let top_bits = (1..=PLANES).map(|plane| 1_u64 << (LEVEL_BITS * plane - 1)).sum::<u64>();
        with_defaults!(Self {
            source: several(groups.len()),
            banks: groups.clone().map(|_| BlockRam::with_depth(2 * plan.cells())).collect(),
            read: groups.clone().map(|_| Delay::new(PLANES_LATENCY - 1)).collect(),
            first_layer: Delay::new(PLANES_LATENCY),
            chosen: several(groups.len()),
            groups: groups.map(constant).collect(),
            sweep_to_group: constant(clog2(GROUP_CHANNELS / plan.lanes)),
            plane_places: std::array::from_fn(|plane| constant(LEVEL_BITS * plane)),
            all_but_top_bits: Constant::new(!Levels::from(top_bits));
            clock, reading, planes, written, even_layer, spread
        })
    }
}

impl Logic for LevelMaps {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, first_layer);
        self.first_layer.now.next = self.reading.val().first_layer;
        self.even_layer.next = !self.written.slot.val().odd_layer;
        self.spread.next = 0.into();
        for plane in 0..PLANES {
            self.spread.next = self.spread.val().replace_bit(
                self.plane_places[plane].val().index(),
                self.planes.val().get_bit(plane),
            );
        }
        for group in 0..self.banks.len() {
            self.banks[group].clock.next = self.clock.val();
            self.banks[group].read_address.next =
                (bit_cast::<PLACE_BITS, CELL_BITS>(self.reading.val().cell) << 1)
                    .replace_bit(0, self.reading.val().odd_layer);
            self.banks[group].write_address.next =
                (bit_cast::<PLACE_BITS, CELL_BITS>(self.written.slot.val().cell) << 1)
                    .replace_bit(0, self.even_layer.val());
            self.banks[group].write.next = self.written.slot.val().valid
                && (self.written.slot.val().sweep >> self.sweep_to_group.val())
                    == self.groups[group].val();
            self.banks[group].write_data.next = self.written.levels.val();

            self.read[group].clock.next = self.clock.val();
            self.read[group].now.next = self.banks[group].read_data.val();
            self.chosen[group].clock.next = self.clock.val();
            self.chosen[group].d.next = self.read[group].late.val();
            if self.first_layer.late.val() {
                self.chosen[group].d.next = self.spread.val();
            }
            self.spread.next = (self.spread.val() & self.all_but_top_bits.val()) << 1;
            self.source[group].next = self.chosen[group].q.val();
        }
    }
}

/// The residual stream of every cell, with a [`Shortcut`] for each lane.
///
/// `coming` is the slot whose `outputs` come [`STREAM_LATENCY`] clocks later. Their `levels` come
/// [`SHORTCUT_LATENCY`] after that, as the slot is `finished`.
#[derive(LogicBlock)]
pub struct StreamMap {
    pub clock: Signal<In, Clock>,
    pub coming: Signal<In, Slot>,
    pub outputs: Vec<Signal<In, Output>>,
    pub levels: Vec<Signal<Out, Level>>,
    pub finished: GroupOut,

    /// A block RAM is wide enough for two lanes.
    pairs: Vec<BlockRam<Bits<PAIR_BITS>, STREAM_PLACE_BITS>>,
    both: Vec<Signal<Local, Bits<PAIR_BITS>>>,
    old: Vec<DFF<Stream>>,
    shortcuts: Vec<Shortcut>,
    /// Each cell's latest levels, which each lane pushes along until they are a group. If one sweep
    /// makes a whole group, nothing is read of this, and synthesis drops it.
    gathered: BlockRam<Levels, CELL_BITS>,
    earlier: Delay<Levels>,
    group: Signal<Local, Levels>,
    stream: Signal<Local, Stream>,
    level: Signal<Local, Level>,
    arrived: Delay<Slot>,
    leaving: Delay<Slot>,
    sweep_bits: Constant<Shift>,
    halves: [Constant<Shift>; 2],
    level_bits: Constant<Shift>,
    top_level: Constant<Shift>,
}

impl StreamMap {
    pub fn new(plan: Plan) -> Self {
        let depth = plan.cells() << plan.sweep_bits();
        with_defaults!(Self {
            outputs: several(plan.lanes),
            levels: several(plan.lanes),
            pairs: (0..plan.lanes).step_by(2).map(|_| BlockRam::with_depth(depth)).collect(),
            both: several(plan.lanes.div_ceil(2)),
            old: several(plan.lanes),
            shortcuts: several(plan.lanes),
            gathered: BlockRam::with_depth(plan.cells()),
            earlier: Delay::new(SHORTCUT_LATENCY - 1),
            arrived: Delay::new(STREAM_LATENCY),
            leaving: Delay::new(SHORTCUT_LATENCY),
            sweep_bits: constant(plan.sweep_bits()),
            halves: [0, STREAM_BITS].map(constant),
            level_bits: constant(LEVEL_BITS),
            top_level: constant(LEVELS_BITS - LEVEL_BITS);
            clock, coming, finished, group, stream, level
        })
    }
}

impl Logic for StreamMap {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, gathered, earlier, arrived, leaving);
        self.arrived.now.next = self.coming.val();
        self.leaving.now.next = self.arrived.late.val();
        for pair in 0..self.pairs.len() {
            self.pairs[pair].clock.next = self.clock.val();
            self.pairs[pair].read_address.next =
                (bit_cast::<STREAM_PLACE_BITS, CELL_BITS>(self.coming.val().cell)
                    << self.sweep_bits.val())
                    | bit_cast::<STREAM_PLACE_BITS, SWEEP_BITS>(self.coming.val().sweep);
            self.pairs[pair].write_address.next =
                (bit_cast::<STREAM_PLACE_BITS, CELL_BITS>(self.leaving.late.val().cell)
                    << self.sweep_bits.val())
                    | bit_cast::<STREAM_PLACE_BITS, SWEEP_BITS>(self.leaving.late.val().sweep);
            self.pairs[pair].write.next =
                self.leaving.late.val().valid && !self.leaving.late.val().odd_layer;
            self.both[pair].next = 0.into();
        }
        self.gathered.read_address.next = self.arrived.late.val().cell;
        self.earlier.now.next = self.gathered.read_data.val();
        self.group.next = self.earlier.late.val();
        for lane in 0..self.shortcuts.len() {
            self.old[lane].clock.next = self.clock.val();
            self.old[lane].d.next = self.pairs[lane / 2]
                .read_data
                .val()
                .get_bits::<STREAM_BITS>(self.halves[lane % 2].val().index());
            self.shortcuts[lane].clock.next = self.clock.val();
            self.shortcuts[lane].output_plus_offset.next = self.outputs[lane].val();
            self.shortcuts[lane].stream_before.next = self.old[lane].q.val();
            self.shortcuts[lane].first_layer.next = self.arrived.late.val().first_layer;
            self.shortcuts[lane].odd_layer.next = self.arrived.late.val().odd_layer;
            self.stream.next = self.shortcuts[lane].stream_after.val();
            self.both[lane / 2].next = self.both[lane / 2].val()
                | (bit_cast::<PAIR_BITS, STREAM_BITS>(self.stream.val())
                    << self.halves[lane % 2].val());
            self.pairs[lane / 2].write_data.next = self.both[lane / 2].val();
            self.level.next = self.shortcuts[lane].level.val();
            self.levels[lane].next = self.level.val();
            self.group.next = (self.group.val() >> self.level_bits.val())
                | (bit_cast::<LEVELS_BITS, LEVEL_BITS>(self.level.val()) << self.top_level.val());
        }
        self.gathered.write.next = self.leaving.late.val().valid;
        self.gathered.write_address.next = self.leaving.late.val().cell;
        self.gathered.write_data.next = self.group.val();
        self.finished.slot.next = self.leaving.late.val();
        self.finished.levels.next = self.group.val();
    }
}
