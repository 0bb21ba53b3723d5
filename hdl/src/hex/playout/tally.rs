use rust_hdl::prelude::*;

use super::constants::UNITS;
use super::words::{COUNT_BITS, Coordinate, Count};
use crate::job::COORDINATE_BITS;

const VOTE_BITS: usize = clog2(UNITS + 1);

/// A count for each row of one column.
///
/// With `add`, the `votes` that are set go to the count of `row`, or with `clear` too it becomes 0.
/// `count` follows `row` by one clock. A row may be used again two clocks after an `add`.
#[derive(LogicBlock, Default)]
pub struct Tally {
    pub clock: Signal<In, Clock>,
    pub row: Signal<In, Coordinate>,
    pub add: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub votes: Signal<In, Bits<UNITS>>,
    pub count: Signal<Out, Count>,

    counts: RAM<Count, COORDINATE_BITS>,
    adding: DFF<Bit>,
    clearing: DFF<Bit>,
    added_row: DFF<Coordinate>,
    added: DFF<Bits<VOTE_BITS>>,
    ones: Signal<Local, Bits<VOTE_BITS>>,
}

impl Logic for Tally {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, adding, clearing, added_row, added);
        self.ones.next = 0.into();
        for unit in 0..UNITS {
            self.ones.next = self.ones.val() + self.votes.val().get_bit(unit);
        }
        self.added.d.next = self.ones.val();
        self.adding.d.next = self.add.val();
        self.clearing.d.next = self.clear.val();
        self.added_row.d.next = self.row.val();

        self.counts.read_clock.next = self.clock.val();
        self.counts.read_address.next = self.row.val();
        self.counts.write_clock.next = self.clock.val();
        self.counts.write_address.next = self.added_row.q.val();
        self.counts.write_enable.next = self.adding.q.val();
        self.counts.write_data.next =
            self.counts.read_data.val() + bit_cast::<COUNT_BITS, VOTE_BITS>(self.added.q.val());
        if self.clearing.q.val() {
            self.counts.write_data.next = 0.into();
        }
        self.count.next = self.counts.read_data.val();
    }
}
