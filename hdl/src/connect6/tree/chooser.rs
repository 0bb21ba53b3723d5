//! Picks the turn to play from the tree's first two levels.

use rust_hdl::prelude::*;

use super::memory::{Access, Address, Arrival, Node};
use crate::connect6::cell::Cell;
use crate::connect6::sizes::{MEAN_BITS, MEAN_LOST, MEAN_WON, TRUST_SHIFT};
use crate::connect6::unit::task::{DISTANCE_BITS, Distance};
use crate::search::puct::{LOG_BITS, Log};
use crate::search::words::Mean;

/// Whether a pair is won, open or lost; then its [`trusted`](crate::connect6::tables::trusted) mean, or
/// its resistance.
const MERIT_BITS: usize = 2 + TRUSTED_BITS;
const TRUSTED_BITS: usize = clog2((1 << MEAN_BITS) + (1 << (LOG_BITS + TRUST_SHIFT)));
/// Whether a result is only presumed, above its distance.
const RESISTANCE_BITS: usize = 1 + DISTANCE_BITS;
const LOST: usize = 1 << TRUSTED_BITS;
const OPEN: usize = 2 << TRUSTED_BITS;
/// A win is the better the less its resistance, so that is taken from this.
const WON: usize = (3 << TRUSTED_BITS) + (1 << RESISTANCE_BITS) - 1;
constants!(DISTANCE_BITS, LOST, MEAN_LOST, MEAN_WON, OPEN, TRUST_SHIFT, WON);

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
#[derive(LogicBlock, Default)]
pub(super) struct Chooser {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub conclusion: Signal<Out, Conclusion>,
    pub read: Signal<Out, Access>,
    pub arrival: Arrival,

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
    node: Signal<Local, Node>,
    constants: Constants,
}

impl Logic for Chooser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_first, next_second, pair);
        dff_setup!(self, clock, merit, trust, best, best_merit, better);
        self.node.next = self.arrival.node.val();
        self.log.count.next = self.node.val().visits;
        self.read.next.valid = self.start.val();
        self.read.next.address = 0.into();
        self.done.next = false;
        self.resistance.next = bit_cast::<RESISTANCE_BITS, DISTANCE_BITS>(self.node.val().distance)
            .replace_bit(DISTANCE_BITS, self.node.val().presumed);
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
                    self.node.val().decided && !self.node.val().presumed && !self.node.val().mark;
                self.pair.d.next.lost =
                    self.node.val().decided && !self.node.val().presumed && self.node.val().mark;
                self.pair.d.next.distance = self.node.val().distance;
                if self.arrival.valid.val() {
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
                if self.arrival.valid.val() {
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
                if !self.node.val().decided {
                    self.pair.d.next.mean = self.node.val().mean;
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, MEAN_BITS>(self.node.val().mean) | OPEN.val();
                    self.trust.d.next = self.log.log.val();
                } else if self.node.val().mark {
                    self.pair.d.next.mean = MEAN_LOST.to_bits();
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, RESISTANCE_BITS>(self.resistance.val()) | LOST.val();
                } else {
                    self.pair.d.next.mean = MEAN_WON.to_bits();
                    self.merit.d.next =
                        bit_cast::<MERIT_BITS, RESISTANCE_BITS>(self.resistance.val()) ^ WON.val();
                }
                if self.arrival.valid.val() {
                    self.state.d.next = State::Weigh;
                }
            }
            State::Weigh => {
                self.merit.d.next = self.merit.q.val()
                    + (bit_cast::<MERIT_BITS, LOG_BITS>(self.trust.q.val()) << TRUST_SHIFT.val());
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
