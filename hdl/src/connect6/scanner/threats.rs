//! Counts one side's threats.

use rust_hdl::prelude::*;

use crate::connect6::cell::Row;
use crate::parts::{Total, rom};

/// Enough for every window on the board.
pub type ThreatCount = Bits<10>;

/// The 61 windows that start in a row, in sixes.
const GROUPS: usize = 11;

/// Takes the threats that start in a row, in each direction. `start` comes one clock after a
/// board's first row, and `count` is the board's from 25 clocks after that row.
#[derive(LogicBlock)]
pub(super) struct ThreatCounter {
    pub clock: Signal<In, Clock>,
    pub threats: [Signal<In, Row>; 4],
    pub start: Signal<In, Bit>,
    pub count: Signal<Out, ThreatCount>,

    all: Signal<Local, Bits<{ 6 * GROUPS }>>,
    ones_in: [ROM<Bits<3>, 6>; GROUPS],
    groups: [DFF<Bits<3>>; GROUPS],
    sum: Total<3, 10>,
}

impl Default for ThreatCounter {
    fn default() -> Self {
        with_defaults!(Self {
            ones_in: std::array::from_fn(|_| rom(|six| six.count_ones().to_bits())),
            sum: Total::new(GROUPS, 19);
            clock, threats, start, count, all, groups
        })
    }
}

impl Logic for ThreatCounter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum);
        self.all.next = bit_cast::<66, 14>(self.threats[0].val().get_bits::<14>(0))
            | (bit_cast::<66, 19>(self.threats[1].val()) << 14)
            | (bit_cast::<66, 14>(self.threats[2].val().get_bits::<14>(0)) << 33)
            | (bit_cast::<66, 14>(self.threats[3].val().get_bits::<14>(0)) << 47);
        for group in 0..GROUPS {
            self.ones_in[group].address.next = self.all.val().get_bits::<6>(6 * group);
            self.groups[group].clock.next = self.clock.val();
            self.groups[group].d.next = self.ones_in[group].data.val();
            self.sum.terms[group].next = self.groups[group].q.val();
        }
        self.sum.start.next = self.start.val();
        self.count.next = self.sum.total.val();
    }
}
