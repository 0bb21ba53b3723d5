//! The scanner: a board streams in, a row a clock, and out come its threats, its value and its best
//! four cells. It keeps nothing from one board to the next, so many searches can share it.
//!
//! | Clocks after a row | Block | Holds |
//! |---|---|---|
//! | 1 to 6 | `Stream` | the row, moving up through six |
//! | 7, 8 | `Windows` | stone counts, then the classes of the 61 windows that start in it |
//! | 7 to 9 | `Focus` | the cells that count, if the query narrows them |
//! | 9 to 11 | `AcrossSums`, `DownSums` | the windows' weights, then each cell's sum in each direction |
//! | 12 to 15 | `Grader` | each cell's score and promise, then its key |
//! | 13, 14 | `Cursor` | the cells after the last pick of the page before |
//! | 16 to 21 | `Best` | the row's best four, then the board's |

mod best;
mod cursor;
mod focus;
mod grader;
mod ports;
mod stream;
mod sums;
#[cfg(test)]
mod tests;
mod threats;
mod windows;

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

pub(crate) use ports::{GRADE_BITS, KEY_BITS, SCORE_BITS, STONES_BITS, Score};
pub use ports::{Key, Pick, Query, Stones, WeightTable, weight_table};
pub(crate) use threats::THREAT_COUNT_BITS;
pub use threats::ThreatCount;

pub use super::cell::{Cell, Row};
use super::sizes::PICKS;
use crate::parts::Total;
use best::Best;
use cursor::Cursor;
use focus::Focus;
use grader::Grader;
use stream::Stream;
use sums::{AcrossSums, DownSums};
use threats::ThreatCounter;

/// `excess` starts 14 clocks after a board, and its sum is the last result.
const LATENCY: usize = 14 + Total::<SCORE_BITS, SCAN_VALUE_BITS>::latency(SIZE, SIZE);
pub(crate) const SCAN_VALUE_BITS: usize = SCORE_BITS + clog2(SIZE * SIZE);

/// The sum, over the empty cells, of what their scores exceed the floor by.
pub type ScanValue = Bits<SCAN_VALUE_BITS>;

/// Scans a board in 19 clocks.
///
/// `start` comes with row 0, and the other rows follow without a gap. The next board may start at
/// once. `query` is read in the 15 clocks from `start`, and must not change in them. The results
/// are valid in the one clock of `done`, [`Scanner::LATENCY`] clocks after `start`.
#[derive(LogicBlock)]
pub struct Scanner {
    /// Everything moves on its rising edge.
    pub clock: Signal<In, Clock>,
    /// A pulse, with a board's row 0.
    pub start: Signal<In, Bit>,
    /// The row's stones of the side that the scan is for.
    pub own: Signal<In, Row>,
    /// Its stones of the other side.
    pub other: Signal<In, Row>,
    /// How the board is to be scanned.
    pub query: Signal<In, Query>,

    /// A pulse, with the results.
    pub done: Signal<Out, Bit>,
    /// The best first. A key of zero means that there were too few cells.
    pub picks: [Signal<Out, Pick>; PICKS],
    /// The windows with four or more own stones and none of the other side's.
    pub own_threats: Signal<Out, ThreatCount>,
    /// The same for the other side.
    pub other_threats: Signal<Out, ThreatCount>,
    /// What the empty cells' scores come to; see [`ScanValue`].
    pub value: Signal<Out, ScanValue>,

    /// Bit `n` is set `n + 1` clocks after `start`.
    beats: DFF<Bits<LATENCY>>,
    deep: DFF<Bit>,
    /// The parts of the query, each taken up as its board's first row reaches the stage it steers.
    fives: DFF<Bit>,
    filling: DFF<Bit>,
    weights: DFF<WeightTable>,
    promising: DFF<Bit>,
    last_key: DFF<Key>,
    empties: [DFF<Row>; 7],

    stream: Stream,
    focus: Focus,
    cursor: Cursor,
    across: AcrossSums,
    down: [DownSums; 3],
    graders: [Grader; SIZE],
    best: Best,
    own_count: ThreatCounter,
    other_count: ThreatCounter,
    excess: Total<SCORE_BITS, SCAN_VALUE_BITS>,
}

impl Scanner {
    /// The clocks from `start` to `done`.
    pub const LATENCY: usize = LATENCY;
}

