//! From the classes of windows to each cell's sum of the windows through it, a direction at a time.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::{SIZE, WINDOW};

use super::ports::{LINE_SUM_BITS, LineSum, PLANES, ROW_WINDOWS, TABLE_BITS, Weight, WeightTable};
use crate::connect6::cell::Row;
use crate::connect6::sizes::WEIGHT_BITS;
use crate::parts::several;

const OFFSET_BITS: usize = clog2(TABLE_BITS);
/// The sum of two weights, or their difference with its sign.
const PAIR_BITS: usize = WEIGHT_BITS + 1;
const HISTORY_BITS: usize = WINDOW * WEIGHT_BITS;
/// A row of windows, with room for a window's length of nothing on each side.
const PADDED: usize = SIZE + WINDOW - 1;
/// A row of cells, with the same.
const WIDENED: usize = SIZE + 2 * WINDOW;
/// The bits that a change's sign fills in a sum.
const SIGN: usize = (1 << LINE_SUM_BITS) - (1 << PAIR_BITS);
const _: () = assert!(WEIGHT_BITS <= 8, "a table has a byte for each class");
constants!(HISTORY_BITS, OFFSET_BITS, PAIR_BITS, PLANES, SIGN, WEIGHT_BITS, WINDOW);

/// Looks up the weight of each of a row's windows, in one clock.
#[derive(LogicBlock)]
struct Weigher {
    pub clock: Signal<In, Clock>,
    pub classes: [Signal<In, Row>; PLANES],
    pub by_class: Signal<In, WeightTable>,
    pub weights: Vec<Signal<Out, Weight>>,

    offset: Signal<Local, Bits<OFFSET_BITS>>,
    held: Vec<DFF<Weight>>,
    constants: Constants,
}

impl Weigher {
    fn new(windows: usize) -> Self {
        with_defaults!(Self { weights: several(windows), held: several(windows); clock, classes, by_class, offset, constants })
    }
}

