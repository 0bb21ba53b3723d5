//! Keeps a board's best cells in order, and makes a page of candidates from them.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::shape::{KEY_SHIFT, PAGE, PAGES};
use super::stream::{CANDIDATE_BITS, Key, KeysIn, PAGE_BITS, PAGE_NUMBER_BITS, SURPRISAL_BITS};
use crate::connect6::cell::{CELL_BITS, Cell, Coordinate};
use crate::connect6::sizes::MAX_SURPRISAL;
use crate::job::COORDINATE_BITS;
use crate::parts::{constant, several};

const LENGTH: usize = PAGE * PAGES;
const RANK_BITS: usize = clog2(LENGTH + 1);
/// From popping a cell to its candidate.
const CANDIDATE_CLOCKS: usize = 2;
/// From a board's last key until its page is whole.
pub(super) const PAGE_LATENCY: usize = LENGTH + CANDIDATE_CLOCKS + 4;
const PLACE_BITS: usize = clog2(PAGE);

constants!(CANDIDATE_BITS, CELL_BITS, COORDINATE_BITS, KEY_SHIFT, PAGE_BITS, PLACE_BITS);

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct KeyedCell {
    point: Cell,
    key: Key,
}

/// An insertion sort, an entry a clock; the earlier wins a tie. While `popping` it takes none, and
/// `best` leaves each clock, so a list that has been read to its end is empty again.
/// `best` shows an entry or a pop a clock later.
#[derive(LogicBlock)]
struct SortedList {
    pub clock: Signal<In, Clock>,
    pub entry: Signal<In, KeyedCell>,
    pub popping: Signal<In, Bit>,
    pub best: Signal<Out, KeyedCell>,

    held: Vec<DFF<KeyedCell>>,
    here: Signal<Local, KeyedCell>,
    /// What goes into the next place if the new entry beats what that holds.
    displaced: Signal<Local, KeyedCell>,
    nothing: Constant<KeyedCell>,
}

impl Default for SortedList {
    fn default() -> Self {
        with_defaults!(Self {
            held: several(LENGTH),
            nothing: Constant::new(KeyedCell::default());
            clock, entry, popping, best, here, displaced
        })
    }
}

impl Logic for SortedList {
    #[hdl_gen]
    fn update(&mut self) {
        self.displaced.next = self.entry.val();
        for rank in 0..self.held.len() {
            self.held[rank].clock.next = self.clock.val();
            self.held[rank].d.next = self.held[rank].q.val();
            self.here.next = self.held[rank].q.val();
            if self.entry.val().key > self.here.val().key {
                self.held[rank].d.next = self.displaced.val();
                self.displaced.next = self.held[rank].q.val();
            } else {
                self.displaced.next = self.entry.val();
            }
            if self.popping.val() {
                self.held[rank].d.next = self.nothing.val();
            }
        }
        for rank in 1..self.held.len() {
            if self.popping.val() {
                self.held[rank - 1].d.next = self.held[rank].q.val();
            }
        }
        self.best.next = self.held[0].q.val();
    }
}

/// Takes a key a clock, from a board's `first` to its `last`. `number` and `top_row` are read with `first`. That page is whole
/// [`PAGE_LATENCY`] clocks after the last key, and holds until the next board's last.
#[derive(LogicBlock)]
pub(super) struct Shortlist {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub keys: KeysIn,
    pub number: Signal<In, Bits<PAGE_NUMBER_BITS>>,
    pub top_row: Signal<In, Coordinate>,
    pub page: Signal<Out, Bits<PAGE_BITS>>,

    list: SortedList,
    key_held: DFF<Key>,
    is_last: DFF<Bit>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    wanted: DFF<Bits<PAGE_NUMBER_BITS>>,
    /// Between boards the list is always popped. `rank` counts its entries, and stops past the last.
    popping: DFF<Bit>,
    rank: DFF<Bits<RANK_BITS>>,
    top: DFF<Key>,
    popped: DFF<KeyedCell>,
    /// Bit `n` is set `n + 1` clocks after an entry of the wanted page was popped.
    keeping: DFF<Bits<CANDIDATE_CLOCKS>>,
    gap: Signal<Local, Key>,
    surprisal: Signal<Local, Key>,
    candidate: DFF<Bits<CANDIDATE_BITS>>,
    candidates: DFF<Bits<PAGE_BITS>>,

