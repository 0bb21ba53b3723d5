//! Keeps the best four cells of a board, by a tree of sorted merges.

use rust_hdl::prelude::*;

use super::ports::{Key, Pick};
use crate::connect6::cell::{CELL_BITS, Coordinate};
use crate::connect6::sizes::PICKS;
use crate::job::COORDINATE_BITS;
use crate::parts::several;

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
    /// At `4 i + j`: `left[i]` comes before `right[j]`.
    before_right: [Signal<Local, Bit>; PICKS * PICKS],
    merged: [Signal<Local, Pick>; 2 * PICKS],
    held: Vec<DFF<Pick>>,
    nothing: Constant<Pick>,
    _left: usize,
    /// The right list's length, and one more for its end if it is short.
    _right: usize,
}

impl Merge {
    fn new(left: usize, right: usize) -> Self {
        with_defaults!(Self {
            held: several((left + right).min(PICKS)),
            nothing: Constant::new(Pick::default()),
            _left: left.min(PICKS),
            _right: (right + 1).min(PICKS);
            clock, left, right, restart, best, ours, theirs, before_right, merged
        })
    }
}

impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..4 {
            self.merged[place].next = self.right[place].val();
            self.merged[place + 4].next = self.nothing.val();
            self.best[place].next = self.nothing.val();
            self.ours.next = self.left[place].val();
            for j in 0..4 {
                self.theirs.next = self.right[j].val();
                self.before_right[4 * place + j].next =
                    !self.restart.val() && self.ours.val().key >= self.theirs.val().key;
            }
        }
        // Each left pick in turn takes its place, and pushes the right picks that it beats down one.
        for i in 0..self._left {
            for j in 0..self._right {
                if self.before_right[4 * i + j].val() {
                    self.merged[i + j].next = self.left[i].val();
                }
            }
            for j in 0..self._right {
                if self.before_right[4 * i + j].val() {
                    self.merged[i + j + 1].next = self.right[j].val();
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
    pub keys: [Signal<In, Key>; 19],
    pub first_row: Signal<In, Bit>,
    pub picks: [Signal<Out, Pick>; PICKS],

    /// A heap over 32 columns, of which 19 exist: `n` merges `2n + 1` and `2n + 2`.
    merges: Vec<Merge>,
    columns: Vec<Constant<Pick>>,
    leaves: [Signal<Local, Pick>; 32],
    nothing: Constant<Pick>,
    rows_done: DFF<Coordinate>,
    row: Signal<Local, Coordinate>,
    pick: Signal<Local, Pick>,
    board: Merge,
}

impl Default for Best {
    fn default() -> Self {
        fn columns_under(node: usize) -> usize {
            match node.checked_sub(31) {
                Some(column) => usize::from(column < 19),
                None => columns_under(2 * node + 1) + columns_under(2 * node + 2),
            }
        }
        with_defaults!(Self {
            merges: (0..31).map(|node| Merge::new(columns_under(2 * node + 1), columns_under(2 * node + 2))).collect(),
            columns: (0..19).map(|column| Constant::new(Pick { point: column.into(), key: 0.into() })).collect(),
            nothing: Constant::new(Pick::default()),
            board: Merge::new(PICKS, PICKS);
            clock, keys, first_row, picks, leaves, rows_done, row, pick
        })
    }
}

impl Logic for Best {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rows_done, board);
        for column in 0..32 {
            self.leaves[column].next = self.nothing.val();
        }
        for column in 0..19 {
            self.pick.next = self.columns[column].val();
            self.pick.next.key = self.keys[column].val();
            self.leaves[column].next = self.pick.val();
        }
        for node in 0..31 {
            self.merges[node].clock.next = self.clock.val();
            self.merges[node].restart.next = false;
        }
        for pair in 0..16 {
            self.merges[15 + pair].left[0].next = self.leaves[2 * pair].val();
            self.merges[15 + pair].right[0].next = self.leaves[2 * pair + 1].val();
            for place in 1..4 {
                self.merges[15 + pair].left[place].next = self.nothing.val();
                self.merges[15 + pair].right[place].next = self.nothing.val();
            }
        }
        for node in 0..15 {
            for place in 0..4 {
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
        for place in 0..4 {
            self.pick.next = self.merges[0].best[place].val();
            self.pick.next.point = self.pick.val().point
                | (bit_cast::<CELL_BITS, COORDINATE_BITS>(self.row.val()) << 5);
            self.board.left[place].next = self.board.best[place].val();
            self.board.right[place].next = self.pick.val();
            self.picks[place].next = self.board.best[place].val();
        }
    }
}