impl Logic for Weigher {
    #[hdl_gen]
    fn update(&mut self) {
        for window in 0..self.held.len() {
            // The class picks a byte.
            self.offset.next = 0.into();
            for plane in 0..PLANES {
                self.offset.next = self.offset.val().replace_bit(
                    OFFSET_BITS - PLANES + plane,
                    self.classes[plane].val().get_bit(window),
                );
            }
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
    pub classes: [Signal<In, Row>; PLANES],
    pub by_class: Signal<In, WeightTable>,
    pub sums: [Signal<Out, LineSum>; SIZE],

    weigher: Weigher,
    weight: Signal<Local, Weight>,
    /// The weights, with five places of nothing on each side.
    padded: [Signal<Local, Bits<PAIR_BITS>>; PADDED],
    pairs: [DFF<Bits<PAIR_BITS>>; PADDED - 1],
    three_pairs: [Signal<Local, Bits<PAIR_BITS>>; 3],
    sixes: [DFF<LineSum>; SIZE],
    constants: Constants,
}

impl Default for AcrossSums {
    fn default() -> Self {
        with_defaults!(Self { weigher: Weigher::new(ROW_WINDOWS); clock, classes, by_class, sums, weight, padded, pairs, three_pairs, sixes, constants })
    }
}

impl Logic for AcrossSums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, weigher);
        self.weigher.by_class.next = self.by_class.val();
        for plane in 0..PLANES {
            self.weigher.classes[plane].next = self.classes[plane].val();
        }
        for place in 0..PADDED {
            self.padded[place].next = 0.into();
        }
        for window in 0..ROW_WINDOWS {
            self.weight.next = self.weigher.weights[window].val();
            self.padded[window + WINDOW - 1].next =
                bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
        }
        for place in 0..self.pairs.len() {
            self.pairs[place].clock.next = self.clock.val();
            self.pairs[place].d.next = self.padded[place].val() + self.padded[place + 1].val();
        }
        for column in 0..SIZE {
            for pair in 0..self.three_pairs.len() {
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
    pub classes: [Signal<In, Row>; PLANES],
    pub by_class: Signal<In, WeightTable>,
    pub sums: [Signal<Out, LineSum>; SIZE],

    weigher: Weigher,
    weight: Signal<Local, Weight>,
    /// Each window's weights in the last six rows, the oldest highest.
    history: Vec<DFF<Bits<HISTORY_BITS>>>,
    /// These three are indexed by column plus six, so that a line may run off either edge.
    entering: [Signal<Local, Bits<PAIR_BITS>>; WIDENED],
    leaving: [Signal<Local, Bits<PAIR_BITS>>; WIDENED],
    above: [Signal<Local, LineSum>; WIDENED],
    /// Two's complement.
    changes: [DFF<Bits<PAIR_BITS>>; SIZE],
    change: Signal<Local, Bits<PAIR_BITS>>,
    widened: Signal<Local, LineSum>,
    running: [DFF<LineSum>; SIZE],
    /// 0 for a line that moves left as it goes down, 1 for straight down, and 2 for right.
    _lean: usize,
    /// The column in which the first window starts.
    _first: usize,
    constants: Constants,
}

impl DownSums {
    /// For lines that move `slope` columns a row: -1, 0 or 1.
    pub fn new(slope: isize) -> Self {
        let windows = if slope == 0 { SIZE } else { ROW_WINDOWS };
        with_defaults!(Self {
            weigher: Weigher::new(windows),
            history: several(windows),
            _lean: (slope + 1) as usize,
            _first: if slope < 0 { WINDOW - 1 } else { 0 };
            clock, classes, by_class, sums, weight, entering, leaving, above, changes, change, widened,
            running, constants
        })
    }
}

impl Logic for DownSums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, weigher);
        self.weigher.by_class.next = self.by_class.val();
        for plane in 0..PLANES {
            self.weigher.classes[plane].next = self.classes[plane].val();
        }
        for place in 0..WIDENED {
            self.entering[place].next = 0.into();
            self.leaving[place].next = 0.into();
            self.above[place].next = 0.into();
        }
        // An index can name no field, so loops of one pass name the two parameters.
        for lean in self._lean..(self._lean + 1) {
            for first in self._first..(self._first + 1) {
                for window in 0..self.history.len() {
                    self.weight.next = self.weigher.weights[window].val();
                    self.history[window].clock.next = self.clock.val();
                    self.history[window].d.next = (self.history[window].q.val()
                        << WEIGHT_BITS.val())
                        | bit_cast::<HISTORY_BITS, WEIGHT_BITS>(self.weight.val());
                    self.entering[first + window + WINDOW].next =
                        bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
                    self.weight.next = self.history[window]
                        .q
                        .val()
                        .get_bits::<WEIGHT_BITS>(HISTORY_BITS - WEIGHT_BITS);
                    self.leaving[first + window + WINDOW * lean].next =
                        bit_cast::<PAIR_BITS, WEIGHT_BITS>(self.weight.val());
                }
            }
            for column in 0..SIZE {
                self.above[column + WINDOW - 1 + lean].next = self.running[column].q.val();
            }
        }
        for column in 0..SIZE {
            self.changes[column].clock.next = self.clock.val();
            self.changes[column].d.next =
                self.entering[column + WINDOW].val() - self.leaving[column + WINDOW].val();
            self.change.next = self.changes[column].q.val();
            self.widened.next = bit_cast::<LINE_SUM_BITS, PAIR_BITS>(self.change.val());
            if self.change.val().get_bit(PAIR_BITS - 1) {
                self.widened.next = self.widened.val() | SIGN.val();
            }
            self.running[column].clock.next = self.clock.val();
            self.running[column].d.next = self.above[column + WINDOW].val() + self.widened.val();
            self.sums[column].next = self.running[column].q.val();
        }
    }
}
