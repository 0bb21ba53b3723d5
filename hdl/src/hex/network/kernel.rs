//! The sum of a ternary kernel over one cell's neighbourhood.

use rust_hdl::prelude::*;

use super::shape::{CHANNELS, GROUPS, LANES, LEVEL_BITS, TAPS};
use super::words::{Level, Levels, Word};
use crate::parts::{Adders, constant, several};

const CHANNEL_BITS: usize = clog2(CHANNELS);
const TERMS: usize = TAPS * CHANNELS;
/// The levels of adders, and so the clocks from `taps` to `sum`.
pub const KERNEL_LATENCY: usize = clog2(TERMS);
pub const SUM_BITS: usize = LEVEL_BITS + KERNEL_LATENCY;

/// Sums the levels that `adds` marks, and the complements of those that `subtracts` marks.
///
/// A complement is the greatest level less this one, so no term is negative and none needs a sign.
/// The bias takes the surplus away again. It takes a cell each clock.
#[derive(LogicBlock)]
pub struct Kernel {
    pub clock: Signal<In, Clock>,
    pub taps: Vec<Signal<In, Levels>>,
    pub adds: [Signal<In, Word>; TAPS],
    pub subtracts: [Signal<In, Word>; TAPS],
    pub sum: Signal<Out, Bits<SUM_BITS>>,

    rest: Signal<Local, Levels>,
    level: Signal<Local, Level>,
    adding: Signal<Local, Word>,
    subtracting: Signal<Local, Word>,
    first_channels: [Constant<Bits<CHANNEL_BITS>>; GROUPS],
    /// Each is named for the terms that one of its sums covers.
    twos: Adders<4, 5>,
    fours: Adders<5, 6>,
    eights: Adders<6, 7>,
    sixteens: Adders<7, 8>,
    whole_taps: Adders<8, 9>,
    two_taps: Adders<9, 10>,
    four_taps: Adders<10, 11>,
    all_taps: Adders<11, SUM_BITS>,
}

impl Default for Kernel {
    fn default() -> Self {
        // The logic spells out the places of the terms.
        const { assert!(GROUPS == 4 && LANES == 8 && LEVEL_BITS == 4 && TAPS == 7) };
        with_defaults!(Self {
            taps: several(TAPS * GROUPS),
            first_channels: std::array::from_fn(|group| constant(group * LANES)),
            twos: Adders::new(TERMS / 2),
            fours: Adders::new(TERMS / 4),
            eights: Adders::new(TERMS / 8),
            sixteens: Adders::new(TERMS / 16),
            whole_taps: Adders::new(TAPS),
            two_taps: Adders::new(4),
            four_taps: Adders::new(2),
            all_taps: Adders::new(1);
            clock, adds, subtracts, sum, rest, level, adding, subtracting
        })
    }
}

impl Logic for Kernel {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, twos, fours, eights, sixteens, whole_taps, two_taps, four_taps, all_taps
        );
        for word in 0..self.taps.len() {
            self.rest.next = self.taps[word].val();
            self.adding.next = self.adds[word / 4].val() >> self.first_channels[word % 4].val();
            self.subtracting.next =
                self.subtracts[word / 4].val() >> self.first_channels[word % 4].val();
            for lane in 0..LANES {
                self.level.next = self.rest.val().get_bits::<LEVEL_BITS>(0);
                self.rest.next = self.rest.val() >> 4;
                self.twos.terms[8 * word + lane].next = 0.into();
                if self.adding.val().get_bit(lane) {
                    self.twos.terms[8 * word + lane].next = self.level.val();
                } else if self.subtracting.val().get_bit(lane) {
                    self.twos.terms[8 * word + lane].next = !self.level.val();
                }
            }
        }
        for term in 0..self.twos.sums.len() {
            self.fours.terms[term].next = self.twos.sums[term].val();
        }
        for term in 0..self.fours.sums.len() {
            self.eights.terms[term].next = self.fours.sums[term].val();
        }
        for term in 0..self.eights.sums.len() {
            self.sixteens.terms[term].next = self.eights.sums[term].val();
        }
        for term in 0..self.sixteens.sums.len() {
            self.whole_taps.terms[term].next = self.sixteens.sums[term].val();
        }
        self.two_taps.terms[7].next = 0.into();
        for term in 0..TAPS {
            self.two_taps.terms[term].next = self.whole_taps.sums[term].val();
        }
        for term in 0..4 {
            self.four_taps.terms[term].next = self.two_taps.sums[term].val();
        }
        for term in 0..2 {
            self.all_taps.terms[term].next = self.four_taps.sums[term].val();
        }
        self.sum.next = self.all_taps.sums[0].val();
    }
}
