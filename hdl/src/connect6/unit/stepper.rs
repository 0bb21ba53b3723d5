//! Takes one lane from the result of a scan to its next request, or to the end of its task.

use rust_hdl::prelude::*;

use super::appraiser::Appraiser;
use super::gate::{Frame, Gate};
use super::stack::{Progress, Stack};
use super::task::{Distance, Errand, Finding, Purpose, Request, Summary, Task, Width};
use crate::connect6::Weights;
use crate::connect6::cell::{Cell, Slot, Touch};
use crate::connect6::scanner::Pick;
use crate::connect6::sizes::{MAX_ATTACK_TURNS, PICKS};
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// The lane's memories are being read.
    Fetch,
    Load,
    /// The stack is being read, then the gate is at work.
    Peek,
    Gating,
    /// Start a pass of the threat search.
    Begin,
    Search,
    /// Try the frame's next pick.
    Advance,
    Lay,
    /// `won` is the result at this level.
    Unwind,
    Lift,
    Ended,
    Ranking,
    Ranked,
    Finishing,
    Appraise,
    Appraising,
    Ask,
}

/// Runs every lane's task, a scan at a time. It spends about 13 clocks on a result, so it keeps
/// ahead of the scanner.
///
/// When `offered`, it takes the slot `offer` with `take` and puts it on `slot`; the task, picks
/// and summary of `slot` must follow a clock later. It ends with `report`, and with `ask` unless
/// the task is done. It holds `touch` for as long as `touch_blocked` is high.
#[derive(LogicBlock)]
pub(super) struct Stepper {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub offered: Signal<In, Bit>,
    pub offer: Signal<In, Slot>,
    pub take: Signal<Out, Bit>,
    pub slot: Signal<Out, Slot>,
    /// The task has not begun, so there is no result.
    pub fresh: Signal<In, Bit>,
    pub job: Signal<In, Task>,
    pub picks: [Signal<In, Pick>; PICKS],
    pub summary: Signal<In, Summary>,

    pub touch: Signal<Out, Touch>,
    pub touch_blocked: Signal<In, Bit>,
    pub ask: Signal<Out, Bit>,
    pub request: Signal<Out, Request>,
    pub report: Signal<Out, Bit>,
    pub finding: Signal<Out, Finding>,

    state: DFF<State>,
    lane: DFF<Slot>,
    progress: DFF<Progress>,
    stack: Stack,
    frame: DFF<Frame>,
    gate: Gate,
    appraiser: Appraiser,
    won: DFF<Bit>,
    /// The task has used all its scans, and the stack is being emptied.
    spent: DFF<Bit>,
    at_cap: DFF<Bit>,
    second_stone: DFF<Cell>,
    gap: DFF<Bits<8>>,
    asking: DFF<Bit>,
    reporting: DFF<Bit>,

    level: Signal<Local, Bits<6>>,
    second: Signal<Local, Bit>,
    defending: Signal<Local, Bit>,
    /// This attacking turn's number, from 1.
    turn: Signal<Local, Distance>,
    count: Signal<Local, Width>,
    untried: Signal<Local, Bits<4>>,
    points: Signal<Local, Bits<40>>,
    point: Signal<Local, Cell>,
    key: Signal<Local, Bits<10>>,
    scan: Signal<Local, Pick>,
    places: [Constant<Bits<2>>; PICKS],
    last_channel: Constant<Width>,
    most_turns: Constant<Bits<4>>,
}

impl Stepper {
    pub fn new(weights: &Weights) -> Self {
        with_defaults!(Self {
            appraiser: Appraiser::new(&weights.value),
            places: std::array::from_fn(constant),
            last_channel: constant(weights.value.channels.len() - 1),
            most_turns: constant(MAX_ATTACK_TURNS);
            clock, clear, offered, offer, take, slot, fresh, job, picks, summary, touch, touch_blocked, ask, request,
            report, finding, state, lane, progress, stack, frame, gate, won, spent, at_cap,
            second_stone, gap, asking, reporting, level, second, defending, turn, count, untried, points, point, key, scan
        })
    }
}

