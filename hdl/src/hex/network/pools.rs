use rust_hdl::prelude::*;

use super::plan::{MOST_LANES, Plan};
use super::shape::{LEVEL_BITS, POOL_BITS};
use super::words::{Level, SWEEP_BITS, Slot};
use crate::parts::{constant, several};

pub type Pool = Bits<POOL_BITS>;

bundle! {
    /// Each channel's sum is `given` as `pool`, in order. `complete` is a pulse as the last sweep's
    /// begin.
    pub struct PoolsOut {
        pub given: Signal<Out, Bit>,
        pub pool: Signal<Out, Pool>,
        pub complete: Signal<Out, Bit>,
    }
    pub struct PoolsIn;
}

/// Sums each channel of the last layer over the board.
///
/// `slot` comes with each lane's level. From two clocks after a sweep's last cell, its sums are
/// given, one a clock.
#[derive(LogicBlock)]
pub struct Pools {
    pub clock: Signal<In, Clock>,
    pub slot: Signal<In, Slot>,
    pub levels: Vec<Signal<In, Level>>,
    pub pools: PoolsOut,

    sums: Vec<DFF<Pool>>,
    level: Signal<Local, Level>,
    sweep_over: DFF<Bit>,
    layer_over: DFF<Bit>,
    queue: Vec<DFF<Pool>>,
    queued: DFF<Bits<MOST_LANES>>,
    every_lane: Constant<Bits<MOST_LANES>>,
    last_sweep: Constant<Bits<SWEEP_BITS>>,
}

impl Pools {
    pub fn new(plan: Plan) -> Self {
        with_defaults!(Self {
            levels: several(plan.lanes),
            sums: several(plan.lanes),
            queue: several(plan.lanes),
            every_lane: constant((1_u32 << plan.lanes) - 1),
            last_sweep: constant(plan.sweeps() - 1);
            clock, slot, pools, level, sweep_over, layer_over, queued
        })
    }
}

impl Logic for Pools {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sweep_over, layer_over, queued);
        self.sweep_over.d.next = self.slot.val().valid
            && self.slot.val().last_layer
            && self.slot.val().at_bottom
            && self.slot.val().at_right;
        self.layer_over.d.next = self.slot.val().sweep == self.last_sweep.val();
        self.queued.d.next = self.queued.q.val() >> 1;
        if self.sweep_over.q.val() {
            self.queued.d.next = self.every_lane.val();
        }
        for lane in 0..self.sums.len() {
            self.sums[lane].clock.next = self.clock.val();
            self.level.next = self.levels[lane].val();
            self.sums[lane].d.next =
                self.sums[lane].q.val() + bit_cast::<POOL_BITS, LEVEL_BITS>(self.level.val());
            if self.slot.val().at_top && self.slot.val().at_left {
                self.sums[lane].d.next = bit_cast::<POOL_BITS, LEVEL_BITS>(self.level.val());
            }
            self.queue[lane].clock.next = self.clock.val();
            self.queue[lane].d.next = self.sums[lane].q.val();
        }
        for lane in 1..self.queue.len() {
            if !self.sweep_over.q.val() {
                self.queue[lane - 1].d.next = self.queue[lane].q.val();
            }
        }
        self.pools.given.next = self.queued.q.val().get_bit(0);
        self.pools.pool.next = self.queue[0].q.val();
        self.pools.complete.next = self.sweep_over.q.val() && self.layer_over.q.val();
    }
}
