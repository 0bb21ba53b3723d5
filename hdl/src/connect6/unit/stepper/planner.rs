//! Starts each round of a task's search, and decides what follows one.

use rust_hdl::prelude::*;

use super::state::{State, Status};
use crate::connect6::cell::DEPTH_BITS;
use crate::connect6::sizes::MAX_ATTACK_TURNS;
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{Purpose, Task, TaskKind, Turns};
use crate::parts::constant;

/// `Begin` and `Ended`, in which it is `active`. The outputs follow the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Planner {
    pub job: Signal<In, Task>,
    pub status: Signal<In, Status>,
    pub progress: Signal<In, Progress>,

    pub active: Signal<Out, Bit>,
    pub new_status: Signal<Out, Status>,
    pub new_progress: Signal<Out, Progress>,

    failed: Signal<Local, Bit>,
    over: Signal<Local, Bit>,
    most_turns: Constant<Turns>,
}

impl Default for Planner {
    fn default() -> Self {
        with_defaults!(Self {
            most_turns: constant(MAX_ATTACK_TURNS);
            job, status, progress, active, new_status, new_progress, failed, over
        })
    }
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        self.failed.next = !self.status.val().won && !self.status.val().spent;
        self.over.next = false;
        self.active.next = true;
        self.new_status.next = self.status.val();
        self.new_status.next.state = State::Ask;
        self.new_progress.next = self.progress.val();
        self.new_progress.next.paged = false;
        match self.status.val().state {
            State::Begin => {
                self.new_progress.next.level =
                    bit_cast::<DEPTH_BITS, 1>(self.job.val().second.into());
                self.new_progress.next.wanted_more = false;
                self.new_progress.next.walled = false;
                self.new_progress.next.wall_begun = false;
                self.new_progress.next.thorough = self.job.val().exact != 0;
                self.new_progress.next.turns = 1.into();
                self.new_progress.next.purpose = Purpose::Attack;
                self.new_progress.next.count = self.job.val().first_width;
                if self.job.val().kind == TaskKind::Rank {
                    self.new_progress.next.thorough = false;
                    self.new_progress.next.count = self.job.val().rank;
                    if !self.job.val().forcing {
                        self.new_progress.next.purpose = Purpose::Quiet;
                    }
                }
            }
            State::Ended => {
                self.new_progress.next.count = 0.into();
                if self.status.val().won {
                    self.new_progress.next.purpose = Purpose::Finish;
                    self.over.next =
                        self.job.val().kind != TaskKind::Solve || self.progress.val().turns != 1;
                } else if self.failed.val()
                    && self.progress.val().wanted_more
                    && self.progress.val().allowed != self.most_turns.val()
                {
                    self.new_progress.next.allowed = self.progress.val().allowed + 1;
                    self.new_status.next.state = State::Begin;
                } else if self.failed.val()
                    && self.progress.val().walled
                    && self.progress.val().exact != self.job.val().exact
                {
                    self.new_progress.next.exact = self.progress.val().exact + 1;
                    self.new_status.next.state = State::Begin;
                } else {
                    self.new_progress.next.purpose = Purpose::Value;
                    self.over.next =
                        self.job.val().kind != TaskKind::Assess || self.progress.val().threatened;
                }
            }
            _ => self.active.next = false,
        }
        if self.over.val() {
            self.new_status.next.report = true;
            self.new_status.next.state = State::Idle;
        }
    }
}
