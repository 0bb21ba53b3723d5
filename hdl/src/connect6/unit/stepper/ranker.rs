//! Finds the tree's candidate of a rank, paging down through the picks four at a time.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::registers::{Change, Now};
use super::state::State;
use crate::connect6::TreeWeights;
use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::scanner::{KEY_BITS, Key, Score};
use crate::connect6::sizes::{MAX_SURPRISAL, PICKS, SCORE_BITS};
use crate::connect6::unit::task::{KEYS_BITS, Keys, Points, Purpose};
use crate::parts::constant;
use crate::search::words::{SURPRISAL_BITS, Surprisal};

constants!(CELL_BITS, KEYS_BITS, KEY_BITS, MAX_SURPRISAL, PICKS);

/// `Ranking` and `Ranked`. The progress's `count` is the rank, from the first of the scan's picks.
/// `surprisal` comes a clock after the inputs.
#[derive(LogicBlock)]
pub(super) struct Ranker {
    pub clock: Signal<In, Clock>,
    pub now: Now,
    pub new: Change,
    /// The gate's frame, and its verdict on each pick as a block.
    pub scanned: Signal<In, Frame>,
    pub passed: Signal<In, Bits<PICKS>>,

    pub surprisal: Signal<Out, Surprisal>,

    points: Signal<Local, Points>,
    keys: Signal<Local, Keys>,
    /// The pick of that rank.
    pick: Signal<Local, Cell>,
    key: Signal<Local, Key>,
    blocks: Signal<Local, Bit>,
    found: Signal<Local, Bit>,
    /// How far the candidate's score falls below the best one's.
    gap: DFF<Score>,
    gap_shift: Constant<Bits<{ clog2(SCORE_BITS) }>>,
    shifted: Signal<Local, Score>,
    /// The quiet candidates come from a pass, and the first scan only looks for threats.
    has_network: Constant<Bit>,
    constants: Constants,
}

impl Ranker {
    pub fn new(weights: &TreeWeights, has_network: bool) -> Self {
        with_defaults!(Self {
            gap_shift: constant(weights.gap_shift),
            has_network: Constant::new(has_network);
            clock, now, new, scanned, passed, surprisal, points, keys, pick, key, blocks, found, gap, shifted,
            constants
        })
    }
}

impl Logic for Ranker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, gap);
        self.points.next = self.now.summary.val().points;
        self.keys.next = self.now.summary.val().keys;
        self.pick.next = self.points.val().get_bits::<CELL_BITS>(0);
        self.key.next = self.keys.val().get_bits::<KEY_BITS>(0);
        // The best block is offered even if it is not enough, so that a lost side still has a turn.
        self.blocks.next = true;
        for place in 1..PICKS {
            if (self.now.progress.val().count & (PICKS - 1).val()) == place.val() {
                self.pick.next = self.points.val().get_bits::<CELL_BITS>(CELL_BITS * place);
                self.key.next = self.keys.val().get_bits::<KEY_BITS>(KEY_BITS * place);
                self.blocks.next = self.passed.val().get_bit(place);
            }
        }
        self.shifted.next = self.gap.q.val() >> self.gap_shift.val();
        self.surprisal.next = self.shifted.val().get_bits::<SURPRISAL_BITS>(0);
        if self.shifted.val() > MAX_SURPRISAL.val() {
            self.surprisal.next = MAX_SURPRISAL.to_bits();
        }
        self.gap.d.next = 0.into();
        self.found.next = self.now.progress.val().count < PICKS.val() && self.key.val() != 0;
        if self.now.progress.val().threatened {
            self.found.next = self.now.progress.val().count < PICKS.val() && self.blocks.val();
        } else if self.now.job.val().forcing {
            self.found.next = self.key.val().get_bit(KEY_BITS - 1);
        } else if !self.has_network.val() {
            self.gap.d.next =
                self.now.progress.val().best_score - self.key.val().get_bits::<SCORE_BITS>(0);
        }

        self.new.active.next = true;
        self.new.status.next = self.now.status.val();
        self.new.frame.next = self.scanned.val();
        self.new.progress.next = self.now.progress.val();
        match self.now.status.val().state {
            State::Ranking => {
                self.new.status.next.state = State::Ranked;
                if !self.now.progress.val().paged {
                    self.new.progress.next.best_score = self.keys.val().get_bits::<SCORE_BITS>(0);
                }
                if self.now.progress.val().purpose != Purpose::Block {
                    if self.now.summary.val().other_threats != 0 {
                        self.new.progress.next.threatened = true;
                        self.new.progress.next.purpose = Purpose::Block;
                        self.new.status.next.state = State::Ask;
                    } else if self.has_network.val() && !self.now.job.val().forcing {
                        self.new.progress.next.purpose = Purpose::Value;
                        self.new.status.next.state = State::Ask;
                    } else if self.now.progress.val().count >= PICKS.val()
                        && self.keys.val().get_bits::<KEY_BITS>(KEYS_BITS - KEY_BITS).any()
                    {
                        self.new.progress.next.count = self.now.progress.val().count - PICKS.val();
                        self.new.progress.next.paged = true;
                        self.new.status.next.state = State::Ask;
                    }
                }
            }
            State::Ranked => {
                self.new.progress.next.first = self.pick.val();
                self.new.status.next.won = self.found.val();
                self.new.status.next.report = true;
                self.new.status.next.state = State::Idle;
            }
            _ => self.new.active.next = false,
        }
    }
}
