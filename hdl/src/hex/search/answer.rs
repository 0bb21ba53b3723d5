use rust_hdl::prelude::*;
use sixfold_rules::Report;

use super::words::{Load, Node, Verdict};
use crate::hex::words::{Coordinate, Row};
use crate::job::{ROW_BITS, VALUE_BITS};
use crate::search::tables::{MEAN_BITS, MEAN_EVEN};
use crate::search::words::Mean;

/// A quarter of a mean is a value, plus this.
const VALUE_OFFSET: u16 = MEAN_EVEN / 4;
const QUARTER_BITS: usize = MEAN_BITS - 2;
const CERTAIN: u16 = Report::CERTAIN.unsigned_abs();

constants!(CERTAIN, MEAN_EVEN, VALUE_OFFSET);

/// The result of a search, and what the swap rule makes of it.
///
/// It watches the job's rows for a stone of the other side. Under the `swap_rule`, the opening is
/// `fair` if there is none; if there is one and the leader loses, the answer is that stone, which
/// means a swap. The outputs follow the leader by two clocks.
#[derive(LogicBlock, Default)]
pub struct Answer {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    pub swap_rule: Signal<In, Bit>,
    pub fair: Signal<Out, Bit>,

    pub leader: Signal<In, Node>,
    pub root: Signal<In, Verdict>,
    /// While this is high, the outputs stay as they are.
    pub hold: Signal<In, Bit>,

    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,
    pub value: Signal<Out, Bits<VALUE_BITS>>,
    pub won: Signal<Out, Bit>,
    pub lost: Signal<Out, Bit>,

    others: Signal<Local, Row>,
    has_stone: DFF<Bit>,
    stone_row: DFF<Coordinate>,
    stone_column: DFF<Coordinate>,
    is_fair: DFF<Bit>,
    swaps: DFF<Bit>,
    worth: DFF<Mean>,
    reported: DFF<Bits<VALUE_BITS>>,
    constants: Constants,
}

impl Logic for Answer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, has_stone, stone_row, stone_column, is_fair, swaps, worth);
        dff_setup!(self, clock, reported);
        self.others.next = self.load.val().other;
        if self.load.val().valid && self.load.val().row == 0 {
            self.has_stone.d.next = false;
        }
        for place in 0..ROW_BITS {
            if self.load.val().valid && self.others.val().get_bit(place) {
                self.has_stone.d.next = true;
                self.stone_row.d.next = self.load.val().row;
                self.stone_column.d.next = place.to_bits();
            }
        }
        if !self.hold.val() {
            self.is_fair.d.next = self.swap_rule.val() && !self.has_stone.q.val();
            self.swaps.d.next = false;
            self.worth.d.next = self.leader.val().mean;
            if self.swap_rule.val()
                && self.has_stone.q.val()
                && self.leader.val().mean < MEAN_EVEN.val()
            {
                self.swaps.d.next = true;
                self.worth.d.next = !self.leader.val().mean + 1;
            }
        }
        self.fair.next = self.is_fair.q.val();

        self.won.next = self.root.val().won;
        self.lost.next = self.root.val().lost && !self.swaps.q.val();
        self.reported.d.next =
            bit_cast::<VALUE_BITS, QUARTER_BITS>(self.worth.q.val().get_bits::<QUARTER_BITS>(2))
                - VALUE_OFFSET.val();
        if self.won.val() {
            self.reported.d.next = CERTAIN.to_bits();
        } else if self.lost.val() {
            self.reported.d.next = bits::<VALUE_BITS>(0) - CERTAIN.val();
        }
        self.value.next = self.reported.q.val();
        self.row.next = self.leader.val().row;
        self.column.next = self.leader.val().column;
        if self.swaps.q.val() {
            self.row.next = self.stone_row.q.val();
            self.column.next = self.stone_column.q.val();
        }
    }
}
