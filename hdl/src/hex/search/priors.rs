//! From the network's keys to a node's candidates.

use rust_hdl::prelude::*;

use super::limits::{BEST_WEIGHT_LOG, BLOCKING, CANDIDATES, HOPELESS, WINNING};
use super::ports::CandidateSource;
use super::ranking::Ranking;
use super::words::Rank;
use crate::hex::words::{Candidate, Coordinate, Merit};
use crate::parts::{Delay, rom};
use crate::search::puct::{LOG_BITS, Log};
use crate::search::tables::{BONUS_BIAS, bonus};
use crate::search::words::{SURPRISAL_BITS, Surprisal, Visits};

const GAP_BITS: usize = clog2(HOPELESS as usize);
const EIGHTHS_BITS: usize = GAP_BITS + 1;
/// The candidates wait for so long, until the sum of their weights is known.
const WAIT: usize = CANDIDATES + 3;

constants!(BEST_WEIGHT_LOG, BLOCKING, CANDIDATES, HOPELESS, SURPRISAL_BITS, WINNING);

/// A candidate, and how far its merit is below the best one's.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Ranked {
    valid: Bit,
    rank: Rank,
    present: Bit,
    row: Coordinate,
    column: Coordinate,
    gap: Bits<GAP_BITS>,
}

/// Keeps the best of the cells that are offered, and scales their priors to sum to one.
///
/// After a pulse of `clear` it takes an `offer` a clock. Some thirty clocks after a pulse of
/// `finish`, it has given its `candidates`, and the three verdicts hold.
#[derive(LogicBlock)]
pub struct Priors {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub offer: Signal<In, Candidate>,
    pub finish: Signal<In, Bit>,
    pub candidates: CandidateSource,
    /// A cell wins at once; the best cell blocks such a win; the second best does too.
    pub wins: Signal<Out, Bit>,
    pub must_block: Signal<Out, Bit>,
    pub cannot_block: Signal<Out, Bit>,

    ranking: Ranking,
    popping: DFF<Bit>,
    popped: DFF<Rank>,
    best: DFF<Merit>,
    second: DFF<Merit>,
    gap: Signal<Local, Merit>,
    ranked: DFF<Ranked>,
    weights: ROM<Visits, GAP_BITS>,
    weight: DFF<Visits>,
    total: DFF<Visits>,
    log: Log,
    /// The best candidate's surprisal in eighths of an octave, and half a step for the rounding.
    least: DFF<Bits<EIGHTHS_BITS>>,
    waiting: Delay<Ranked>,
    eighths: Signal<Local, Bits<EIGHTHS_BITS>>,
    ready: DFF<Ranked>,
    surprisal: DFF<Surprisal>,
    constants: Constants,
}

impl Default for Priors {
    fn default() -> Self {
        with_defaults!(Self {
            ranking: Ranking::new(CANDIDATES),
            weights: rom(|gap| bonus(BONUS_BIAS + BEST_WEIGHT_LOG - gap as u16).to_bits()),
            waiting: Delay::new(WAIT);
            clock, clear, offer, finish, candidates, wins, must_block, cannot_block,
            popping, popped, best, second, gap, ranked, weight, total, log, least, eighths, ready,
            surprisal, constants
        })
    }
}

impl Logic for Priors {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ranking, waiting);
        dff_setup!(self, clock, popping, popped, best, second, ranked, weight, total, least);
        clock!(self, clock, ready, surprisal);
        self.ranking.clear.next = self.clear.val();
        self.ranking.offer.next = self.offer.val();
        self.ranking.pop.next = self.popping.q.val();
        self.popped.d.next = self.popped.q.val() + 1;
        if self.finish.val() {
            self.popping.d.next = true;
            self.popped.d.next = 0.into();
            self.best.d.next = self.ranking.best.val().merit;
        } else if self.popped.q.val() == CANDIDATES.val() - 1 {
            self.popping.d.next = false;
        }
        if self.popping.q.val() && self.popped.q.val() == 1 {
            self.second.d.next = self.ranking.best.val().merit;
        }

        self.gap.next = self.best.q.val() - self.ranking.best.val().merit;
        self.ranked.d.next.valid = self.popping.q.val();
        self.ranked.d.next.rank = self.popped.q.val();
        self.ranked.d.next.gap = self.gap.val().get_bits::<GAP_BITS>(0);
        self.ranked.d.next.present = self.popping.q.val()
            && self.ranking.best.val().present
            && self.gap.val() < HOPELESS.val();
        self.ranked.d.next.row = self.ranking.best.val().row;
        self.ranked.d.next.column = self.ranking.best.val().column;

        self.weights.address.next = self.ranked.q.val().gap;
        self.weight.d.next = 0.into();
        if self.ranked.q.val().present {
            self.weight.d.next = self.weights.data.val();
        }
        self.total.d.next = self.total.q.val() + self.weight.q.val();
        if self.finish.val() {
            self.total.d.next = 0.into();
        }
        self.log.count.next = self.total.q.val();
        self.least.d.next =
            bit_cast::<EIGHTHS_BITS, LOG_BITS>(self.log.log.val()) - (BEST_WEIGHT_LOG.val() - 2);

        self.waiting.now.next = self.ranked.q.val();
        self.ready.d.next = self.waiting.late.val();
        self.eighths.next =
            bit_cast::<EIGHTHS_BITS, GAP_BITS>(self.waiting.late.val().gap) + self.least.q.val();
        self.surprisal.d.next = self.eighths.val().get_bits::<SURPRISAL_BITS>(2);
        if (self.eighths.val() >> (SURPRISAL_BITS.val() + 2)) != 0 {
            self.surprisal.d.next = !bits::<SURPRISAL_BITS>(0);
        }
        self.candidates.given.next = self.ready.q.val().valid;
        self.candidates.rank.next = self.ready.q.val().rank;
        self.candidates.candidate.next.present = self.ready.q.val().present;
        self.candidates.candidate.next.row = self.ready.q.val().row;
        self.candidates.candidate.next.column = self.ready.q.val().column;
        self.candidates.candidate.next.surprisal = self.surprisal.q.val();
        self.wins.next = self.best.q.val() == WINNING.val();
        self.must_block.next = self.best.q.val() == BLOCKING.val();
        self.cannot_block.next = self.must_block.val() && self.second.q.val() == BLOCKING.val();
    }
}
