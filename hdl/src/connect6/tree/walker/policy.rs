//! The walker's look-up tables: how much search a node may have.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::selector::Selection;
use super::state::State;
use crate::connect6::cell::Depth;
use crate::connect6::sizes::{EARNING_VISITS, FORCING_CANDIDATES, MAX_OPEN, WIDE_STONES};
use crate::connect6::unit::task::{Task, TaskKind, WIDTH_BITS, Width};
use crate::connect6::{TreeWeights, tables};
use crate::parts::{constant, rom};
use crate::search::words::{Surprisal, Visits};

const EFFORT_BITS: usize = clog2(EARNING_VISITS.len() + 1);
/// Whether the turn is at the root, above its effort.
const EFFORT_ADDRESS_BITS: usize = EFFORT_BITS + 1;
constants!(EFFORT_BITS, MAX_OPEN, WIDE_STONES);

/// What the lane may do at its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Limits {
    /// The node has candidates that are not yet handed out, and the next may be handed out now.
    pub has_more: Bit,
    pub may_claim: Bit,
    /// It has just earned a greater effort of threat search; and it ends a turn at the root.
    pub earned: Bit,
    pub at_root_turn: Bit,
}

/// Words the `job` of the lane's place, and limits its node's candidates. Those two follow the inputs
/// at once, and `surprisal` comes a clock later.
#[derive(LogicBlock)]
pub(super) struct Policy {
    pub clock: Signal<In, Clock>,
    pub at: At,
    pub selection: Selection,
    pub job: Signal<Out, Task>,
    pub limits: Signal<Out, Limits>,
    /// Of the candidate that was found.
    pub surprisal: Signal<Out, Surprisal>,

    effort: DFF<Bits<EFFORT_BITS>>,
    efforts: ROM<Task, EFFORT_ADDRESS_BITS>,
    earning_visits: [Constant<Visits>; EARNING_VISITS.len()],
    /// Far from the root, and near it.
    quiet_limits: [Constant<Width>; 2],
    whole_limits: [Constant<Width>; 2],
    quiet: Signal<Local, Width>,
    all: Signal<Local, Width>,
    least_surprisal: ROM<Surprisal, WIDTH_BITS>,
    depth: Signal<Local, Depth>,
    turn_start: Signal<Local, Depth>,
    surprisal_held: DFF<Surprisal>,
    constants: Constants,
}

impl Policy {
    pub fn new(weights: &TreeWeights) -> Self {
        let quiet = [WIDE_STONES, 0].map(|depth| weights.quiet_candidates(depth));
        with_defaults!(Self {
            efforts: rom(|index| weights.effort((index % (1 << EFFORT_BITS)).min(EARNING_VISITS.len()), index >> EFFORT_BITS == 1).into()),
            earning_visits: EARNING_VISITS.map(constant),
            quiet_limits: quiet.map(constant),
            whole_limits: quiet.map(|quiet| constant(quiet + FORCING_CANDIDATES)),
            least_surprisal: rom(|rank| tables::least_surprisal(rank as u8).to_bits());
            clock, at, selection, job, limits, surprisal, effort, quiet, all, depth, turn_start,
            surprisal_held, constants
        })
    }
}

impl Logic for Policy {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, effort, surprisal_held);
        self.depth.next = self.at.place.val().depth;
        // A stone on trial is on the board, though it has no node yet.
        self.turn_start.next = self.depth.val() + 1;

        self.quiet.next = self.quiet_limits[0].val();
        self.all.next = self.whole_limits[0].val();
        if self.depth.val() < WIDE_STONES.val() {
            self.quiet.next = self.quiet_limits[1].val();
            self.all.next = self.whole_limits[1].val();
        }

        self.limits.next.at_root_turn = self.depth.val() == 2 && self.effort.q.val() != 0;
        self.efforts.address.next =
            bit_cast::<EFFORT_ADDRESS_BITS, EFFORT_BITS>(self.effort.q.val())
                .replace_bit(EFFORT_BITS, self.depth.val() < 3);
        self.job.next = self.efforts.data.val();
        self.job.next.kind = self.at.place.val().kind;
        self.job.next.them = self.turn_start.val().get_bit(1);
        self.job.next.rank = self.at.place.val().tag;
        if self.at.place.val().tag >= self.quiet.val() {
            self.job.next.forcing = true;
            self.job.next.rank = self.at.place.val().tag - self.quiet.val();
        }
        if self.at.place.val().kind == TaskKind::Rank {
            self.job.next.them = self.at.them.val();
            self.job.next.second = self.at.second.val();
        }

        self.limits.next.earned = self.effort.q.val() != 0;
        if self.at.state.val() == State::Idle {
            self.effort.d.next = 0.into();
        }
        for level in 0..self.earning_visits.len() {
            if self.selection.descend.val()
                && self.at.second.val()
                && self.selection.child.val().visits == self.earning_visits[level].val()
            {
                self.effort.d.next = (level + 1).to_bits();
            }
        }
        self.limits.next.has_more = self.at.node.val().tried < self.all.val();
        self.limits.next.may_claim = self.at.node.val().tried < self.quiet.val()
            && self.at.node.val().open != MAX_OPEN.val();
        if self.at.node.val().open == 0 {
            self.limits.next.may_claim = self.at.node.val().tried < self.all.val();
        }

        self.least_surprisal.address.next = self.at.place.val().tag;
        self.surprisal_held.d.next = self.least_surprisal.data.val();
        // A block's rank says too little to lower its prior.
        if self.at.finding.val().forced
            || self.at.finding.val().surprisal > self.least_surprisal.data.val()
        {
            self.surprisal_held.d.next = self.at.finding.val().surprisal;
        }
        self.surprisal.next = self.surprisal_held.q.val();
    }
}
