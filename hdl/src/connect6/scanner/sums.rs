//! From the classes of windows to each cell's sum of the windows through it, a direction at a time.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::{SIZE, WINDOW};

use super::ports::{LINE_SUM_BITS, LineSum, TABLE_BITS, Weight, WeightTable};
use crate::connect6::cell::Row;
use crate::connect6::sizes::WEIGHT_BITS;
use crate::parts::several;

const OFFSET_BITS: usize = clog2(TABLE_BITS);
/// The sum of two weights, or their difference with its sign.
const PAIR_BITS: usize = WEIGHT_BITS + 1;
const HISTORY_BITS: usize = WINDOW * WEIGHT_BITS;
// The logic spells these out as shifts and places.
const _: () = assert!(WEIGHT_BITS == 5 && LINE_SUM_BITS == 8);

/// Looks up the weight of each of a row's windows, in one clock.
#[derive(LogicBlock)]
struct Weigher {
    pub clock: Signal<In, Clock>,
    pub classes: [Signal<In, Row>; 3],
    pub by_class: Signal<In, WeightTable>,
    pub weights: Vec<Signal<Out, Weight>>,

    digits: [Signal<Local, Bits<1>>; 3],
    offset: Signal<Local, Bits<OFFSET_BITS>>,
    held: Vec<DFF<Weight>>,
}

impl Weigher {
    fn new(windows: usize) -> Self {
        with_defaults!(Self { weights: several(windows), held: several(windows); clock, classes, by_class, digits, offset })
    }
}

impl Logic for Weigher {
    #[hdl_gen]
    fn update(&mut self) {
        for window in 0..self.held.len() {
            for plane in 0..3 {
                self.digits[plane].next = self.classes[plane].val().get_bits::<1>(window);
            }
            self.offset.next = (bit_cast::<OFFSET_BITS, 1>(self.digits[0].val()) << 3)
                | (bit_cast::<OFFSET_BITS, 1>(self.digits[1].val()) << 4)
                | (bit_cast::<OFFSET_BITS, 1>(self.digits[2].val()) << 5);
            self.held[window].clock.next = self.clock.val();
            self.held[window].d.next =
                self.by_class.val().get_bits::<WEIGHT_BITS>(self.offset.val().index());
            self.weights[window].next = self.held[window].q.val();
        }
    }
}

/// Sums the windows that run across. `sums` comes three clocks after `classes` and `by_class`.
#[derive(LogicBlock)]
pub(super) struct AcrossSums {
    pub clock: Signal<In, Clock>,
    pub classes: [Signal<In, Row>; 3],
    pub by_class: Signal<In, WeightTable>,
    pub sums: [Signal<Out, LineSum>; SIZE],

    weigher: Weigher,
    weight: Signal<Local, Weight>,
    /// The weights, with five places of nothing on each side.
    padded: [Signal<Local, Bits<PAIR_BITS>>; 24],
    pairs: [DFF<Bits<PAIR_BITS>>; 23],
    three_pairs: [Signal<Local, Bits<PAIR_BITS>>; 3],
    sixes: [DFF<LineSum>; SIZE],
}

impl Default for AcrossSums {
    fn default() -> Self {
        with_defaults!(Self { weigher: Weigher::new(14); clock, classes, by_class, sums, weight, padded, pairs, three_pairs, sixes })
    }
}

impl Logic for AcrossSums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, weigher);
        self.weigher.by_class.next = self.by_class.val();
        for plane in 0..3 {
            self.weigher.classes[plane].next = self.classes[plane].val();
        }
        for place in 0..24 {
            self.padded[place].next = 0.into();
        }
        for window in 0..14 {
            self.weight.next = self.weigher.weights[window].val();
            self.padded[window + 5].next = bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
        }
        for place in 0..23 {
            self.pairs[place].clock.next = self.clock.val();
            self.pairs[place].d.next = self.padded[place].val() + self.padded[place + 1].val();
        }
        for column in 0..19 {
            for pair in 0..3 {
                self.three_pairs[pair].next = self.pairs[column + 2 * pair].q.val();
            }
            self.sixes[column].clock.next = self.clock.val();
            self.sixes[column].d.next =
                bit_cast::<LINE_SUM_BITS, PAIR_BITS>(self.three_pairs[0].val())
                    + bit_cast::<LINE_SUM_BITS, PAIR_BITS>(self.three_pairs[1].val())
                    + bit_cast::<LINE_SUM_BITS, PAIR_BITS>(self.three_pairs[2].val());
            self.sums[column].next = self.sixes[column].q.val();
        }
    }
}