impl Logic for Stepper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, lane, progress, frame, won, spent, at_cap);
        dff_setup!(self, clock, second_stone, gap, asking, reporting);
        clock!(self, clock, stack, gate, appraiser);

        self.level.next = self.progress.q.val().level;
        self.second.next = self.level.val().get_bit(0);
        self.defending.next = self.level.val().get_bit(1);
        self.turn.next = bit_cast::<5, 4>(self.level.val().get_bits::<4>(2)) + 1;
        self.count.next = self.progress.q.val().count;
        self.untried.next = self.frame.q.val().untried;
        self.points.next = self.frame.q.val().points;
        self.point.next = 0.into();
        self.scan.next = self.picks[0].val();
        for place in 0..4 {
            if self.frame.q.val().index == self.places[place].val() {
                self.point.next = self.points.val().get_bits::<10>(10 * place);
            }
            if self.state.q.val() == State::Ranked
                && self.count.val().get_bits::<2>(0) == self.places[place].val()
            {
                self.scan.next = self.picks[place].val();
            }
            self.gate.picks[place].next = self.picks[place].val();
        }
        self.key.next = self.scan.val().key;

        self.stack.slot.next = self.lane.q.val();
        self.stack.progress.next = self.progress.q.val();
        self.stack.save.next = self.asking.q.val();
        self.stack.loading.next = self.state.q.val() == State::Load;
        self.stack.frame.next = self.frame.q.val();
        self.stack.push.next = self.state.q.val() == State::Lay;

        self.gate.summary.next = self.summary.val();
        self.gate.blocking.next = self.progress.q.val().purpose == Purpose::Block;
        self.gate.second.next = self.second.val();
        self.gate.room.next = self.count.val();
        self.gate.parent.next = self.stack.parent.val();
        self.appraiser.start.next = self.state.q.val() == State::Appraise;
        self.appraiser.slot.next = self.lane.q.val();
        self.appraiser.channel.next = self.count.val().get_bits::<3>(0);
        self.appraiser.value.next = self.summary.val().value;
        self.at_cap.d.next = self.progress.q.val().scans == self.job.val().cap;

        self.take.next = self.state.q.val() == State::Idle && self.offered.val();
        self.asking.d.next = false;
        self.reporting.d.next = false;
        match self.state.q.val() {
            State::Idle => {
                self.lane.d.next = self.offer.val();
                self.spent.d.next = false;
                self.won.d.next = false;
                if self.offered.val() {
                    self.state.d.next = State::Fetch;
                }
            }
            State::Fetch => self.state.d.next = State::Load,
            State::Load => {
                self.progress.d.next = self.stack.saved.val();
                self.state.d.next = State::Peek;
                if self.fresh.val() {
                    self.progress.d.next.scans = 0.into();
                    self.progress.d.next.allowed = self.job.val().turns;
                    self.progress.d.next.threatened = false;
                    self.state.d.next = State::Begin;
                }
            }
            State::Peek => {
                self.state.d.next = State::Gating;
                if self.progress.q.val().purpose == Purpose::Value {
                    self.state.d.next = State::Appraise;
                }
            }
            State::Gating => {
                self.state.d.next = State::Search;
                if self.job.val().errand == Errand::Rank {
                    self.state.d.next = State::Ranking;
                } else if self.progress.q.val().purpose == Purpose::Finish {
                    self.state.d.next = State::Finishing;
                }
            }
            State::Begin => {
                self.progress.d.next.level = bit_cast::<6, 1>(self.job.val().second.into());
                self.progress.d.next.paged = false;
                self.progress.d.next.wanted_more = false;
                self.progress.d.next.turns = 1.into();
                self.progress.d.next.purpose = Purpose::Attack;
                self.progress.d.next.count = self.job.val().first_width;
                if self.job.val().errand == Errand::Rank {
                    self.progress.d.next.count = self.job.val().rank;
                    if !self.job.val().forcing {
                        self.progress.d.next.purpose = Purpose::Quiet;
                    }
                }
                self.state.d.next = State::Ask;
            }

            // The threat search.
            State::Search => {
                self.frame.d.next = self.gate.frame.val();
                self.state.d.next = State::Advance;
                if self.progress.q.val().purpose == Purpose::Attack {
                    if !self.second.val() && self.summary.val().own_threats != 0 {
                        self.won.d.next = true;
                        self.state.d.next = State::Unwind;
                    } else if self.summary.val().other_threats != 0 {
                        self.progress.d.next.threatened =
                            self.progress.q.val().threatened || self.level.val() == 0;
                        self.progress.d.next.purpose = Purpose::Block;
                        self.state.d.next = State::Ask;
                    }
                } else if self.defending.val() && !self.second.val() {
                    // If one stone blocks everything the other is free, and no proof may assume
                    // where it goes.
                    if self.summary.val().own_threats != 0 || self.gate.one_stone_blocks.val() {
                        self.state.d.next = State::Unwind;
                    }
                } else if self.defending.val()
                    && self.gate.frame.val().untried != 0
                    && self.turn.val() == bit_cast::<5, 4>(self.progress.q.val().allowed)
                {
                    self.progress.d.next.wanted_more = true;
                    self.state.d.next = State::Unwind;
                }
            }
            State::Advance => {
                for place in 0..4 {
                    if self.untried.val().get_bit(3 - place) {
                        self.frame.d.next.index = self.places[3 - place].val();
                    }
                }
                self.frame.d.next.untried = self.untried.val() & (self.untried.val() - 1);
                if self.untried.val().any() {
                    self.state.d.next = State::Lay;
                } else if self.frame.q.val().more {
                    self.progress.d.next.count = self.frame.q.val().room;
                    self.progress.d.next.paged = true;
                    self.progress.d.next.purpose = Purpose::Attack;
                    self.state.d.next = State::Ask;
                } else {
                    self.won.d.next = self.defending.val();
                    if self.defending.val() && self.progress.q.val().turns <= self.turn.val() {
                        self.progress.d.next.turns = self.turn.val() + 1;
                    }
                    self.state.d.next = State::Unwind;
                }
            }
            State::Lay => {
                self.progress.d.next.paged = false;
                self.progress.d.next.count = self.job.val().second_width;
                if self.second.val() {
                    self.progress.d.next.count = self.job.val().first_width;
                }
                if self.second.val() != self.defending.val() {
                    self.progress.d.next.purpose = Purpose::Block;
                } else if self.progress.q.val().purpose != Purpose::Finish {
                    self.progress.d.next.purpose = Purpose::Attack;
                }
                if !self.touch_blocked.val() {
                    self.progress.d.next.level = self.level.val() + 1;
                    self.state.d.next = State::Ask;
                }
            }
            State::Unwind => {
                self.frame.d.next = self.stack.below.val();
                self.state.d.next = State::Ended;
                if self.level.val() != 0 {
                    self.progress.d.next.level = self.level.val() - 1;
                    self.state.d.next = State::Lift;
                }
            }
            State::Lift => {
                // A win is unwound without a break, so the last two stones lifted are its first turn.
                self.progress.d.next.first = self.point.val();
                if self.second.val() {
                    self.second_stone.d.next = self.point.val();
                }
                if !self.touch_blocked.val() {
                    self.state.d.next = State::Advance;
                    if self.spent.q.val() || self.won.q.val() != self.defending.val() {
                        self.state.d.next = State::Unwind;
                    }
                }
            }
            State::Ended => {
                self.state.d.next = State::Ask;
                self.progress.d.next.paged = false;
                self.progress.d.next.count = 0.into();
                if self.won.q.val()
                    && self.job.val().errand == Errand::Solve
                    && self.progress.q.val().turns == 1
                {
                    self.progress.d.next.purpose = Purpose::Finish;
                } else if !self.won.q.val()
                    && !self.spent.q.val()
                    && self.progress.q.val().wanted_more
                    && self.progress.q.val().allowed != self.most_turns.val()
                {
                    self.progress.d.next.allowed = self.progress.q.val().allowed + 1;
                    self.state.d.next = State::Begin;
                } else if !self.won.q.val()
                    && self.job.val().errand == Errand::Assess
                    && !self.progress.q.val().threatened
                {
                    self.progress.d.next.purpose = Purpose::Value;
                } else {
                    self.reporting.d.next = true;
                    self.state.d.next = State::Idle;
                }
            }
            State::Finishing => {
                self.frame.d.next = self.gate.frame.val();
                self.second_stone.d.next = self.scan.val().point;
                if self.second.val() {
                    self.won.d.next = true;
                    self.reporting.d.next = true;
                    self.state.d.next = State::Idle;
                } else {
                    self.progress.d.next.first = self.scan.val().point;
                    self.state.d.next = State::Lay;
                }
            }

            // The candidate of a rank.
            State::Ranking => {
                self.frame.d.next = self.gate.frame.val();
                self.state.d.next = State::Ranked;
                if !self.progress.q.val().paged {
                    self.progress.d.next.best_score = self.key.val().get_bits::<8>(0);
                }
                if self.progress.q.val().purpose != Purpose::Block {
                    if self.summary.val().other_threats != 0 {
                        self.progress.d.next.threatened = true;
                        self.progress.d.next.purpose = Purpose::Block;
                        self.state.d.next = State::Ask;
                    } else if self.count.val() >= 4 && self.gate.frame.val().last_key != 0 {
                        self.progress.d.next.count = self.count.val() - 4;
                        self.progress.d.next.paged = true;
                        self.state.d.next = State::Ask;
                    }
                }
            }
            State::Ranked => {
                self.progress.d.next.first = self.scan.val().point;
                self.gap.d.next =
                    self.progress.q.val().best_score - self.key.val().get_bits::<8>(0);
                self.won.d.next = self.count.val() < 4 && self.key.val() != 0;
                if self.progress.q.val().threatened {
                    // The best block is offered even if it is not enough, so that a side that has
                    // lost still has a turn.
                    self.gap.d.next = 0.into();
                    self.won.d.next = self.count.val() == 0
                        || (self.count.val() < 4
                            && self
                                .gate
                                .passed
                                .val()
                                .get_bit(self.count.val().get_bits::<2>(0).index()));
                } else if self.job.val().forcing {
                    self.gap.d.next = 0.into();
                    self.won.d.next = self.key.val().get_bit(9);
                }
                self.reporting.d.next = true;
                self.state.d.next = State::Idle;
            }

            // The value.
            State::Appraise => self.state.d.next = State::Appraising,
            State::Appraising => {
                if self.appraiser.done.val() {
                    self.progress.d.next.count = self.count.val() + 1;
                    self.state.d.next = State::Ask;
                    if self.count.val() == self.last_channel.val() {
                        self.reporting.d.next = true;
                        self.state.d.next = State::Idle;
                    }
                }
            }

            State::Ask => {
                if self.at_cap.q.val()
                    && (self.progress.q.val().purpose == Purpose::Attack
                        || self.progress.q.val().purpose == Purpose::Block)
                {
                    self.spent.d.next = true;
                    self.won.d.next = false;
                    self.state.d.next = State::Unwind;
                } else {
                    self.progress.d.next.scans = self.progress.q.val().scans + 1;
                    self.asking.d.next = true;
                    self.reporting.d.next = true;
                    self.state.d.next = State::Idle;
                }
            }
        }
        if self.clear.val() {
            self.state.d.next = State::Idle;
        }

        self.slot.next = self.lane.q.val();
        self.touch.next.valid =
            self.state.q.val() == State::Lay || self.state.q.val() == State::Lift;
        self.touch.next.slot = self.lane.q.val();
        self.touch.next.point = self.point.val();
        self.touch.next.us =
            self.state.q.val() == State::Lay && self.job.val().them == self.defending.val();
        self.touch.next.them =
            self.state.q.val() == State::Lay && self.job.val().them != self.defending.val();

        self.ask.next = self.asking.q.val();
        self.request.next.purpose = self.progress.q.val().purpose;
        // The stones that make six are the ones that the other side would have to block.
        self.request.next.them = self.job.val().them
            != (self.defending.val() || self.progress.q.val().purpose == Purpose::Finish);
        self.request.next.second = self.second.val();
        self.request.next.channel = self.count.val().get_bits::<3>(0);
        self.request.next.paged = self.progress.q.val().paged;
        self.request.next.last_key = self.frame.q.val().last_key;
        self.request.next.last_point = self.points.val().get_bits::<10>(30);

        self.report.next = self.reporting.q.val();
        self.finding.next.done = !self.asking.q.val();
        self.finding.next.scans = self.progress.q.val().scans;
        self.finding.next.found = self.won.q.val();
        self.finding.next.forced = self.progress.q.val().threatened;
        self.finding.next.first = self.progress.q.val().first;
        self.finding.next.second = self.second_stone.q.val();
        self.finding.next.gap = self.gap.q.val();
        self.finding.next.turns = self.progress.q.val().turns;
        self.finding.next.odds = self.appraiser.odds.val();
    }
}
