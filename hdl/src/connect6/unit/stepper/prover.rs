//! The threat search's decisions: what a scan shows, and which stone to try next.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::registers::{Change, Now};
use super::stack::PHASE_BITS;
use super::state::State;
use super::wall::WallBuilder;
use crate::connect6::cell::{Cell, Depth};
use crate::connect6::sizes::PICKS;
use crate::connect6::unit::task::{DISTANCE_BITS, Distance, Purpose, TURN_BITS};

constants!(PHASE_BITS, PICKS);

/// `Search`, `Advance` and the three that gather a wall.
#[derive(LogicBlock, Default)]
pub(super) struct Prover {
    pub clock: Signal<In, Clock>,
    pub now: Now,
    pub new: Change,
    /// From the gate.
    pub scanned: Signal<In, Frame>,
    pub one_stone_blocks: Signal<In, Bit>,

    builder: WallBuilder,
    /// The cell that the wall takes next.
    gathered: DFF<Cell>,
    level: Signal<Local, Depth>,
    /// This attacking turn's number, from 1.
    turn: Signal<Local, Distance>,
    untried: Signal<Local, Bits<PICKS>>,
    constants: Constants,
}

impl Logic for Prover {
    #[hdl_gen]
    fn update(&mut self) {
        self.level.next = self.now.progress.val().level;
        self.turn.next = bit_cast::<DISTANCE_BITS, TURN_BITS>(
            self.level.val().get_bits::<TURN_BITS>(PHASE_BITS),
        ) + 1;
        self.untried.next = self.now.frame.val().untried;
        self.builder.wall.next = self.now.progress.val().wall;
        self.builder.begun.next = self.now.progress.val().wall_begun;
        self.builder.point.next = self.gathered.q.val();
        clock!(self, clock, gathered);
        self.gathered.d.next = self.now.progress.val().first;

        self.new.active.next = true;
        self.new.status.next = self.now.status.val();
        self.new.progress.next = self.now.progress.val();
        self.new.frame.next = self.now.frame.val();
        match self.now.status.val().state {
            State::Search => {
                self.new.frame.next = self.scanned.val();
                self.new.status.next.state = State::Advance;
                if self.now.progress.val().purpose == Purpose::Attack {
                    if !self.now.second.val() && self.now.summary.val().own_threats != 0 {
                        self.new.status.next.won = true;
                        self.new.status.next.state = State::Unwind;
                    } else if self.now.summary.val().other_threats != 0 {
                        self.new.progress.next.threatened =
                            self.now.progress.val().threatened || self.level.val() == 0;
                        self.new.progress.next.purpose = Purpose::Block;
                        self.new.status.next.state = State::Ask;
                    }
                } else if self.now.defending.val() && !self.now.second.val() {
                    // If one stone blocks everything the other is free, and no proof may assume
                    // where it goes.
                    if self.now.summary.val().own_threats != 0 || self.one_stone_blocks.val() {
                        self.new.status.next.state = State::Unwind;
                    }
                } else if self.now.defending.val()
                    && self.scanned.val().untried != 0
                    && self.turn.val()
                        == bit_cast::<DISTANCE_BITS, TURN_BITS>(self.now.progress.val().allowed)
                {
                    self.new.progress.next.wanted_more = true;
                    self.new.status.next.state = State::Unwind;
                }
            }
            State::Advance => {
                for place in 0..PICKS {
                    if self.untried.val().get_bit(PICKS - 1 - place) {
                        self.new.frame.next.index = (PICKS - 1 - place).to_bits();
                    }
                }
                self.new.frame.next.untried = self.untried.val() & (self.untried.val() - 1);
                if self.untried.val().any() {
                    self.new.status.next.state = State::Lay;
                    if self.now.defending.val()
                        && self.now.second.val()
                        && self.level.val().get_bits::<TURN_BITS>(PHASE_BITS)
                            >= self.now.progress.val().exact
                    {
                        self.new.status.next.state = State::Gather;
                    }
                } else if self.now.progress.val().wall_begun && !self.now.second.val() {
                    // Every defence is known. The wall is laid as if it were their second stone,
                    // so the last first stone is later lifted twice, which does no harm.
                    self.new.frame.next.points = self.now.progress.val().wall;
                    self.new.frame.next.index = 0.into();
                    self.new.frame.next.wall = true;
                    self.new.progress.next.wall_begun = false;
                    self.new.progress.next.walled = true;
                    self.new.progress.next.level = self.level.val() | 1;
                    self.new.status.next.state = State::Lay;
                } else if self.now.frame.val().more {
                    self.new.progress.next.count = self.now.frame.val().room;
                    self.new.progress.next.paged = true;
                    self.new.progress.next.purpose = Purpose::Attack;
                    self.new.status.next.state = State::Ask;
                } else {
                    self.new.status.next.won = self.now.defending.val();
                    if self.now.defending.val()
                        && !self.now.second.val()
                        && self.now.progress.val().turns <= self.turn.val()
                    {
                        self.new.progress.next.turns = self.turn.val() + 1;
                    }
                    self.new.status.next.state = State::Unwind;
                }
            }
            State::Gather => {
                self.gathered.d.next = self.now.point.val();
                self.new.status.next.state = State::GatherSecond;
            }
            State::GatherSecond => {
                self.new.progress.next.wall = self.builder.grown.val();
                self.new.progress.next.wall_begun = true;
                self.new.status.next.state = State::GatherFirst;
            }
            State::GatherFirst => {
                self.new.progress.next.wall = self.builder.grown.val();
                self.new.status.next.state = State::Advance;
            }
            _ => self.new.active.next = false,
        }
    }
}
