//! Counts one side's threats.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::{SIZE, WINDOW};

use crate::connect6::cell::Row;
use crate::job::ROW_BITS;
use crate::parts::{Total, rom};

pub(crate) const THREAT_COUNT_BITS: usize = 10;
/// Enough for every window on the board.
pub type ThreatCount = Bits<THREAT_COUNT_BITS>;

/// The windows that start in a row, in each direction but straight down.
const ROW_WINDOWS: usize = SIZE - WINDOW + 1;
/// The windows are counted in groups of as many as a LUT has inputs.
const GROUP_BITS: usize = 6;
const GROUPS: usize = (SIZE + 3 * ROW_WINDOWS).div_ceil(GROUP_BITS);
const ALL_BITS: usize = GROUPS * GROUP_BITS;
const ONES_BITS: usize = clog2(GROUP_BITS + 1);

/// Takes the threats that start in a row, in each direction. `start` comes one clock after a
/// board's first row, and `count` is the board's from 25 clocks after that row.
#[derive(LogicBlock)]
pub(super) struct ThreatCounter {
    pub clock: Signal<In, Clock>,
    pub threats: [Signal<In, Row>; 4],
    pub start: Signal<In, Bit>,
    pub count: Signal<Out, ThreatCount>,

    all: Signal<Local, Bits<ALL_BITS>>,
    ones_in: [ROM<Bits<ONES_BITS>, GROUP_BITS>; GROUPS],
    groups: [DFF<Bits<ONES_BITS>>; GROUPS],
    sum: Total<ONES_BITS, THREAT_COUNT_BITS>,
}

impl Default for ThreatCounter {
    fn default() -> Self {
        with_defaults!(Self {
            ones_in: std::array::from_fn(|_| rom(|six| six.count_ones().to_bits())),
            sum: Total::new(GROUPS, SIZE);
            clock, threats, start, count, all, groups
        })
    }
}

impl Logic for ThreatCounter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum);
        self.all.next =
            bit_cast::<ALL_BITS, ROW_WINDOWS>(self.threats[0].val().get_bits::<ROW_WINDOWS>(0))
                | (bit_cast::<ALL_BITS, ROW_BITS>(self.threats[1].val()) << 14)
                | (bit_cast::<ALL_BITS, ROW_WINDOWS>(
                    self.threats[2].val().get_bits::<ROW_WINDOWS>(0),
                ) << 33)
                | (bit_cast::<ALL_BITS, ROW_WINDOWS>(
                    self.threats[3].val().get_bits::<ROW_WINDOWS>(0),
                ) << 47);
        for group in 0..GROUPS {
            self.ones_in[group].address.next = self.all.val().get_bits::<GROUP_BITS>(6 * group);
            self.groups[group].clock.next = self.clock.val();
            self.groups[group].d.next = self.ones_in[group].data.val();
            self.sum.terms[group].next = self.groups[group].q.val();
        }
        self.sum.start.next = self.start.val();
        self.count.next = self.sum.total.val();
    }
}
