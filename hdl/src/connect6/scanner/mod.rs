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

pub(crate) use ports::{GRADE_BITS, KEY_BITS, STONES_BITS, Score};
pub use ports::{Key, Pick, Query, Stones, WeightTable, weight_table};
pub(crate) use threats::THREAT_COUNT_BITS;
pub use threats::ThreatCount;

pub use super::cell::{Cell, Row};
use super::sizes::{PICKS, SCORE_BITS};
use crate::parts::{Delay, Total};
use best::Best;
use cursor::Cursor;
use focus::Focus;
use grader::Grader;
use ports::{LINES, PLANES};
use stream::Stream;
use sums::{AcrossSums, DownSums};
use threats::ThreatCounter;

/// `excess` starts 14 clocks after a board, and its sum is the last result.
const LATENCY: usize = 14 + Total::<SCORE_BITS, SCAN_VALUE_BITS>::latency(SIZE, SIZE);
pub(crate) const SCAN_VALUE_BITS: usize = SCORE_BITS + clog2(SIZE * SIZE);
const TOP_KEY: usize = (1 << KEY_BITS) - 1;

/// The sum, over the empty cells, of what their scores exceed the floor by.
pub type ScanValue = Bits<SCAN_VALUE_BITS>;

constants!(LATENCY, PLANES, TOP_KEY);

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
    /// The empty cells, on their way to meet the focus; and those in it, on theirs to the graders.
    empties: Delay<Row>,
    wanted: Delay<Row>,

    stream: Stream,
    focus: Focus,
    cursor: Cursor,
    across: AcrossSums,
    down: [DownSums; LINES - 1],
    graders: [Grader; SIZE],
    best: Best,
    own_count: ThreatCounter,
    other_count: ThreatCounter,
    excess: Total<SCORE_BITS, SCAN_VALUE_BITS>,
    constants: Constants,
}

impl Scanner {
    /// The clocks from `start` to `done`.
    pub const LATENCY: usize = LATENCY;
}

impl Default for Scanner {
    fn default() -> Self {
        with_defaults!(Self {
            down: [0, 1, -1].map(DownSums::new),
            empties: Delay::new(3),
            wanted: Delay::new(4),
            excess: Total::new(SIZE, SIZE);
            clock, start, own, other, query, done, picks, own_threats, other_threats, value, beats, deep,
            fives, filling, weights, promising, last_key, stream, focus, cursor, across, graders, best,
            own_count, other_count, constants
        })
    }
}

impl Logic for Scanner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, beats, deep, fives, filling, weights, promising, last_key);
        clock!(self, clock, cursor, empties, wanted);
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
            self.last_key.d.next = TOP_KEY.to_bits();
            if self.query.val().paged {
                self.last_key.d.next = self.query.val().last_key;
            }
        }

        self.stream.own.next = self.own.val();
        self.stream.other.next = self.other.val();
        self.stream.deep.next = self.deep.q.val();
        self.stream.fives.next = self.fives.q.val();
        self.stream.filling.next = self.filling.q.val();
        self.empties.now.next = self.stream.empty.val();
        self.focus.start.next = self.beats.q.val().get_bit(5);
        self.focus.focused.next = self.query.val().focused;
        self.focus.stones.next = self.query.val().focus;
        self.wanted.now.next = self.empties.late.val() & self.focus.cells.val();

        self.across.by_class.next = self.weights.q.val();
        for plane in 0..PLANES {
            self.across.classes[plane].next = self.stream.classes[plane].val();
        }
        for line in 0..self.down.len() {
            self.down[line].clock.next = self.clock.val();
            self.down[line].by_class.next = self.weights.q.val();
            for plane in 0..PLANES {
                self.down[line].classes[plane].next =
                    self.stream.classes[PLANES * (line + 1) + plane].val();
            }
        }
        for column in 0..SIZE {
            self.graders[column].clock.next = self.clock.val();
            self.graders[column].sums[0].next = self.across.sums[column].val();
            for line in 0..self.down.len() {
                self.graders[column].sums[line + 1].next = self.down[line].sums[column].val();
            }
            self.graders[column].promising.next = self.promising.q.val();
            self.graders[column].empty.next = self.wanted.late.val().get_bit(column);
            self.graders[column].last_key.next = self.last_key.q.val();
            self.graders[column].later.next = self.cursor.later.val().get_bit(column);
            self.best.keys[column].next = self.graders[column].key.val();
            self.excess.terms[column].next = self.graders[column].excess.val();
        }
        for line in 0..LINES {
            self.own_count.threats[line].next = self.stream.own_threats[line].val();
            self.other_count.threats[line].next = self.stream.other_threats[line].val();
        }
        self.own_count.start.next = self.beats.q.val().get_bit(8);
        self.other_count.start.next = self.beats.q.val().get_bit(8);
        self.excess.start.next = self.beats.q.val().get_bit(13);
        self.best.first_row.next = self.beats.q.val().get_bit(19);

        self.done.next = self.beats.q.val().get_bit(LATENCY - 1);
        for place in 0..PICKS {
            self.picks[place].next = self.best.picks[place].val();
        }
        self.own_threats.next = self.own_count.count.val();
        self.other_threats.next = self.other_count.count.val();
        self.value.next = self.excess.total.val();
    }
}
