//! Starts each round of a task's search, and decides what follows one.

use rust_hdl::prelude::*;

use super::registers::{Change, Now};
use super::state::State;
use crate::connect6::cell::DEPTH_BITS;
use crate::connect6::sizes::MAX_ATTACK_TURNS;
use crate::connect6::unit::task::{Purpose, TaskKind};

constants!(MAX_ATTACK_TURNS);

/// `Begin` and `Ended`.
#[derive(LogicBlock, Default)]
pub(super) struct Planner {
    pub now: Now,
    pub new: Change,

    failed: Signal<Local, Bit>,
    over: Signal<Local, Bit>,
    constants: Constants,
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        self.failed.next = !self.now.status.val().won && !self.now.status.val().spent;
        self.over.next = false;
        self.new.active.next = true;
        self.new.status.next = self.now.status.val();
        self.new.status.next.state = State::Ask;
        self.new.frame.next = self.now.frame.val();
        self.new.progress.next = self.now.progress.val();
        self.new.progress.next.paged = false;
        match self.now.status.val().state {
            State::Begin => {
                self.new.progress.next.level =
                    bit_cast::<DEPTH_BITS, 1>(self.now.job.val().second.into());
                self.new.progress.next.wanted_more = false;
                self.new.progress.next.walled = false;
                self.new.progress.next.wall_begun = false;
                self.new.progress.next.thorough = self.now.job.val().exact != 0;
                self.new.progress.next.turns = 1.into();
                self.new.progress.next.purpose = Purpose::Attack;
                self.new.progress.next.count = self.now.job.val().first_width;
                if self.now.job.val().kind == TaskKind::Rank {
                    self.new.progress.next.thorough = false;
                    self.new.progress.next.count = self.now.job.val().rank;
                    if !self.now.job.val().forcing {
                        self.new.progress.next.purpose = Purpose::Quiet;
                    }
                }
            }
            State::Ended => {
                self.new.progress.next.count = 0.into();
                if self.now.status.val().won {
                    self.new.progress.next.purpose = Purpose::Finish;
                    self.over.next = self.now.job.val().kind != TaskKind::Solve
                        || self.now.progress.val().turns != 1;
                } else if self.failed.val()
                    && self.now.progress.val().wanted_more
                    && self.now.progress.val().allowed != MAX_ATTACK_TURNS.val()
                {
                    self.new.progress.next.allowed = self.now.progress.val().allowed + 1;
                    self.new.status.next.state = State::Begin;
                } else if self.failed.val()
                    && self.now.progress.val().walled
                    && self.now.progress.val().exact != self.now.job.val().exact
                {
                    self.new.progress.next.exact = self.now.progress.val().exact + 1;
                    self.new.status.next.state = State::Begin;
                } else {
                    self.new.progress.next.purpose = Purpose::Value;
                    self.over.next = self.now.job.val().kind != TaskKind::Assess
                        || self.now.progress.val().threatened;
                }
            }
            _ => self.new.active.next = false,
        }
        if self.over.val() {
            self.new.status.next.report = true;
            self.new.status.next.state = State::Idle;
        }
    }
}
