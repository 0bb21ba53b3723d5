//! Makes and unmakes the threat search's moves.

use rust_hdl::prelude::*;

use super::state::{State, Status};
use crate::connect6::cell::{CELL_BITS, Cell, Depth, Lane, StoneWrite};
use crate::connect6::sizes::PICKS;
use crate::connect6::unit::gate::{Frame, PICK_BITS, Points};
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{Purpose, Task};
use crate::parts::constant;

/// `Lay`, `Unwind`, `Lift` and `Finishing`, in which it is `active`. The outputs follow the inputs
/// at once. It holds `stone` for as long as `blocked` is high.
#[derive(LogicBlock)]
pub(super) struct Mover {
    pub lane: Signal<In, Lane>,
    pub job: Signal<In, Task>,
    pub status: Signal<In, Status>,
    pub progress: Signal<In, Progress>,
    pub frame: Signal<In, Frame>,
    /// The frames from the gate, and from the level below.
    pub scanned: Signal<In, Frame>,
    pub below: Signal<In, Frame>,
    pub blocked: Signal<In, Bit>,

    pub active: Signal<Out, Bit>,
    pub new_status: Signal<Out, Status>,
    pub new_progress: Signal<Out, Progress>,
    pub new_frame: Signal<Out, Frame>,
    /// Its point is the pick at the frame's `index`, in any state.
    pub stone: Signal<Out, StoneWrite>,

    level: Signal<Local, Depth>,
    second: Signal<Local, Bit>,
    defending: Signal<Local, Bit>,
    laying: Signal<Local, Bit>,
    points: Signal<Local, Points>,
    point: Signal<Local, Cell>,
    /// The stone being laid or lifted is the last of its frame, and the boards will take it.
    moved: Signal<Local, Bit>,
    places: [Constant<Bits<PICK_BITS>>; PICKS],
}

impl Default for Mover {
    fn default() -> Self {
        with_defaults!(Self {
            places: std::array::from_fn(constant);
            lane, job, status, progress, frame, scanned, below, blocked, active, new_status, new_progress, new_frame,
            stone, level, second, defending, laying, points, point, moved
        })
    }
}

impl Logic for Mover {
    #[hdl_gen]
    fn update(&mut self) {
        self.level.next = self.progress.val().level;
        self.second.next = self.level.val().get_bit(0);
        self.defending.next = self.level.val().get_bit(1);
        self.points.next = self.frame.val().points;
        self.point.next = 0.into();
        for place in 0..4 {
            if self.frame.val().index == self.places[place].val() {
                self.point.next = self.points.val().get_bits::<CELL_BITS>(10 * place);
            }
        }
        self.laying.next = self.status.val().state == State::Lay;
        self.stone.next.valid = self.laying.val() || self.status.val().state == State::Lift;
        self.stone.next.lane = self.lane.val();
        self.stone.next.point = self.point.val();
        self.stone.next.us = self.laying.val() && self.job.val().them == self.defending.val();
        self.stone.next.them = self.laying.val() && self.job.val().them != self.defending.val();
        self.moved.next =
            !self.blocked.val() && (!self.frame.val().wall || self.frame.val().index == 3);

        self.active.next = true;
        self.new_status.next = self.status.val();
        self.new_progress.next = self.progress.val();
        self.new_frame.next = self.frame.val();
        // A wall takes four clocks to lay or to lift, a cell each.
        if self.frame.val().wall && !self.blocked.val() {
            self.new_frame.next.index = self.frame.val().index + 1;
        }
        match self.status.val().state {
            State::Lay => {
                self.new_progress.next.first = self.point.val();
                self.new_progress.next.paged = false;
                self.new_progress.next.count = self.job.val().second_width;
                if self.second.val() {
                    self.new_progress.next.count = self.job.val().first_width;
                }
                if self.second.val() != self.defending.val() {
                    self.new_progress.next.purpose = Purpose::Block;
                } else if self.progress.val().purpose != Purpose::Finish {
                    self.new_progress.next.purpose = Purpose::Attack;
                }
                if self.moved.val() {
                    self.new_progress.next.level = self.level.val() + 1;
                    self.new_status.next.state = State::Ask;
                }
            }
            State::Unwind => {
                self.new_frame.next = self.below.val();
                if self.below.val().wall {
                    self.new_frame.next.index = 0.into();
                }
                self.new_status.next.state = State::Ended;
                if self.level.val() != 0 {
                    self.new_progress.next.level = self.level.val() - 1;
                    self.new_status.next.state = State::Lift;
                }
            }
            State::Lift => {
                // A win is unwound without a break, so the last two stones lifted are its first turn.
                self.new_progress.next.first = self.point.val();
                if self.second.val() {
                    self.new_status.next.second_stone = self.point.val();
                }
                if self.moved.val() {
                    self.new_status.next.state = State::Advance;
                    if self.status.val().spent || self.status.val().won != self.defending.val() {
                        self.new_status.next.state = State::Unwind;
                    }
                }
            }
            State::Finishing => {
                self.points.next = self.scanned.val().points;
                self.new_frame.next = self.scanned.val();
                self.new_status.next.second_stone = self.points.val().get_bits::<CELL_BITS>(0);
                self.new_status.next.state = State::Lay;
                if self.second.val() {
                    self.new_status.next.won = true;
                    self.new_status.next.report = true;
                    self.new_status.next.state = State::Idle;
                }
            }
            _ => self.active.next = false,
        }
    }
}
