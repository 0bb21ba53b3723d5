//! Counts one side's threats.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::ports::{LINES, ROW_WINDOWS};
use crate::connect6::cell::Row;
use crate::job::ROW_BITS;
use crate::parts::{Total, rom};

pub(crate) const THREAT_COUNT_BITS: usize = clog2(2 * (SIZE + ROW_WINDOWS) * ROW_WINDOWS + 1);
/// Enough for every window on the board.
pub type ThreatCount = Bits<THREAT_COUNT_BITS>;

/// The windows are counted in groups of as many as a LUT has inputs.
const GROUP_BITS: usize = 6;
const GROUPS: usize = (SIZE + 3 * ROW_WINDOWS).div_ceil(GROUP_BITS);
const ALL_BITS: usize = GROUPS * GROUP_BITS;
const ONES_BITS: usize = clog2(GROUP_BITS + 1);
constants!(GROUP_BITS, LINES, ROW_WINDOWS);

/// Takes the threats that start in a row, in each direction. `start` comes one clock after a
/// board's first row, and `count` is the board's from 25 clocks after that row.
#[derive(LogicBlock)]
pub(super) struct ThreatCounter {
    pub clock: Signal<In, Clock>,
    pub threats: [Signal<In, Row>; LINES],
    pub start: Signal<In, Bit>,
    pub count: Signal<Out, ThreatCount>,

    starts: Signal<Local, Bits<ROW_WINDOWS>>,
    all: Signal<Local, Bits<ALL_BITS>>,
    ones_in: [ROM<Bits<ONES_BITS>, GROUP_BITS>; GROUPS],
    groups: [DFF<Bits<ONES_BITS>>; GROUPS],
    sum: Total<ONES_BITS, THREAT_COUNT_BITS>,
    constants: Constants,
}

impl Default for ThreatCounter {
    fn default() -> Self {
        with_defaults!(Self {
            ones_in: std::array::from_fn(|_| rom(|six| six.count_ones().to_bits())),
            sum: Total::new(GROUPS, SIZE);
            clock, threats, start, count, starts, all, groups, constants
        })
    }
}

impl Logic for ThreatCounter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum);
        // Only the windows that run straight down start in every column, so they go highest.
        self.all.next = bit_cast::<ALL_BITS, ROW_BITS>(self.threats[1].val());
        for line in 2..(LINES + 1) {
            self.starts.next = self.threats[line % LINES].val().get_bits::<ROW_WINDOWS>(0);
            self.all.next = (self.all.val() << ROW_WINDOWS.val())
                | bit_cast::<ALL_BITS, ROW_WINDOWS>(self.starts.val());
        }
        for group in 0..GROUPS {
            self.ones_in[group].address.next =
                self.all.val().get_bits::<GROUP_BITS>(GROUP_BITS * group);
            self.groups[group].clock.next = self.clock.val();
            self.groups[group].d.next = self.ones_in[group].data.val();
            self.sum.terms[group].next = self.groups[group].q.val();
        }
        self.sum.start.next = self.start.val();
        self.count.next = self.sum.total.val();
    }
}
