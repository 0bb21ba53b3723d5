//! Sums each channel over the board.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::shape::{CHANNEL_BITS, POOL_SHIFT};
use super::stream::Channel;
use crate::parts::{Replica, several};

const SUM_BITS: usize = CHANNEL_BITS + clog2(SIZE * SIZE);
pub(super) const POOL_BITS: usize = SUM_BITS - POOL_SHIFT;
pub(super) type Pool = Bits<POOL_BITS>;
/// The sums that one copy of `close` drives.
const SUMS_A_COPY: usize = 8;

constants!(POOL_SHIFT, SUMS_A_COPY);

/// Adds up the channels of every clock. Two clocks after `close`, which comes between two boards,
/// `pools` show the sums, and hold while new ones start from zero.
#[derive(LogicBlock)]
pub(super) struct Pools {
    pub clock: Signal<In, Clock>,
    pub close: Signal<In, Bit>,
    pub channels: Vec<Signal<In, Channel>>,
    pub pools: Vec<Signal<Out, Pool>>,

    closing: Vec<Replica<Bit>>,
    term: Signal<Local, Channel>,
    sums: Vec<DFF<Bits<SUM_BITS>>>,
    held: Vec<DFF<Pool>>,
    constants: Constants,
}

impl Pools {
    pub fn new(channels: usize) -> Self {
        with_defaults!(Self {
            channels: several(channels),
            pools: several(channels),
            closing: (0..channels.div_ceil(SUMS_A_COPY)).map(|_| Replica::new(true)).collect(),
            sums: several(channels),
            held: several(channels);
            clock, close, term, constants
        })
    }
}

impl Logic for Pools {
    #[hdl_gen]
    fn update(&mut self) {
        for copy in 0..self.closing.len() {
            self.closing[copy].clock.next = self.clock.val();
            self.closing[copy].d.next = self.close.val();
        }
        for channel in 0..self.sums.len() {
            self.sums[channel].clock.next = self.clock.val();
            self.term.next = self.channels[channel].val();
            self.sums[channel].d.next =
                self.sums[channel].q.val() + bit_cast::<SUM_BITS, CHANNEL_BITS>(self.term.val());
            self.held[channel].clock.next = self.clock.val();
            self.held[channel].d.next = self.held[channel].q.val();
            if self.closing[channel / SUMS_A_COPY].q.val() {
                self.sums[channel].d.next = 0.into();
                self.held[channel].d.next =
                    self.sums[channel].q.val().get_bits::<POOL_BITS>(POOL_SHIFT);
            }
            self.pools[channel].next = self.held[channel].q.val();
        }
    }
}
