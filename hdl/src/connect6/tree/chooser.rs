//! Picks the turn to play from the tree's first two levels.

use rust_hdl::prelude::*;

use super::address::Address;
use super::memory::{Access, Mean, Node};
use crate::connect6::cell::Cell;
use crate::connect6::sizes::{MEAN_BITS, MEAN_EVEN, MEAN_SWING, TRUST_SHIFT};
use crate::connect6::unit::task::{DISTANCE_BITS, Distance};
use crate::parts::constant;
use crate::search::puct::{LOG_BITS, Log};

/// Whether a pair is won, open or lost; then its [`trusted`](crate::connect6::tables::trusted) mean, or
/// its resistance.
const MERIT_BITS: usize = 2 + MEAN_BITS + 1;
/// Whether a result is only presumed, above its distance.
const RESISTANCE_BITS: usize = 1 + DISTANCE_BITS;
// The logic spells these out as shifts and places.
const _: () = assert!(MERIT_BITS == 16 && TRUST_SHIFT == 5 && RESISTANCE_BITS == 6);

/// The end of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Conclusion {
    pub first: Cell,
    pub second: Cell,
    /// The value of the position after them.
    pub mean: Mean,
    /// The result is proven.
    pub won: Bit,
    pub lost: Bit,
    pub distance: Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    ReadRoot,
    NextFirst,
    ReadFirst,
    NextSecond,
    ReadSecond,
    Weigh,
    Compare,
    Keep,
}

/// Looks at every pair of stones under the root, of which there must be one. It takes the shortest
/// win, or else the best mean with a bonus for its visits, or else the longest loss; and it trusts a
/// proof above a presumption. `conclusion` holds from `done`, a pulse, until the next `start`.
/// Each pair takes a read of the memory and four clocks.
#[derive(LogicBlock)]
pub(super) struct Chooser {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub conclusion: Signal<Out, Conclusion>,
    pub read: Signal<Out, Access>,
    pub arrived: Signal<In, Bit>,
    pub node: Signal<In, Node>,

    state: DFF<State>,
    next_first: DFF<Address>,
    next_second: DFF<Address>,
    pair: DFF<Conclusion>,
    merit: DFF<Bits<MERIT_BITS>>,
    log: Log,
    /// The logarithm of the pair's visits, or zero if it is decided.
    trust: DFF<Bits<LOG_BITS>>,
    best: DFF<Conclusion>,
    best_merit: DFF<Bits<MERIT_BITS>>,
    better: DFF<Bit>,
    resistance: Signal<Local, Bits<RESISTANCE_BITS>>,
    mean_won: Constant<Mean>,
    mean_lost: Constant<Mean>,
}

impl Default for Chooser {
    fn default() -> Self {
        with_defaults!(Self {
            mean_won: constant(MEAN_EVEN + MEAN_SWING),
            mean_lost: constant(MEAN_EVEN - MEAN_SWING);
            clock, clear, start, done, conclusion, read, arrived, node, state, next_first, next_second, pair, merit, best,
            best_merit, better, resistance, log, trust
        })
    }
}

impl Logic for Chooser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_first, next_second, pair);
        dff_setup!(self, clock, merit, trust, best, best_merit, better);
        self.log.count.next = self.node.val().visits;
        self.read.next.valid = self.start.val();
        self.read.next.address = 0.into();
        self.done.next = false;
        self.resistance.next = (bit_cast::<RESISTANCE_BITS, 1>(self.node.val().presumed.into())
            << 5)
            | bit_cast::<RESISTANCE_BITS, DISTANCE_BITS>(self.node.val().distance);
        self.better.d.next = self.merit.q.val() > self.best_merit.q.val();

        match self.state.q.val() {
            State::Idle => {
                self.best_merit.d.next = 0.into();
                if self.start.val() {
                    self.state.d.next = State::ReadRoot;
                }
            }
            State::ReadRoot => {
                self.next_first.d.next = self.node.val().child;
                self.pair.d.next.won =
                    self.node.val().decided && !self.node.val().presumed && !self.node.val().theirs;
                self.pair.d.next.lost =
                    self.node.val().decided && !self.node.val().presumed && self.node.val().theirs;
                self.pair.d.next.distance = self.node.val().distance;
                if self.arrived.val() {
                    self.state.d.next = State::NextFirst;
                }
            }
            State::NextFirst => {
                self.read.next.valid = self.next_first.q.val() != 0;
                self.read.next.address = self.next_first.q.val();
                self.state.d.next = State::ReadFirst;
                if self.next_first.q.val() == 0 {
                    self.done.next = true;
                    self.state.d.next = State::Idle;
                }
            }
            State::ReadFirst => {
                self.pair.d.next.first = self.node.val().point;
                self.next_first.d.next = self.node.val().sibling;
                self.next_second.d.next = self.node.val().child;
                if self.arrived.val() {
                    self.state.d.next = State::NextSecond;
                }
            }
            State::NextSecond => {
                self.read.next.valid = self.next_second.q.val() != 0;
                self.read.next.address = self.next_second.q.val();
                self.state.d.next = State::ReadSecond;
                if self.next_second.q.val() == 0 {
                    self.state.d.next = State::NextFirst;
                }
            }
            State::ReadSecond => {
                self.pair.d.next.second = self.node.val().point;
                self.next_second.d.next = self.node.val().sibling;
                self.trust.d.next = 0.into();
                // The top two bits put wins first and losses last.
                if !self.node.val().decided {
                    self.pair.d.next.mean = self.node.val().mean;
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, MEAN_BITS>(self.node.val().mean) | 0x8000;
                    self.trust.d.next = self.log.log.val();
                } else if self.node.val().theirs {
                    self.pair.d.next.mean = self.mean_lost.val();
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, RESISTANCE_BITS>(self.resistance.val()) | 0x4000;
                } else {
                    self.pair.d.next.mean = self.mean_won.val();
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, RESISTANCE_BITS>(self.resistance.val()) ^ 0xc03f;
                }
                if self.arrived.val() {
                    self.state.d.next = State::Weigh;
                }
            }
            State::Weigh => {
                self.merit.d.next = self.merit.q.val()
                    + (bit_cast::<MERIT_BITS, LOG_BITS>(self.trust.q.val()) << 5);
                self.state.d.next = State::Compare;
            }
            State::Compare => self.state.d.next = State::Keep,
            State::Keep => {
                if self.better.q.val() {
                    self.best.d.next = self.pair.q.val();
                    self.best_merit.d.next = self.merit.q.val();
                }
                self.state.d.next = State::NextSecond;
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
        }
        self.conclusion.next = self.best.q.val();
    }
}
