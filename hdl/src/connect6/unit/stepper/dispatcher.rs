//! Takes up a lane, sends its scan's result to the right states, and asks for its next scan.

use rust_hdl::prelude::*;

use super::registers::{Change, Now};
use super::stack::Progress;
use super::state::State;
use crate::connect6::unit::task::{Purpose, TaskKind};

/// The states from `Idle` to `Gating`, the value's two, and `Ask`. It is always active, and in any
/// other state only ends the pulses of the status.
#[derive(LogicBlock)]
pub(super) struct Dispatcher {
    pub clock: Signal<In, Clock>,
    pub now: Now,
    pub new: Change,
    pub offered: Signal<In, Bit>,
    /// The task has not begun. Otherwise it had got as far as `saved`.
    pub fresh: Signal<In, Bit>,
    pub saved: Signal<In, Progress>,
    /// The evaluator takes a channel; it is the last; the value is ready.
    pub channel_taken: Signal<In, Bit>,
    pub last_channel: Signal<In, Bit>,
    pub evaluated: Signal<In, Bit>,

    at_cap: DFF<Bit>,
    has_network: Constant<Bit>,
    passing: Signal<Local, Bit>,
}

impl Dispatcher {
    pub fn new(has_network: bool) -> Self {
        with_defaults!(Self {
            has_network: Constant::new(has_network);
            clock, now, new, offered, fresh, saved, channel_taken, last_channel, evaluated, at_cap,
            passing
        })
    }
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, at_cap);
        self.at_cap.d.next = self.now.progress.val().scans == self.now.job.val().cap;
        self.passing.next =
            self.has_network.val() && self.now.progress.val().purpose == Purpose::Value;

        self.new.active.next = true;
        self.new.frame.next = self.now.frame.val();
        self.new.status.next = self.now.status.val();
        self.new.status.next.pass = false;
        self.new.status.next.ask = false;
        self.new.status.next.report = false;
        self.new.progress.next = self.now.progress.val();
        match self.now.status.val().state {
            State::Idle => {
                self.new.status.next.spent = false;
                self.new.status.next.won = false;
                if self.offered.val() {
                    self.new.status.next.state = State::Fetch;
                }
            }
            State::Fetch => self.new.status.next.state = State::Load,
            State::Load => {
                self.new.progress.next = self.saved.val();
                self.new.status.next.state = State::Peek;
                if self.fresh.val() {
                    self.new.progress.next.scans = 0.into();
                    self.new.progress.next.allowed = self.now.job.val().turns;
                    self.new.progress.next.exact = 0.into();
                    self.new.progress.next.threatened = false;
                    self.new.status.next.state = State::Begin;
                }
            }
            State::Peek => {
                self.new.status.next.state = State::Gating;
                if self.now.progress.val().purpose == Purpose::Value {
                    self.new.status.next.state = State::Evaluate;
                }
            }
            State::Gating => {
                self.new.status.next.state = State::Search;
                if self.now.job.val().kind == TaskKind::Rank {
                    self.new.status.next.state = State::Ranking;
                } else if self.now.progress.val().purpose == Purpose::Finish {
                    self.new.status.next.state = State::Finishing;
                }
            }
            State::Evaluate => {
                if self.channel_taken.val() {
                    self.new.progress.next.count = self.now.progress.val().count + 1;
                    self.new.status.next.state = State::Ask;
                    if self.last_channel.val() {
                        self.new.status.next.state = State::Evaluating;
                    }
                }
            }
            State::Evaluating => {
                if self.evaluated.val() {
                    self.new.status.next.report = true;
                    self.new.status.next.state = State::Idle;
                }
            }
            State::Ask => {
                if self.at_cap.q.val()
                    && (self.now.progress.val().purpose == Purpose::Attack
                        || self.now.progress.val().purpose == Purpose::Block)
                {
                    self.new.status.next.spent = true;
                    self.new.status.next.won = false;
                    self.new.status.next.state = State::Unwind;
                } else {
                    self.new.progress.next.scans = self.now.progress.val().scans + 1;
                    self.new.status.next.ask = !self.passing.val();
                    self.new.status.next.pass = self.passing.val();
                    self.new.status.next.report = true;
                    self.new.status.next.state = State::Idle;
                }
            }
            _ => {}
        }
    }
}
