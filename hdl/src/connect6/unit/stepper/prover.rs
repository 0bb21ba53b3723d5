//! The threat search's decisions: what a scan shows, and which stone to try next.

use rust_hdl::prelude::*;

use super::state::{State, Status};
use super::wall::WallBuilder;
use crate::connect6::cell::{Cell, Depth};
use crate::connect6::sizes::PICKS;
use crate::connect6::unit::gate::{Frame, PICK_BITS};
use crate::connect6::unit::stack::Progress;
use crate::connect6::unit::task::{DISTANCE_BITS, Distance, Purpose, Summary, TURN_BITS};
use crate::parts::constant;

/// `Search`, `Advance` and the two that gather a wall, in which it is `active`. The outputs follow
/// the inputs at once.
#[derive(LogicBlock)]
pub(super) struct Prover {
    pub status: Signal<In, Status>,
    pub progress: Signal<In, Progress>,
    pub frame: Signal<In, Frame>,
    /// The pick at the frame's `index`.
    pub point: Signal<In, Cell>,
    pub summary: Signal<In, Summary>,
    /// From the gate.
    pub scanned: Signal<In, Frame>,
    pub one_stone_blocks: Signal<In, Bit>,

    pub active: Signal<Out, Bit>,
    pub new_status: Signal<Out, Status>,
    pub new_progress: Signal<Out, Progress>,
    pub new_frame: Signal<Out, Frame>,

    builder: WallBuilder,
    level: Signal<Local, Depth>,
    second: Signal<Local, Bit>,
    defending: Signal<Local, Bit>,
    /// This attacking turn's number, from 1.
    turn: Signal<Local, Distance>,
    untried: Signal<Local, Bits<PICKS>>,
    places: [Constant<Bits<PICK_BITS>>; PICKS],
}

impl Default for Prover {
    fn default() -> Self {
        with_defaults!(Self {
            places: std::array::from_fn(constant);
            status, progress, frame, point, summary, scanned, one_stone_blocks, active, new_status, new_progress,
            new_frame, builder, level, second, defending, turn, untried
        })
    }
}

impl Logic for Prover {
    #[hdl_gen]
    fn update(&mut self) {
        self.level.next = self.progress.val().level;
        self.second.next = self.level.val().get_bit(0);
        self.defending.next = self.level.val().get_bit(1);
        self.turn.next =
            bit_cast::<DISTANCE_BITS, TURN_BITS>(self.level.val().get_bits::<TURN_BITS>(2)) + 1;
        self.untried.next = self.frame.val().untried;
        self.builder.wall.next = self.progress.val().wall;
        self.builder.begun.next = self.progress.val().wall_begun;
        self.builder.point.next = self.point.val();
        if self.status.val().state == State::GatherFirst {
            self.builder.point.next = self.progress.val().first;
        }

        self.active.next = true;
        self.new_status.next = self.status.val();
        self.new_progress.next = self.progress.val();
        self.new_frame.next = self.frame.val();
        match self.status.val().state {
            State::Search => {
                self.new_frame.next = self.scanned.val();
                self.new_status.next.state = State::Advance;
                if self.progress.val().purpose == Purpose::Attack {
                    if !self.second.val() && self.summary.val().own_threats != 0 {
                        self.new_status.next.won = true;
                        self.new_status.next.state = State::Unwind;
                    } else if self.summary.val().other_threats != 0 {
                        self.new_progress.next.threatened =
                            self.progress.val().threatened || self.level.val() == 0;
                        self.new_progress.next.purpose = Purpose::Block;
                        self.new_status.next.state = State::Ask;
                    }
                } else if self.defending.val() && !self.second.val() {
                    // If one stone blocks everything the other is free, and no proof may assume
                    // where it goes.
                    if self.summary.val().own_threats != 0 || self.one_stone_blocks.val() {
                        self.new_status.next.state = State::Unwind;
                    }
                } else if self.defending.val()
                    && self.scanned.val().untried != 0
                    && self.turn.val()
                        == bit_cast::<DISTANCE_BITS, TURN_BITS>(self.progress.val().allowed)
                {
                    self.new_progress.next.wanted_more = true;
                    self.new_status.next.state = State::Unwind;
                }
            }
            State::Advance => {
                for place in 0..4 {
                    if self.untried.val().get_bit(3 - place) {
                        self.new_frame.next.index = self.places[3 - place].val();
                    }
                }
                self.new_frame.next.untried = self.untried.val() & (self.untried.val() - 1);
                if self.untried.val().any() {
                    self.new_status.next.state = State::Lay;
                    if self.defending.val()
                        && self.second.val()
                        && self.level.val().get_bits::<TURN_BITS>(2) >= self.progress.val().exact
                    {
                        self.new_status.next.state = State::Gather;
                    }
                } else if self.progress.val().wall_begun && !self.second.val() {
                    // Every defence is known. The wall is laid as if it were their second stone,
                    // so the last first stone is later lifted twice, which does no harm.
                    self.new_frame.next.points = self.progress.val().wall;
                    self.new_frame.next.index = 0.into();
                    self.new_frame.next.wall = true;
                    self.new_progress.next.wall_begun = false;
                    self.new_progress.next.walled = true;
                    self.new_progress.next.level = self.level.val() | 1;
                    self.new_status.next.state = State::Lay;
                } else if self.frame.val().more {
                    self.new_progress.next.count = self.frame.val().room;
                    self.new_progress.next.paged = true;
                    self.new_progress.next.purpose = Purpose::Attack;
                    self.new_status.next.state = State::Ask;
                } else {
                    self.new_status.next.won = self.defending.val();
                    if self.defending.val()
                        && !self.second.val()
                        && self.progress.val().turns <= self.turn.val()
                    {
                        self.new_progress.next.turns = self.turn.val() + 1;
                    }
                    self.new_status.next.state = State::Unwind;
                }
            }
            State::Gather => {
                self.new_progress.next.wall = self.builder.grown.val();
                self.new_progress.next.wall_begun = true;
                self.new_status.next.state = State::GatherFirst;
            }
            State::GatherFirst => {
                self.new_progress.next.wall = self.builder.grown.val();
                self.new_status.next.state = State::Advance;
            }
            _ => self.active.next = false,
        }
    }
}