impl Default for Scanner {
    fn default() -> Self {
        // The logic spells out each stage as a beat.
        const { assert!(LATENCY == 39) };
        with_defaults!(Self {
            down: [0, 1, -1].map(DownSums::new),
            excess: Total::new(SIZE, SIZE);
            clock, start, own, other, query, done, picks, own_threats, other_threats, value, beats,
            deep, fives, filling, focus, weights, promising, last_key, empties, stream, across,
            graders, best, own_count, other_count, cursor
        })
    }
}

impl Logic for Scanner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, beats, deep, fives, filling, weights, promising, last_key);
        clock!(self, clock, cursor);
        clock!(self, clock, stream, focus, across, best, own_count, other_count, excess);

        self.beats.d.next =
            (self.beats.q.val() << 1) | bit_cast::<LATENCY, 1>(self.start.val().into());
        self.deep.d.next =
            self.beats.q.val().get_bit(3) || (self.deep.q.val() && !self.beats.q.val().get_bit(17));
        if self.beats.q.val().get_bit(5) {
            self.fives.d.next = self.query.val().fives;
            self.filling.d.next = self.query.val().filling;
        }
        if self.beats.q.val().get_bit(6) {
            self.weights.d.next = self.query.val().weights;
        }
        if self.beats.q.val().get_bit(10) {
            self.promising.d.next = self.query.val().promising;
        }

        self.cursor.start.next = self.beats.q.val().get_bit(11);
        self.cursor.paged.next = self.query.val().paged;
        self.cursor.last_point.next = self.query.val().last_point;
        if self.beats.q.val().get_bit(12) {
            self.last_key.d.next = 0x3ff.into();
            if self.query.val().paged {
                self.last_key.d.next = self.query.val().last_key;
            }
        }

        self.stream.own.next = self.own.val();
        self.stream.other.next = self.other.val();
        self.stream.deep.next = self.deep.q.val();
        self.stream.fives.next = self.fives.q.val();
        self.stream.filling.next = self.filling.q.val();
        self.empties[0].d.next = self.stream.empty.val();
        for stage in 1..7 {
            self.empties[stage].d.next = self.empties[stage - 1].q.val();
        }
        self.focus.start.next = self.beats.q.val().get_bit(5);
        self.focus.focused.next = self.query.val().focused;
        self.focus.stones.next = self.query.val().focus;
        self.empties[3].d.next = self.empties[2].q.val() & self.focus.cells.val();
        for stage in 0..7 {
            self.empties[stage].clock.next = self.clock.val();
        }

        self.across.by_class.next = self.weights.q.val();
        for plane in 0..3 {
            self.across.classes[plane].next = self.stream.classes[plane].val();
        }
        for line in 0..3 {
            self.down[line].clock.next = self.clock.val();
            self.down[line].by_class.next = self.weights.q.val();
            for plane in 0..3 {
                self.down[line].classes[plane].next =
                    self.stream.classes[3 * line + 3 + plane].val();
            }
        }
        for column in 0..19 {
            self.graders[column].clock.next = self.clock.val();
            self.graders[column].sums[0].next = self.across.sums[column].val();
            for line in 0..3 {
                self.graders[column].sums[line + 1].next = self.down[line].sums[column].val();
            }
            self.graders[column].promising.next = self.promising.q.val();
            self.graders[column].empty.next = self.empties[6].q.val().get_bit(column);
            self.graders[column].last_key.next = self.last_key.q.val();
            self.graders[column].later.next = self.cursor.later.val().get_bit(column);
            self.best.keys[column].next = self.graders[column].key.val();
            self.excess.terms[column].next = self.graders[column].excess.val();
        }
        for line in 0..4 {
            self.own_count.threats[line].next = self.stream.own_threats[line].val();
            self.other_count.threats[line].next = self.stream.other_threats[line].val();
        }
        self.own_count.start.next = self.beats.q.val().get_bit(8);
        self.other_count.start.next = self.beats.q.val().get_bit(8);
        self.excess.start.next = self.beats.q.val().get_bit(13);
        self.best.first_row.next = self.beats.q.val().get_bit(19);

        self.done.next = self.beats.q.val().get_bit(38);
        for place in 0..4 {
            self.picks[place].next = self.best.picks[place].val();
        }
        self.own_threats.next = self.own_count.count.val();
        self.other_threats.next = self.other_count.count.val();
        self.value.next = self.excess.total.val();
    }
}
