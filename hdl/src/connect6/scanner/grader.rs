//! Gives one column's cell its key.

use rust_hdl::prelude::*;

use super::ports::{Key, LINE_SUM_BITS, LineSum};
use super::{GRADE_BITS, KEY_BITS, SCORE_BITS};
use crate::connect6::sizes::{PROMISE_STEPS, VALUE_FLOOR};
use crate::parts::{constant, rom};

/// The sums of two directions, and of all four.
const HALF_BITS: usize = LINE_SUM_BITS + 1;
const WHOLE_BITS: usize = LINE_SUM_BITS + 2;
const CARRY_BITS: usize = WHOLE_BITS - SCORE_BITS;
/// The top bits of a sum, which decide its promise.
const STEP_BITS: usize = 4;
/// The top bits of a score, which the floor changes.
const FLOOR_BITS: usize = 3;
const PROMISE_BITS: usize = 2;
const PROMISES_BITS: usize = 4 * PROMISE_BITS;
/// A key, above a bit that breaks ties.
const RANK_BITS: usize = KEY_BITS + 1;

/// Takes a cell's four sums each clock. `promising` follows them by one clock, `empty` by two, and
/// the cursor by three. `excess` comes three clocks after the sums, and `key` four.
#[derive(LogicBlock)]
pub(super) struct Grader {
    pub clock: Signal<In, Clock>,
    pub sums: [Signal<In, LineSum>; 4],
    pub promising: Signal<In, Bit>,
    pub empty: Signal<In, Bit>,
    pub last_key: Signal<In, Key>,
    /// This cell comes after the cursor's on the board, so an equal key ranks below it.
    pub later: Signal<In, Bit>,
    /// The cell's share of the value.
    pub excess: Signal<Out, Bits<SCORE_BITS>>,
    pub key: Signal<Out, Key>,

    /// The threats promised by a sum, from its top four bits.
    steps: [ROM<Bits<PROMISE_BITS>, STEP_BITS>; 4],
    promises: [DFF<Bits<PROMISE_BITS>>; 4],
    /// One more than the promise, from the four directions' promises.
    grade_of: ROM<Bits<GRADE_BITS>, PROMISES_BITS>,
    halves: [DFF<Bits<HALF_BITS>>; 2],
    whole: DFF<Bits<WHOLE_BITS>>,
    grade: DFF<Bits<GRADE_BITS>>,
    score: Signal<Local, Bits<SCORE_BITS>>,
    /// The score's top three bits, less the floor.
    lowered: ROM<Bits<FLOOR_BITS>, FLOOR_BITS>,
    floor: Constant<Bits<SCORE_BITS>>,
    excess_held: DFF<Bits<SCORE_BITS>>,
    graded: DFF<Key>,
    wanted: DFF<Key>,
}

impl Default for Grader {
    fn default() -> Self {
        const {
            assert!(
                PROMISE_STEPS[0].is_multiple_of(16)
                    && PROMISE_STEPS[1].is_multiple_of(16)
                    && VALUE_FLOOR.is_multiple_of(32)
            )
        };
        let steps = |top: usize| {
            PROMISE_STEPS.iter().filter(|&&step| 16 * top >= step.into()).count().to_bits()
        };
        let grade = |four: usize| {
            (1 + (0..4).map(|line| four >> (2 * line) & 3).sum::<usize>().min(2)).to_bits()
        };
        with_defaults!(Self {
            steps: std::array::from_fn(|_| rom(steps)),
            grade_of: rom(grade),
            lowered: rom(|top| top.saturating_sub(usize::from(VALUE_FLOOR) / 32).to_bits()),
            floor: constant(VALUE_FLOOR);
            clock, sums, promising, empty, last_key, later, excess, key, promises, halves, whole, grade, score,
            excess_held, graded, wanted
        })
    }
}

impl Logic for Grader {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, whole, grade, excess_held, graded, wanted);
        for line in 0..4 {
            self.steps[line].address.next = self.sums[line].val().get_bits::<STEP_BITS>(4);
            self.promises[line].clock.next = self.clock.val();
            self.promises[line].d.next = self.steps[line].data.val();
        }
        for half in 0..2 {
            self.halves[half].clock.next = self.clock.val();
        }
        self.halves[0].d.next = bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[0].val())
            + bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[1].val());
        self.halves[1].d.next = bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[2].val())
            + bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[3].val());

        self.whole.d.next = bit_cast::<WHOLE_BITS, HALF_BITS>(self.halves[0].q.val())
            + bit_cast::<WHOLE_BITS, HALF_BITS>(self.halves[1].q.val());
        self.grade_of.address.next =
            bit_cast::<PROMISES_BITS, PROMISE_BITS>(self.promises[0].q.val())
                | (bit_cast::<PROMISES_BITS, PROMISE_BITS>(self.promises[1].q.val()) << 2)
                | (bit_cast::<PROMISES_BITS, PROMISE_BITS>(self.promises[2].q.val()) << 4)
                | (bit_cast::<PROMISES_BITS, PROMISE_BITS>(self.promises[3].q.val()) << 6);
        self.grade.d.next = 1.into();
        if self.promising.val() {
            self.grade.d.next = self.grade_of.data.val();
        }

        self.score.next = self.whole.q.val().get_bits::<SCORE_BITS>(0);
        if self.whole.q.val().get_bits::<CARRY_BITS>(8).any() {
            self.score.next = 0xff.into();
        }
        self.lowered.address.next = self.score.val().get_bits::<FLOOR_BITS>(5);
        self.graded.d.next = 0.into();
        self.excess_held.d.next = 0.into();
        if self.empty.val() {
            self.graded.d.next = (bit_cast::<KEY_BITS, GRADE_BITS>(self.grade.q.val()) << 8)
                | bit_cast::<KEY_BITS, SCORE_BITS>(self.score.val());
            if self.score.val() >= self.floor.val() {
                self.excess_held.d.next =
                    (bit_cast::<SCORE_BITS, FLOOR_BITS>(self.lowered.data.val()) << 5)
                        | (self.score.val() & 31);
            }
        }
        self.excess.next = self.excess_held.q.val();

        // One comparison serves for both: a lower key, or an equal one that comes later.
        self.wanted.d.next = 0.into();
        if (bit_cast::<RANK_BITS, KEY_BITS>(self.graded.q.val()) << 1)
            < ((bit_cast::<RANK_BITS, KEY_BITS>(self.last_key.val()) << 1)
                | bit_cast::<RANK_BITS, 1>(self.later.val().into()))
        {
            self.wanted.d.next = self.graded.q.val();
        }
        self.key.next = self.wanted.q.val();
    }
}
