//! Takes up a lane, sends its scan's result to the right states, and asks for its next scan.

use rust_hdl::prelude::*;

use super::state::{State, Status};
use crate::connect6::network::shape::PASS_SCANS;
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{Purpose, Task, TaskKind, TaskScans};
use crate::parts::constant;

/// The states from `Idle` to `Gating`, the value's two, and `Ask`. The outputs follow the inputs at
/// once. In any other state they only end the pulses of `status`.
#[derive(LogicBlock)]
pub(super) struct Dispatcher {
    pub clock: Signal<In, Clock>,
    pub job: Signal<In, Task>,
    pub status: Signal<In, Status>,
    pub progress: Signal<In, Progress>,
    pub offered: Signal<In, Bit>,
    /// The task has not begun. Otherwise it had got as far as `saved`.
    pub fresh: Signal<In, Bit>,
    pub saved: Signal<In, Progress>,
    /// The evaluator takes a channel; it is the last; the value is ready.
    pub channel_taken: Signal<In, Bit>,
    pub last_channel: Signal<In, Bit>,
    pub evaluated: Signal<In, Bit>,

    pub new_status: Signal<Out, Status>,
    pub new_progress: Signal<Out, Progress>,

    at_cap: DFF<Bit>,
    has_network: Constant<Bit>,
    pass_scans: Constant<TaskScans>,
    charge: Signal<Local, TaskScans>,
    passing: Signal<Local, Bit>,
}

impl Dispatcher {
    pub fn new(has_network: bool) -> Self {
        with_defaults!(Self {
            has_network: Constant::new(has_network),
            pass_scans: constant(PASS_SCANS);
            clock, job, status, progress, offered, fresh, saved, channel_taken, last_channel, evaluated, new_status,
            new_progress, at_cap, charge, passing
        })
    }
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, at_cap);
        self.at_cap.d.next = self.progress.val().scans == self.job.val().cap;
        self.passing.next = self.has_network.val() && self.progress.val().purpose == Purpose::Value;
        self.charge.next = 1.into();
        if self.passing.val() {
            self.charge.next = self.pass_scans.val();
        }

        self.new_status.next = self.status.val();
        self.new_status.next.pass = false;
        self.new_status.next.ask = false;
        self.new_status.next.report = false;
        self.new_progress.next = self.progress.val();
        match self.status.val().state {
            State::Idle => {
                self.new_status.next.spent = false;
                self.new_status.next.won = false;
                if self.offered.val() {
                    self.new_status.next.state = State::Fetch;
                }
            }
            State::Fetch => self.new_status.next.state = State::Load,
            State::Load => {
                self.new_progress.next = self.saved.val();
                self.new_status.next.state = State::Peek;
                if self.fresh.val() {
                    self.new_progress.next.scans = 0.into();
                    self.new_progress.next.allowed = self.job.val().turns;
                    self.new_progress.next.exact = 0.into();
                    self.new_progress.next.threatened = false;
                    self.new_status.next.state = State::Begin;
                }
            }
            State::Peek => {
                self.new_status.next.state = State::Gating;
                if self.progress.val().purpose == Purpose::Value {
                    self.new_status.next.state = State::Evaluate;
                }
            }
            State::Gating => {
                self.new_status.next.state = State::Search;
                if self.job.val().kind == TaskKind::Rank {
                    self.new_status.next.state = State::Ranking;
                } else if self.progress.val().purpose == Purpose::Finish {
                    self.new_status.next.state = State::Finishing;
                }
            }
            State::Evaluate => {
                if self.channel_taken.val() {
                    self.new_progress.next.count = self.progress.val().count + 1;
                    self.new_status.next.state = State::Ask;
                    if self.last_channel.val() {
                        self.new_status.next.state = State::Evaluating;
                    }
                }
            }
            State::Evaluating => {
                if self.evaluated.val() {
                    self.new_status.next.report = true;
                    self.new_status.next.state = State::Idle;
                }
            }
            State::Ask => {
                if self.at_cap.q.val()
                    && (self.progress.val().purpose == Purpose::Attack
                        || self.progress.val().purpose == Purpose::Block)
                {
                    self.new_status.next.spent = true;
                    self.new_status.next.won = false;
                    self.new_status.next.state = State::Unwind;
                } else {
                    self.new_progress.next.scans = self.progress.val().scans + self.charge.val();
                    self.new_status.next.ask = !self.passing.val();
                    self.new_status.next.pass = self.passing.val();
                    self.new_status.next.report = true;
                    self.new_status.next.state = State::Idle;
                }
            }
            _ => {}
        }
    }
}
