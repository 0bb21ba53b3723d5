//! Gives one column's cell its key.

use rust_hdl::prelude::*;

use super::ports::{GRADE_BITS, KEY_BITS, Key, LINE_SUM_BITS, LINES, LineSum};
use crate::connect6::sizes::{PROMISE_STEPS, SCORE_BITS, SCORE_MAX, VALUE_FLOOR};
use crate::parts::rom;

/// The sums of two directions, and of all four.
const HALF_BITS: usize = LINE_SUM_BITS + 1;
const WHOLE_BITS: usize = LINE_SUM_BITS + 2;
const CARRY_BITS: usize = WHOLE_BITS - SCORE_BITS;
/// The bits of a sum that no step of the promise needs, and those above them.
const STEP_SHIFT: usize = (PROMISE_STEPS[0] | PROMISE_STEPS[1]).trailing_zeros() as usize;
const STEP_BITS: usize = LINE_SUM_BITS - STEP_SHIFT;
/// The bits of a score that the floor leaves alone, and those above them.
const FLOOR_SHIFT: usize = VALUE_FLOOR.trailing_zeros() as usize;
const FLOOR_BITS: usize = SCORE_BITS - FLOOR_SHIFT;
const PROMISE_BITS: usize = 2;
const PROMISES_BITS: usize = LINES * PROMISE_BITS;
/// A key, above a bit that breaks ties.
const RANK_BITS: usize = KEY_BITS + 1;
constants!(FLOOR_SHIFT, PROMISE_BITS, SCORE_BITS, SCORE_MAX, STEP_SHIFT, VALUE_FLOOR);

/// Takes a cell's four sums each clock. `promising` follows them by one clock, `empty` by two, and
/// the cursor by three. `excess` comes three clocks after the sums, and `key` four.
#[derive(LogicBlock)]
pub(super) struct Grader {
    pub clock: Signal<In, Clock>,
    pub sums: [Signal<In, LineSum>; LINES],
    pub promising: Signal<In, Bit>,
    pub empty: Signal<In, Bit>,
    pub last_key: Signal<In, Key>,
    /// This cell comes after the cursor's on the board, so an equal key ranks below it.
    pub later: Signal<In, Bit>,
    /// The cell's share of the value.
    pub excess: Signal<Out, Bits<SCORE_BITS>>,
    pub key: Signal<Out, Key>,

    /// The threats promised by a sum, from its top bits.
    steps: [ROM<Bits<PROMISE_BITS>, STEP_BITS>; LINES],
    promise: Signal<Local, Bits<PROMISE_BITS>>,
    all_promises: Signal<Local, Bits<PROMISES_BITS>>,
    promises: DFF<Bits<PROMISES_BITS>>,
    /// One more than the promise, from the four directions' promises.
    grade_of: ROM<Bits<GRADE_BITS>, PROMISES_BITS>,
    halves: [DFF<Bits<HALF_BITS>>; 2],
    whole: DFF<Bits<WHOLE_BITS>>,
    grade: DFF<Bits<GRADE_BITS>>,
    score: Signal<Local, Bits<SCORE_BITS>>,
    /// The score's top bits, less the floor.
    lowered: ROM<Bits<FLOOR_BITS>, FLOOR_BITS>,
    excess_held: DFF<Bits<SCORE_BITS>>,
    graded: DFF<Key>,
    wanted: DFF<Key>,
    constants: Constants,
}

impl Default for Grader {
    fn default() -> Self {
        let steps = |top: usize| {
            PROMISE_STEPS.iter().filter(|&&step| top << STEP_SHIFT >= step.into()).count().to_bits()
        };
        let grade = |four: usize| {
            (1 + (0..LINES)
                .map(|line| (four >> (PROMISE_BITS * line)) % (1 << PROMISE_BITS))
                .sum::<usize>()
                .min(2))
            .to_bits()
        };
        with_defaults!(Self {
            steps: std::array::from_fn(|_| rom(steps)),
            grade_of: rom(grade),
            lowered: rom(|top| top.saturating_sub(usize::from(VALUE_FLOOR) >> FLOOR_SHIFT).to_bits());
            clock, sums, promising, empty, last_key, later, excess, key, promise, all_promises, promises,
            halves, whole, grade, score, excess_held, graded, wanted, constants
        })
    }
}

impl Logic for Grader {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, promises, whole, grade, excess_held, graded, wanted);
        self.all_promises.next = 0.into();
        for line in 0..LINES {
            self.steps[line].address.next = self.sums[line].val().get_bits::<STEP_BITS>(STEP_SHIFT);
            self.promise.next = self.steps[line].data.val();
            self.all_promises.next = self.all_promises.val()
                | (bit_cast::<PROMISES_BITS, PROMISE_BITS>(self.promise.val())
                    << (PROMISE_BITS * line).val());
        }
        self.promises.d.next = self.all_promises.val();
        self.halves[0].clock.next = self.clock.val();
        self.halves[1].clock.next = self.clock.val();
        self.halves[0].d.next = bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[0].val())
            + bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[1].val());
        self.halves[1].d.next = bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[2].val())
            + bit_cast::<HALF_BITS, LINE_SUM_BITS>(self.sums[3].val());

        self.whole.d.next = bit_cast::<WHOLE_BITS, HALF_BITS>(self.halves[0].q.val())
            + bit_cast::<WHOLE_BITS, HALF_BITS>(self.halves[1].q.val());
        self.grade_of.address.next = self.promises.q.val();
        self.grade.d.next = 1.into();
        if self.promising.val() {
            self.grade.d.next = self.grade_of.data.val();
        }

        self.score.next = self.whole.q.val().get_bits::<SCORE_BITS>(0);
        if self.whole.q.val().get_bits::<CARRY_BITS>(SCORE_BITS).any() {
            self.score.next = SCORE_MAX.to_bits();
        }
        self.lowered.address.next = self.score.val().get_bits::<FLOOR_BITS>(FLOOR_SHIFT);
        self.graded.d.next = 0.into();
        self.excess_held.d.next = 0.into();
        if self.empty.val() {
            self.graded.d.next = (bit_cast::<KEY_BITS, GRADE_BITS>(self.grade.q.val())
                << SCORE_BITS.val())
                | bit_cast::<KEY_BITS, SCORE_BITS>(self.score.val());
            if self.score.val() >= VALUE_FLOOR.val() {
                self.excess_held.d.next =
                    (bit_cast::<SCORE_BITS, FLOOR_BITS>(self.lowered.data.val())
                        << FLOOR_SHIFT.val())
                        | bit_cast::<SCORE_BITS, FLOOR_SHIFT>(
                            self.score.val().get_bits::<FLOOR_SHIFT>(0),
                        );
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
