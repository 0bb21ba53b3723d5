use rust_hdl::prelude::*;

use super::shape::{LANES, LEVEL_BITS, POOL_BITS};
use super::words::{Levels, Slot};

pub type Pool = Bits<POOL_BITS>;

/// Sums each channel of the last layer over the board.
///
/// `slot` comes with its `levels`. From two clocks after a sweep's last cell, its sums are `given`
/// as `pool`, one a clock. `complete` is a pulse as the last sweep's begin.
#[derive(LogicBlock, Default)]
pub struct Pools {
    pub clock: Signal<In, Clock>,
    pub slot: Signal<In, Slot>,
    pub levels: Signal<In, Levels>,
    pub given: Signal<Out, Bit>,
    pub pool: Signal<Out, Pool>,
    pub complete: Signal<Out, Bit>,

    sums: [DFF<Pool>; LANES],
    rest: Signal<Local, Levels>,
    level: Signal<Local, Pool>,
    sweep_over: DFF<Bit>,
    layer_over: DFF<Bit>,
    queue: [DFF<Pool>; LANES],
    queued: DFF<Bits<LANES>>,
}

impl Logic for Pools {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sweep_over, layer_over, queued);
        self.sweep_over.d.next = self.slot.val().valid
            && self.slot.val().last_layer
            && self.slot.val().at_bottom
            && self.slot.val().at_right;
        self.layer_over.d.next = self.slot.val().group == 3;
        self.queued.d.next = self.queued.q.val() >> 1;
        if self.sweep_over.q.val() {
            self.queued.d.next = 255.into();
        }
        self.rest.next = self.levels.val();
        for lane in 0..LANES {
            self.sums[lane].clock.next = self.clock.val();
            self.level.next =
                bit_cast::<POOL_BITS, LEVEL_BITS>(self.rest.val().get_bits::<LEVEL_BITS>(0));
            self.rest.next = self.rest.val() >> 4;
            self.sums[lane].d.next = self.sums[lane].q.val() + self.level.val();
            if self.slot.val().at_top && self.slot.val().at_left {
                self.sums[lane].d.next = self.level.val();
            }
            self.queue[lane].clock.next = self.clock.val();
            self.queue[lane].d.next = self.queue[(lane + 1) % 8].q.val();
            if self.sweep_over.q.val() {
                self.queue[lane].d.next = self.sums[lane].q.val();
            }
        }
        self.given.next = self.queued.q.val().get_bit(0);
        self.pool.next = self.queue[0].q.val();
        self.complete.next = self.sweep_over.q.val() && self.layer_over.q.val();
    }
}
