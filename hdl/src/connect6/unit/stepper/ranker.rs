//! Finds the tree's candidate of a rank, paging down through the picks four at a time.

use rust_hdl::prelude::*;

use super::state::{State, Status};
use crate::connect6::TreeWeights;
use crate::connect6::scanner::{KEY_BITS, Key, Pick, SCORE_BITS, Score};
use crate::connect6::sizes::{MAX_SURPRISAL, PICKS};
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{Purpose, SURPRISAL_BITS, Summary, Surprisal, Task, Width};
use crate::parts::constant;

/// `Ranking` and `Ranked`, in which it is `active`. `surprisal` comes a clock after the inputs, and the
/// other outputs at once.
#[derive(LogicBlock)]
pub(super) struct Ranker {
    pub clock: Signal<In, Clock>,
    pub job: Signal<In, Task>,
    pub status: Signal<In, Status>,
    /// Its `count` is the rank, from the first of these picks.
    pub progress: Signal<In, Progress>,
    pub picks: [Signal<In, Pick>; PICKS],
    pub summary: Signal<In, Summary>,
    /// The gate's verdict on each pick as a block.
    pub passed: Signal<In, Bits<PICKS>>,

    pub active: Signal<Out, Bit>,
    pub new_status: Signal<Out, Status>,
    pub new_progress: Signal<Out, Progress>,
    pub surprisal: Signal<Out, Surprisal>,

    places: [Constant<Width>; PICKS],
    pick: Signal<Local, Pick>,
    best: Signal<Local, Pick>,
    last: Signal<Local, Pick>,
    key: Signal<Local, Key>,
    blocks: Signal<Local, Bit>,
    found: Signal<Local, Bit>,
    /// How far the candidate's score falls below the best one's.
    gap: DFF<Score>,
    gap_shift: Constant<Bits<{ clog2(SCORE_BITS) }>>,
    shifted: Signal<Local, Score>,
    /// The quiet candidates come from a pass, and the first scan only looks for threats.
    has_network: Constant<Bit>,
}

impl Ranker {
    pub fn new(weights: &TreeWeights, has_network: bool) -> Self {
        const { assert!(MAX_SURPRISAL == 15) };
        with_defaults!(Self {
            places: std::array::from_fn(constant),
            gap_shift: constant(weights.gap_shift),
            has_network: Constant::new(has_network);
            clock, job, status, progress, picks, summary, passed, active, new_status, new_progress, surprisal, pick,
            best, last, key, blocks, found, gap, shifted
        })
    }
}

impl Logic for Ranker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, gap);
        self.best.next = self.picks[0].val();
        self.last.next = self.picks[3].val();
        self.pick.next = self.best.val();
        // The best block is offered even if it is not enough, so that a lost side still has a turn.
        self.blocks.next = true;
        for place in 1..4 {
            if (self.progress.val().count & 3) == self.places[place].val() {
                self.pick.next = self.picks[place].val();
                self.blocks.next = self.passed.val().get_bit(place);
            }
        }
        self.key.next = self.pick.val().key;
        self.shifted.next = self.gap.q.val() >> self.gap_shift.val();
        self.surprisal.next = self.shifted.val().get_bits::<SURPRISAL_BITS>(0);
        if self.shifted.val() > 15 {
            self.surprisal.next = 15.into();
        }
        self.gap.d.next = 0.into();
        self.found.next = self.progress.val().count < 4 && self.key.val() != 0;
        if self.progress.val().threatened {
            self.found.next = self.progress.val().count < 4 && self.blocks.val();
        } else if self.job.val().forcing {
            self.found.next = self.key.val().get_bit(9);
        } else if !self.has_network.val() {
            self.gap.d.next =
                self.progress.val().best_score - self.key.val().get_bits::<SCORE_BITS>(0);
        }

        self.active.next = true;
        self.new_status.next = self.status.val();
        self.new_progress.next = self.progress.val();
        match self.status.val().state {
            State::Ranking => {
                self.new_status.next.state = State::Ranked;
                if !self.progress.val().paged {
                    self.new_progress.next.best_score =
                        bit_cast::<SCORE_BITS, KEY_BITS>(self.best.val().key);
                }
                if self.progress.val().purpose != Purpose::Block {
                    if self.summary.val().other_threats != 0 {
                        self.new_progress.next.threatened = true;
                        self.new_progress.next.purpose = Purpose::Block;
                        self.new_status.next.state = State::Ask;
                    } else if self.has_network.val() && !self.job.val().forcing {
                        self.new_progress.next.purpose = Purpose::Value;
                        self.new_status.next.state = State::Ask;
                    } else if self.progress.val().count >= 4 && self.last.val().key != 0 {
                        self.new_progress.next.count = self.progress.val().count - 4;
                        self.new_progress.next.paged = true;
                        self.new_status.next.state = State::Ask;
                    }
                }
            }
            State::Ranked => {
                self.new_progress.next.first = self.pick.val().point;
                self.new_status.next.won = self.found.val();
                self.new_status.next.report = true;
                self.new_status.next.state = State::Idle;
            }
            _ => self.active.next = false,
        }
    }
}
