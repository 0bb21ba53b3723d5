//! The PUCT formula, in logarithms so that it needs no multiplier.
//!
//! A stone's score is its mean plus a bonus. The bonus grows as the root of the parent's visits, and
//! shrinks with the stone's own visits and its surprisal, which is minus the logarithm of its prior.

use rust_hdl::prelude::*;

use super::tables::{self, BONUS_BIAS, FRACTION_BITS, MEAN_BITS, SURPRISAL_SHIFT};
use super::words::{Mean, SURPRISAL_BITS, Surprisal, VISIT_BITS, Visits};
use crate::parts::{Delay, constant, rom};

/// Logarithms are in eighths of an octave. That of a bonus is biased, so that it is never negative.
pub const LOG_BITS: usize = clog2(VISIT_BITS) + FRACTION_BITS;
const BONUS_LOG_BITS: usize = clog2(BONUS_BIAS as usize) + 1;
const BONUS_BITS: usize = MEAN_BITS + 1;
const SCORE_BITS: usize = BONUS_BITS + 1;
const PADDED_BITS: usize = VISIT_BITS + FRACTION_BITS;
const OCTAVE: usize = tables::OCTAVE as usize;
constants!(FRACTION_BITS, OCTAVE, SURPRISAL_SHIFT);

type BonusLog = Bits<BONUS_LOG_BITS>;
/// It is never zero.
pub type Score = Bits<SCORE_BITS>;

/// [`tables::log`] of `count`, at once.
#[derive(LogicBlock, Default)]
pub struct Log {
    pub count: Signal<In, Visits>,
    pub log: Signal<Out, Bits<LOG_BITS>>,

    padded: Signal<Local, Bits<PADDED_BITS>>,
    constants: Constants,
    fraction: Signal<Local, Bits<FRACTION_BITS>>,
}

impl Logic for Log {
    #[hdl_gen]
    fn update(&mut self) {
        self.padded.next =
            bit_cast::<PADDED_BITS, VISIT_BITS>(self.count.val()) << FRACTION_BITS.val();
        self.log.next = 0.into();
        for octave in 0..VISIT_BITS {
            self.fraction.next = self.padded.val().get_bits::<FRACTION_BITS>(octave);
            if self.count.val().get_bit(octave) {
                self.log.next = (OCTAVE * octave).val()
                    | bit_cast::<LOG_BITS, FRACTION_BITS>(self.fraction.val());
            }
        }
    }
}

/// `score` is `mean` plus the bonus of `log`, a clock after `mean` and two after `log`.
#[derive(LogicBlock)]
struct Bonus {
    pub clock: Signal<In, Clock>,
    pub log: Signal<In, BonusLog>,
    pub mean: Signal<In, Mean>,
    pub score: Signal<Out, Score>,

    held: DFF<BonusLog>,
    bonuses: ROM<Bits<BONUS_BITS>, BONUS_LOG_BITS>,
    sum: DFF<Score>,
}

impl Default for Bonus {
    fn default() -> Self {
        with_defaults!(Self {
            bonuses: rom(|log| tables::bonus(log as u16).to_bits());
            clock, log, mean, score, held, sum
        })
    }
}

impl Logic for Bonus {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held, sum);
        self.held.d.next = self.log.val();
        self.bonuses.address.next = self.held.q.val();
        self.sum.d.next = bit_cast::<SCORE_BITS, BONUS_BITS>(self.bonuses.data.val())
            + bit_cast::<SCORE_BITS, MEAN_BITS>(self.mean.val());
        self.score.next = self.sum.q.val();
    }
}

/// Scores a child each clock, and beside it the candidate that has not been tried.
///
/// `score` comes three clocks after its child. `untried_score` comes two after `untried_surprisal`,
/// and one after `untried_mean`. `parent_visits` must be steady from two clocks before them all.
#[derive(LogicBlock)]
pub struct Puct {
    pub clock: Signal<In, Clock>,
    pub parent_visits: Signal<In, Visits>,
    pub mean: Signal<In, Mean>,
    pub surprisal: Signal<In, Surprisal>,
    pub visits: Signal<In, Visits>,
    pub score: Signal<Out, Score>,
    pub untried_mean: Signal<In, Mean>,
    pub untried_surprisal: Signal<In, Surprisal>,
    pub untried_score: Signal<Out, Score>,

    parent_log: Log,
    exploration: Constant<BonusLog>,
    parent_logged: DFF<Bits<LOG_BITS>>,
    base: DFF<BonusLog>,
    count: DFF<Visits>,
    own_log: Log,
    unvisited: DFF<BonusLog>,
    means: Delay<Mean>,
    child: Bonus,
    untried: Bonus,
    constants: Constants,
}

impl Puct {
    pub fn new(exploration: u8) -> Self {
        with_defaults!(Self {
            exploration: constant(BONUS_BIAS + u16::from(exploration)),
            means: Delay::new(2);
            clock, parent_visits, mean, surprisal, visits, score, untried_mean, untried_surprisal, untried_score,
            parent_log, parent_logged, base, count, own_log, unvisited, child, untried, constants
        })
    }
}

impl Logic for Puct {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, parent_logged, base, count, unvisited, means, child, untried);
        self.parent_log.count.next = self.parent_visits.val();
        self.parent_logged.d.next = self.parent_log.log.val();
        self.base.d.next = self.exploration.val()
            + (bit_cast::<BONUS_LOG_BITS, LOG_BITS>(self.parent_logged.q.val()) >> 1);

        self.count.d.next = self.visits.val() + 1;
        if self.visits.val().all() {
            self.count.d.next = self.visits.val();
        }
        self.unvisited.d.next = self.base.q.val()
            - (bit_cast::<BONUS_LOG_BITS, SURPRISAL_BITS>(self.surprisal.val())
                << SURPRISAL_SHIFT.val());
        self.own_log.count.next = self.count.q.val();
        self.child.log.next =
            self.unvisited.q.val() - bit_cast::<BONUS_LOG_BITS, LOG_BITS>(self.own_log.log.val());
        self.means.now.next = self.mean.val();
        self.child.mean.next = self.means.late.val();
        self.score.next = self.child.score.val();

        self.untried.log.next = self.base.q.val()
            - (bit_cast::<BONUS_LOG_BITS, SURPRISAL_BITS>(self.untried_surprisal.val())
                << SURPRISAL_SHIFT.val());
        self.untried.mean.next = self.untried_mean.val();
        self.untried_score.next = self.untried.score.val();
    }
}
