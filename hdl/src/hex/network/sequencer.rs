use rust_hdl::prelude::*;

use super::lane::lane_words;
use super::plan::Plan;
use super::shape::{MOST_LAYERS, Shape};
use super::words::{CELL_BITS, SWEEP_BITS, Slot};
use crate::hex::words::Coordinate;
use crate::parts::{Replica, constant};

const LAYER_BITS: usize = clog2(MOST_LAYERS);
pub const WEIGHT_ADDRESS_BITS: usize =
    clog2(MOST_LAYERS * Shape::WIDEST.channels * lane_words(Shape::WIDEST.channels));

/// Counts through the sweeps of one pass, with no gap between layers.
///
/// `start` is a pulse. For each sweep, `weight_address` runs through its words, and the sweep's
/// first `slot` comes [`Plan::lead`] clocks after the first of them. `cancel` ends the pass.
#[derive(LogicBlock)]
pub struct Sequencer {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub weight_address: Signal<Out, Bits<WEIGHT_ADDRESS_BITS>>,
    pub slot: Signal<Out, Slot>,
    /// The slot's, for the board.
    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,

    running: DFF<Bit>,
    tick: DFF<Bits<CELL_BITS>>,
    sweep: DFF<Bits<SWEEP_BITS>>,
    layer: DFF<Bits<LAYER_BITS>>,
    loading: DFF<Bit>,
    address: DFF<Bits<WEIGHT_ADDRESS_BITS>>,
    /// A clock ahead of the slot. Its users lie far apart, so the board has registers of its own.
    now: DFF<Slot>,
    slot_held: DFF<Slot>,
    row_held: Replica<Coordinate>,
    column_held: Replica<Coordinate>,
    last_tick: Constant<Bits<CELL_BITS>>,
    launch_tick: Constant<Bits<CELL_BITS>>,
    last_word_tick: Constant<Bits<CELL_BITS>>,
    last_sweep: Constant<Bits<SWEEP_BITS>>,
    /// The bits that a sweep's number can need. Synthesis drops the others.
    sweep_mask: Constant<Bits<SWEEP_BITS>>,
    last_layer: Constant<Bits<LAYER_BITS>>,
    last_but_one: Constant<Coordinate>,
    first_slot: Constant<Slot>,
}

impl Sequencer {
    pub fn new(plan: Plan) -> Self {
        let first_slot = Slot { valid: true, at_top: true, at_left: true, ..Slot::default() };
        with_defaults!(Self {
            last_tick: constant(plan.sweep_clocks() - 1),
            launch_tick: constant(plan.lead() - 2),
            last_word_tick: constant(plan.sweep_words() - 1),
            last_sweep: constant(plan.sweeps() - 1),
            sweep_mask: constant((1_u32 << plan.sweep_bits()) - 1),
            last_layer: constant(plan.layers - 1),
            last_but_one: constant(plan.size - 2),
            row_held: Replica::new(true),
            column_held: Replica::new(true),
            first_slot: Constant::new(first_slot);
            clock, start, cancel, weight_address, slot, running, tick, sweep, layer, loading, address, now,
            row, column, slot_held
        })
    }
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, tick, sweep, layer, loading, address, now);
        self.tick.d.next = self.tick.q.val() + 1;
        if self.loading.q.val() {
            self.address.d.next = self.address.q.val() + 1;
        }
        if self.tick.q.val() == self.last_word_tick.val() {
            self.loading.d.next = false;
        }
        if self.tick.q.val() == self.last_tick.val() {
            self.tick.d.next = 0.into();
            self.loading.d.next = true;
            self.sweep.d.next = (self.sweep.q.val() + 1) & self.sweep_mask.val();
            if self.sweep.q.val() == self.last_sweep.val() {
                self.sweep.d.next = 0.into();
                self.layer.d.next = self.layer.q.val() + 1;
                self.running.d.next = self.layer.q.val() != self.last_layer.val();
            }
        }
        if !self.running.q.val() {
            self.tick.d.next = 0.into();
            self.sweep.d.next = 0.into();
            self.layer.d.next = 0.into();
            self.loading.d.next = true;
            self.address.d.next = 0.into();
            self.running.d.next = self.start.val();
        }

        if self.now.q.val().valid {
            self.now.d.next.cell = self.now.q.val().cell + 1;
            self.now.d.next.column = self.now.q.val().column + 1;
            self.now.d.next.at_left = self.now.q.val().at_right;
            self.now.d.next.at_right = self.now.q.val().column == self.last_but_one.val();
        }
        if self.now.q.val().at_right {
            self.now.d.next.column = 0.into();
            self.now.d.next.row = self.now.q.val().row + 1;
            self.now.d.next.at_top = false;
            self.now.d.next.at_bottom = self.now.q.val().row == self.last_but_one.val();
            self.now.d.next.valid = self.now.q.val().valid && !self.now.q.val().at_bottom;
            self.now.d.next.at_right = false;
        }
        if self.running.q.val() && self.tick.q.val() == self.launch_tick.val() {
            self.now.d.next = self.first_slot.val();
            self.now.d.next.sweep = self.sweep.q.val() & self.sweep_mask.val();
            self.now.d.next.odd_layer = self.layer.q.val().get_bit(0);
            self.now.d.next.first_layer = self.layer.q.val() == 0;
            self.now.d.next.last_layer = self.layer.q.val() == self.last_layer.val();
        }
        if self.cancel.val() {
            self.running.d.next = false;
            self.now.d.next.valid = false;
        }

        self.weight_address.next = self.address.q.val();
        clock!(self, clock, slot_held, row_held, column_held);
        self.slot_held.d.next = self.now.q.val();
        self.row_held.d.next = self.now.q.val().row;
        self.column_held.d.next = self.now.q.val().column;
        self.slot.next = self.slot_held.q.val();
        self.row.next = self.row_held.q.val();
        self.column.next = self.column_held.q.val();
    }
}
