//! Keeps the best four cells of a board, by a tree of sorted merges.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::ports::{Key, Pick};
use crate::connect6::cell::{CELL_BITS, Coordinate};
use crate::connect6::sizes::PICKS;
use crate::job::COORDINATE_BITS;
use crate::parts::several;

/// The columns, and enough more to fill a heap.
const LEAVES: usize = SIZE.next_power_of_two();
constants!(COORDINATE_BITS, LEAVES, PICKS);

/// Merges two sorted lists into their best four, in one clock. The left wins ties. A list that is
/// shorter than four ends in picks with a key of zero.
#[derive(LogicBlock)]
struct Merge {
    pub clock: Signal<In, Clock>,
    pub left: [Signal<In, Pick>; PICKS],
    pub right: [Signal<In, Pick>; PICKS],
    /// Take the right list alone.
    pub restart: Signal<In, Bit>,
    pub best: [Signal<Out, Pick>; PICKS],

    ours: Signal<Local, Pick>,
    theirs: Signal<Local, Pick>,
    /// At `PICKS * i + j`: the first `i` of the left come before `right[j]`.
    before_right: [Signal<Local, Bit>; (PICKS + 1) * PICKS],
    merged: [Signal<Local, Pick>; 2 * PICKS],
    held: Vec<DFF<Pick>>,
    nothing: Constant<Pick>,
    _left: usize,
    constants: Constants,
}

impl Merge {
    fn new(left: usize, right: usize) -> Self {
        with_defaults!(Self {
            held: several((left + right).min(PICKS)),
            nothing: Constant::new(Pick::default()),
            _left: left.min(PICKS);
            clock, left, right, restart, best, ours, theirs, before_right, merged, constants
        })
    }
}

impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..PICKS {
            self.merged[place].next = self.right[place].val();
            self.merged[place + PICKS].next = self.nothing.val();
            self.best[place].next = self.nothing.val();
            self.before_right[place].next = true;
            for i in 0..PICKS {
                self.before_right[PICKS * (i + 1) + place].next = false;
            }
            self.theirs.next = self.right[place].val();
            self.ours.next = self.nothing.val();
            for i in 0..self._left {
                self.ours.next = self.left[i].val();
                self.before_right[PICKS * (i + 1) + place].next =
                    !self.restart.val() && self.ours.val().key >= self.theirs.val().key;
            }
        }
        // If `i` left picks and `j` right ones come first, the next is the better of the two that
        // follow them. For each place, the last `i` that gets here is the true one.
        for i in 0..PICKS {
            for j in 0..PICKS {
                if self.before_right[PICKS * i + j].val() {
                    self.merged[i + j].next = self.right[j].val();
                    if self.before_right[PICKS * (i + 1) + j].val() {
                        self.merged[i + j].next = self.left[i].val();
                    }
                }
            }
        }
        for place in 0..self.held.len() {
            self.held[place].clock.next = self.clock.val();
            self.held[place].d.next = self.merged[place].val();
            self.best[place].next = self.held[place].q.val();
        }
    }
}

/// Takes a row of keys each clock. `first_row` follows a board's first row by five clocks, and
/// `picks` is that board's for the one clock that comes six after its last row.
#[derive(LogicBlock)]
pub(super) struct Best {
    pub clock: Signal<In, Clock>,
    pub keys: [Signal<In, Key>; SIZE],
    pub first_row: Signal<In, Bit>,
    pub picks: [Signal<Out, Pick>; PICKS],

    /// A heap over the leaves: `n` merges `2n + 1` and `2n + 2`.
    merges: Vec<Merge>,
    leaves: [Signal<Local, Pick>; LEAVES],
    nothing: Constant<Pick>,
    rows_done: DFF<Coordinate>,
    row: Signal<Local, Coordinate>,
    pick: Signal<Local, Pick>,
    board: Merge,
    constants: Constants,
}

impl Default for Best {
    fn default() -> Self {
        fn columns_under(node: usize) -> usize {
            match node.checked_sub(LEAVES - 1) {
                Some(column) => usize::from(column < SIZE),
                None => columns_under(2 * node + 1) + columns_under(2 * node + 2),
            }
        }
        with_defaults!(Self {
            merges: (0..LEAVES - 1).map(|node| Merge::new(columns_under(2 * node + 1), columns_under(2 * node + 2))).collect(),
            nothing: Constant::new(Pick::default()),
            board: Merge::new(PICKS, PICKS);
            clock, keys, first_row, picks, leaves, rows_done, row, pick, constants
        })
    }
}

impl Logic for Best {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rows_done, board);
        for column in 0..LEAVES {
            self.leaves[column].next = self.nothing.val();
        }
        for column in 0..SIZE {
            self.pick.next.point = column.to_bits();
            self.pick.next.key = self.keys[column].val();
            self.leaves[column].next = self.pick.val();
        }
        for node in 0..self.merges.len() {
            self.merges[node].clock.next = self.clock.val();
            self.merges[node].restart.next = false;
        }
        for pair in 0..(LEAVES / 2) {
            self.merges[LEAVES / 2 - 1 + pair].left[0].next = self.leaves[2 * pair].val();
            self.merges[LEAVES / 2 - 1 + pair].right[0].next = self.leaves[2 * pair + 1].val();
            for place in 1..PICKS {
                self.merges[LEAVES / 2 - 1 + pair].left[place].next = self.nothing.val();
                self.merges[LEAVES / 2 - 1 + pair].right[place].next = self.nothing.val();
            }
        }
        for node in 0..(LEAVES / 2 - 1) {
            for place in 0..PICKS {
                self.merges[node].left[place].next = self.merges[2 * node + 1].best[place].val();
                self.merges[node].right[place].next = self.merges[2 * node + 2].best[place].val();
            }
        }

        self.row.next = self.rows_done.q.val();
        if self.first_row.val() {
            self.row.next = 0.into();
        }
        self.rows_done.d.next = self.row.val() + 1;
        self.board.restart.next = self.first_row.val();
        for place in 0..PICKS {
            self.pick.next = self.merges[0].best[place].val();
            self.pick.next.point = self.pick.val().point
                | (bit_cast::<CELL_BITS, COORDINATE_BITS>(self.row.val()) << COORDINATE_BITS.val());
            self.board.left[place].next = self.board.best[place].val();
            self.board.right[place].next = self.pick.val();
            self.picks[place].next = self.board.best[place].val();
        }
    }
}