/// Sums the windows that run down, straight or slanting. `sums` comes three clocks after `classes`
/// and `by_class`.
///
/// A cell's sum is that of the cell above it on its line, plus the window that starts here, less
/// the one that started six rows up. That needs no gap between boards and no reset.
#[derive(LogicBlock)]
pub(super) struct DownSums {
    pub clock: Signal<In, Clock>,
    pub classes: [Signal<In, Row>; 3],
    pub by_class: Signal<In, WeightTable>,
    pub sums: [Signal<Out, LineSum>; SIZE],

    weigher: Weigher,
    weight: Signal<Local, Weight>,
    /// Each window's weights in the last six rows, the oldest highest.
    history: Vec<DFF<Bits<HISTORY_BITS>>>,
    /// These three are indexed by column plus six, so that a line may run off either edge.
    entering: [Signal<Local, Bits<PAIR_BITS>>; 31],
    leaving: [Signal<Local, Bits<PAIR_BITS>>; 31],
    above: [Signal<Local, LineSum>; 31],
    /// Two's complement.
    changes: [DFF<Bits<PAIR_BITS>>; SIZE],
    change: Signal<Local, Bits<PAIR_BITS>>,
    widened: Signal<Local, LineSum>,
    running: [DFF<LineSum>; SIZE],
    /// 0 for a line that moves left as it goes down, 1 for straight down, and 2 for right.
    _lean: usize,
    /// The column in which the first window starts.
    _first: usize,
}

impl DownSums {
    /// For lines that move `slope` columns a row: -1, 0 or 1.
    pub fn new(slope: isize) -> Self {
        let windows = if slope == 0 { 19 } else { 14 };
        with_defaults!(Self {
            weigher: Weigher::new(windows),
            history: several(windows),
            _lean: (slope + 1) as usize,
            _first: if slope < 0 { 5 } else { 0 };
            clock, classes, by_class, sums, weight, change, entering, leaving, above, changes, widened, running
        })
    }
}

impl Logic for DownSums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, weigher);
        self.weigher.by_class.next = self.by_class.val();
        for plane in 0..3 {
            self.weigher.classes[plane].next = self.classes[plane].val();
        }
        for place in 0..31 {
            self.entering[place].next = 0.into();
            self.leaving[place].next = 0.into();
            self.above[place].next = 0.into();
        }
        // An index can hold only loop indices, so loops of one pass name the two parameters.
        for lean in self._lean..(self._lean + 1) {
            for first in self._first..(self._first + 1) {
                for window in 0..self.history.len() {
                    self.weight.next = self.weigher.weights[window].val();
                    self.history[window].clock.next = self.clock.val();
                    self.history[window].d.next = (self.history[window].q.val() << 5)
                        | bit_cast::<HISTORY_BITS, WEIGHT_BITS>(self.weight.val());
                    self.entering[first + window + 6].next =
                        bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
                    self.weight.next = self.history[window].q.val().get_bits::<WEIGHT_BITS>(25);
                    self.leaving[first + window + 6 * lean].next =
                        bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
                }
            }
            for column in 0..19 {
                self.above[column + 5 + lean].next = self.running[column].q.val();
            }
        }
        for column in 0..19 {
            self.changes[column].clock.next = self.clock.val();
            self.changes[column].d.next =
                self.entering[column + 6].val() - self.leaving[column + 6].val();
            self.change.next = self.changes[column].q.val();
            self.widened.next = bit_cast::<LINE_SUM_BITS, PAIR_BITS>(self.change.val());
            if self.change.val().get_bit(5) {
                self.widened.next = self.widened.val() | 0xc0;
            }
            self.running[column].clock.next = self.clock.val();
            self.running[column].d.next = self.above[column + 6].val() + self.widened.val();
            self.sums[column].next = self.running[column].q.val();
        }
    }
}
