//! Makes and unmakes the threat search's moves.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::registers::{Change, Now};
use super::state::State;
use crate::connect6::cell::{CELL_BITS, StoneWrite};
use crate::connect6::unit::task::{POINTS_BITS, Purpose};

/// `Lay`, `Unwind`, `Lift` and `Finishing`. It holds `stone` for as long as `blocked` is high.
#[derive(LogicBlock, Default)]
pub(super) struct Mover {
    pub now: Now,
    pub new: Change,
    /// The frames from the gate, and from the level below.
    pub scanned: Signal<In, Frame>,
    pub below: Signal<In, Frame>,
    pub blocked: Signal<In, Bit>,

    pub stone: Signal<Out, StoneWrite>,

    laying: Signal<Local, Bit>,
    /// The stone being laid or lifted is the last of its frame, and the boards will take it.
    moved: Signal<Local, Bit>,
}

impl Logic for Mover {
    #[hdl_gen]
    fn update(&mut self) {
        self.laying.next = self.now.status.val().state == State::Lay;
        self.stone.next.valid = self.laying.val() || self.now.status.val().state == State::Lift;
        self.stone.next.lane = self.now.lane.val();
        self.stone.next.point = self.now.point.val();
        self.stone.next.us =
            self.laying.val() && self.now.job.val().them == self.now.defending.val();
        self.stone.next.them =
            self.laying.val() && self.now.job.val().them != self.now.defending.val();
        self.moved.next =
            !self.blocked.val() && (!self.now.frame.val().wall || self.now.frame.val().index.all());

        self.new.active.next = true;
        self.new.status.next = self.now.status.val();
        self.new.progress.next = self.now.progress.val();
        self.new.frame.next = self.now.frame.val();
        // A wall takes four clocks to lay or to lift, a cell each.
        if self.now.frame.val().wall && !self.blocked.val() {
            self.new.frame.next.index = self.now.frame.val().index + 1;
        }
        match self.now.status.val().state {
            State::Lay => {
                self.new.progress.next.first = self.now.point.val();
                self.new.progress.next.paged = false;
                self.new.progress.next.count = self.now.job.val().second_width;
                if self.now.second.val() {
                    self.new.progress.next.count = self.now.job.val().first_width;
                }
                if self.now.second.val() != self.now.defending.val() {
                    self.new.progress.next.purpose = Purpose::Block;
                } else if self.now.progress.val().purpose != Purpose::Finish {
                    self.new.progress.next.purpose = Purpose::Attack;
                }
                if self.moved.val() {
                    self.new.progress.next.level = self.now.progress.val().level + 1;
                    self.new.status.next.state = State::Ask;
                }
            }
            State::Unwind => {
                self.new.frame.next = self.below.val();
                if self.below.val().wall {
                    self.new.frame.next.index = 0.into();
                }
                self.new.status.next.state = State::Ended;
                if self.now.progress.val().level != 0 {
                    self.new.progress.next.level = self.now.progress.val().level - 1;
                    self.new.status.next.state = State::Lift;
                }
            }
            State::Lift => {
                // A win is unwound without a break, so the last two stones lifted are its first turn.
                self.new.progress.next.first = self.now.point.val();
                if self.now.second.val() {
                    self.new.status.next.second_stone = self.now.point.val();
                }
                if self.moved.val() {
                    self.new.status.next.state = State::Advance;
                    if self.now.status.val().spent
                        || self.now.status.val().won != self.now.defending.val()
                    {
                        self.new.status.next.state = State::Unwind;
                    }
                }
            }
            State::Finishing => {
                self.new.frame.next = self.scanned.val();
                self.new.status.next.second_stone =
                    bit_cast::<CELL_BITS, POINTS_BITS>(self.scanned.val().points);
                self.new.status.next.state = State::Lay;
                if self.now.second.val() {
                    self.new.status.next.won = true;
                    self.new.status.next.report = true;
                    self.new.status.next.state = State::Idle;
                }
            }
            _ => self.new.active.next = false,
        }
    }
}
