use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::shape::{GROUPS, MOST_BLOCKS, SWEEP_WORDS, sweep_clocks};
use super::words::{CELL_BITS, GROUP_BITS, Slot};
use crate::hex::words::Coordinate;
use crate::parts::constant;

const SWEEP_BITS: usize = clog2(GROUPS * (2 + 2 * MOST_BLOCKS));
const WORD_BITS: usize = clog2(SWEEP_WORDS);
pub const WEIGHT_ADDRESS_BITS: usize = SWEEP_BITS + WORD_BITS;
// The logic spells out shifts by these.
const _: () = assert!(WORD_BITS == 7 && GROUP_BITS == 2);

/// Counts through the sweeps of one pass, with no gap between layers.
///
/// `start` is a pulse. For each sweep, `weight_address` runs through its words, and the sweep's
/// first `slot` comes `lead` clocks after the first of them. `cancel` ends the pass.
#[derive(LogicBlock)]
pub struct Sequencer {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub weight_address: Signal<Out, Bits<WEIGHT_ADDRESS_BITS>>,
    pub slot: Signal<Out, Slot>,

    running: DFF<Bit>,
    tick: DFF<Bits<CELL_BITS>>,
    sweep: DFF<Bits<SWEEP_BITS>>,
    now: DFF<Slot>,
    last_tick: Constant<Bits<CELL_BITS>>,
    launch_tick: Constant<Bits<CELL_BITS>>,
    last_sweep: Constant<Bits<SWEEP_BITS>>,
    last_but_one: Constant<Coordinate>,
    first_slot: Constant<Slot>,
}

impl Sequencer {
    pub fn new(size: Size, layers: usize, lead: usize) -> Self {
        let first_slot = Slot { valid: true, at_top: true, at_left: true, ..Slot::default() };
        with_defaults!(Self {
            last_tick: constant(sweep_clocks(size) - 1),
            launch_tick: constant(lead - 1),
            last_sweep: constant(layers * GROUPS - 1),
            last_but_one: constant(size.get() - 2),
            first_slot: Constant::new(first_slot);
            clock, start, cancel, weight_address, slot, running, tick, sweep, now
        })
    }
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, tick, sweep, now);
        self.tick.d.next = self.tick.q.val() + 1;
        if self.tick.q.val() == self.last_tick.val() {
            self.tick.d.next = 0.into();
            self.sweep.d.next = self.sweep.q.val() + 1;
            self.running.d.next = self.sweep.q.val() != self.last_sweep.val();
        }
        if !self.running.q.val() {
            self.tick.d.next = 0.into();
            self.sweep.d.next = 0.into();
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
        if self.tick.q.val() == self.launch_tick.val() {
            self.now.d.next = self.first_slot.val();
            self.now.d.next.group = self.sweep.q.val().get_bits::<GROUP_BITS>(0);
            self.now.d.next.odd_layer = self.sweep.q.val().get_bit(2);
            self.now.d.next.first_layer = (self.sweep.q.val() >> 2) == 0;
            self.now.d.next.last_layer = (self.sweep.q.val() | 3) == self.last_sweep.val();
        }
        if self.cancel.val() {
            self.running.d.next = false;
            self.now.d.next.valid = false;
        }

        self.weight_address.next =
            (bit_cast::<WEIGHT_ADDRESS_BITS, SWEEP_BITS>(self.sweep.q.val()) << 7)
                | bit_cast::<WEIGHT_ADDRESS_BITS, WORD_BITS>(
                    self.tick.q.val().get_bits::<WORD_BITS>(0),
                );
        self.slot.next = self.now.q.val();
    }
}