    last: Constant<Coordinate>,
    length: Constant<Bits<RANK_BITS>>,
    constants: Constants,
    most_surprisal: Constant<Key>,
    no_cell: Constant<Bits<CANDIDATE_BITS>>,
}

impl Default for Shortlist {
    fn default() -> Self {
        const { assert!(PAGE.is_power_of_two(), "a rank's upper bits are its page") };
        with_defaults!(Self {
            last: constant(SIZE - 1),
            length: constant(LENGTH),
            most_surprisal: constant(MAX_SURPRISAL),
            no_cell: constant((1u32 << CELL_BITS) - 1);
            clock, clear, constants, keys, number, top_row, page, list, key_held, is_last, row, column, wanted, popping, rank, top, popped,
            keeping, gap, surprisal, candidate, candidates
        })
    }
}

impl Logic for Shortlist {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row, column, wanted, popping, rank, top, candidates);
        clock!(self, clock, list, key_held, is_last, popped, keeping, candidate);
        self.key_held.d.next = self.keys.key.val();
        self.is_last.d.next = self.keys.last.val();
        self.list.entry.next.key = self.key_held.q.val();
        self.list.entry.next.point = (bit_cast::<CELL_BITS, COORDINATE_BITS>(self.row.q.val())
            << COORDINATE_BITS.val())
            | bit_cast::<CELL_BITS, COORDINATE_BITS>(self.column.q.val());
        self.list.popping.next = self.popping.q.val();
        self.column.d.next = self.column.q.val() + 1;
        if self.column.q.val() > self.last.val() {
            self.column.d.next = 0.into();
            self.row.d.next = self.row.q.val() + 1;
        }
        if self.rank.q.val() != self.length.val() {
            self.rank.d.next = self.rank.q.val() + 1;
        }
        if self.keys.first.val() {
            self.row.d.next = self.top_row.val();
            self.column.d.next = 0.into();
            self.wanted.d.next = self.number.val();
            self.popping.d.next = false;
        } else if self.is_last.q.val() {
            self.popping.d.next = true;
            self.rank.d.next = 0.into();
        }
        if self.clear.val() {
            self.popping.d.next = true;
        }

        self.popped.d.next = self.list.best.val();
        if self.rank.q.val() == 0 {
            self.top.d.next = self.list.best.val().key;
        }
        self.keeping.d.next = (self.keeping.q.val() << 1).replace_bit(
            0,
            self.rank.q.val().get_bits::<PAGE_NUMBER_BITS>(PLACE_BITS) == self.wanted.q.val(),
        );
        self.gap.next = self.top.q.val() - self.popped.q.val().key;
        self.surprisal.next = self.gap.val() >> KEY_SHIFT.val();
        if self.surprisal.val() > self.most_surprisal.val() {
            self.surprisal.next = self.most_surprisal.val();
        }
        self.candidate.d.next = (bit_cast::<CANDIDATE_BITS, SURPRISAL_BITS>(
            self.surprisal.val().get_bits::<SURPRISAL_BITS>(0),
        ) << CELL_BITS.val())
            | bit_cast::<CANDIDATE_BITS, CELL_BITS>(self.popped.q.val().point);
        if self.popped.q.val().key == 0 {
            self.candidate.d.next = self.no_cell.val();
        }
        if self.keeping.q.val().get_bit(1) {
            self.candidates.d.next = (self.candidates.q.val() >> CANDIDATE_BITS.val())
                | (bit_cast::<PAGE_BITS, CANDIDATE_BITS>(self.candidate.q.val())
                    << (PAGE_BITS.val() - CANDIDATE_BITS.val()));
        }
        self.page.next = self.candidates.q.val();
    }
}
