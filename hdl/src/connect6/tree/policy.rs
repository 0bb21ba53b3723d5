//! The walker's look-up tables: how much search a node may have, and what a finding is worth.

use rust_hdl::prelude::*;

use super::memory::{Mean, Node, Visits};
use super::trails::Place;
use crate::connect6::cell::Depth;
use crate::connect6::sizes::{EARNING_VISITS, FORCING_CANDIDATES, MAX_OPEN, ODDS_BITS};
use crate::connect6::unit::task::{
    DISTANCE_BITS, Distance, Finding, Surprisal, TURN_BITS, Task, TaskKind, WIDTH_BITS, Width,
};
use crate::connect6::{TreeWeights, tables};
use crate::parts::{constant, rom};

const EFFORT_BITS: usize = clog2(EARNING_VISITS.len() + 1);
/// Whether the turn is at the root, above its effort.
const EFFORT_ADDRESS_BITS: usize = EFFORT_BITS + 1;

/// Words a lane's task, limits a node's candidates, and puts a finding in the tree's terms.
///
/// The outputs as far as `may_claim` follow their inputs at once. The rest come a clock later.
#[derive(LogicBlock)]
pub(super) struct Policy {
    pub clock: Signal<In, Clock>,
    pub place: Signal<In, Place>,
    pub node: Signal<In, Node>,
    pub finding: Signal<In, Finding>,
    /// The walker is between lanes; or it is going down to a child, with this visit counted.
    pub idle: Signal<In, Bit>,
    pub descend: Signal<In, Bit>,
    pub child_visits: Signal<In, Visits>,

    /// The task of `place`.
    pub job: Signal<Out, Task>,
    /// It is a threat search that a turn at the root has earned.
    pub at_root_turn: Signal<Out, Bit>,
    /// The node has candidates that are not yet handed out, and the next may be handed out now.
    pub has_more: Signal<Out, Bit>,
    pub may_claim: Signal<Out, Bit>,
    /// The child has earned a greater effort of threat search.
    pub earned: Signal<Out, Bit>,
    /// Of the candidate that was found.
    pub surprisal: Signal<Out, Surprisal>,
    /// Of the position that was searched: who moves, how far its win is from the root, its value.
    pub theirs: Signal<Out, Bit>,
    pub distance: Signal<Out, Distance>,
    pub mean: Signal<Out, Mean>,

    effort: DFF<Bits<EFFORT_BITS>>,
    efforts: ROM<Task, EFFORT_ADDRESS_BITS>,
    earning_visits: [Constant<Visits>; 3],
    earnings: [Constant<Bits<EFFORT_BITS>>; 3],
    /// Below the root's own turn, and in it.
    quiet_limits: [Constant<Width>; 2],
    limits: [Constant<Width>; 2],
    quiet: Signal<Local, Width>,
    all: Signal<Local, Width>,
    least_surprisal: ROM<Surprisal, WIDTH_BITS>,
    squash: ROM<Mean, ODDS_BITS>,
    depth: Signal<Local, Depth>,
    turn_start: Signal<Local, Depth>,
    surprisal_held: DFF<Surprisal>,
    theirs_held: DFF<Bit>,
    distance_held: DFF<Distance>,
    mean_held: DFF<Mean>,
}

impl Policy {
    pub fn new(weights: &TreeWeights) -> Self {
        // The logic spells the limit as a full four-bit field.
        const { assert!(MAX_OPEN == 15) };
        let quiet = [false, true].map(|in_root_turn| weights.quiet_candidates(in_root_turn));
        with_defaults!(Self {
            efforts: rom(|index| weights.effort(index % 4, index >= 4).into()),
            earning_visits: EARNING_VISITS.map(constant),
            earnings: [1usize, 2, 3].map(constant),
            quiet_limits: quiet.map(constant),
            limits: quiet.map(|quiet| constant(quiet + FORCING_CANDIDATES)),
            least_surprisal: rom(|rank| tables::least_surprisal(rank as u8).to_bits()),
            squash: rom(|odds| tables::squash(odds as u8).to_bits());
            clock, place, node, finding, idle, descend, effort, child_visits, job, at_root_turn, earned, has_more,
            may_claim, quiet, all, surprisal, theirs, distance, mean, depth, turn_start, surprisal_held,
            theirs_held, distance_held, mean_held
        })
    }
}

impl Logic for Policy {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, effort);
        clock!(self, clock, surprisal_held, theirs_held, distance_held, mean_held);
        self.depth.next = self.place.val().depth;
        // A stone on trial is on the board, though it has no node yet.
        self.turn_start.next = self.depth.val() + 1;

        self.quiet.next = self.quiet_limits[0].val();
        self.all.next = self.limits[0].val();
        if self.depth.val() < 2 {
            self.quiet.next = self.quiet_limits[1].val();
            self.all.next = self.limits[1].val();
        }

        self.at_root_turn.next = self.depth.val() == 2 && self.effort.q.val() != 0;
        self.efforts.address.next =
            bit_cast::<EFFORT_ADDRESS_BITS, EFFORT_BITS>(self.effort.q.val())
                .replace_bit(2, self.depth.val() < 3);
        self.job.next = self.efforts.data.val();
        self.job.next.kind = self.place.val().kind;
        self.job.next.them = self.turn_start.val().get_bit(1);
        self.job.next.rank = self.place.val().tag;
        if self.place.val().tag >= self.quiet.val() {
            self.job.next.forcing = true;
            self.job.next.rank = self.place.val().tag - self.quiet.val();
        }
        if self.place.val().kind == TaskKind::Rank {
            self.job.next.them = self.depth.val().get_bit(1);
            self.job.next.second = self.depth.val().get_bit(0);
        }

        self.earned.next = self.effort.q.val() != 0;
        if self.idle.val() {
            self.effort.d.next = 0.into();
        }
        for level in 0..3 {
            if self.descend.val()
                && self.depth.val().get_bit(0)
                && self.child_visits.val() == self.earning_visits[level].val()
            {
                self.effort.d.next = self.earnings[level].val();
            }
        }
        self.has_more.next = self.node.val().tried < self.all.val();
        self.may_claim.next =
            self.node.val().tried < self.quiet.val() && self.node.val().open != 15;
        if self.node.val().open == 0 {
            self.may_claim.next = self.has_more.val();
        }

        self.least_surprisal.address.next = self.place.val().tag;
        self.surprisal_held.d.next = self.least_surprisal.data.val();
        // A block's rank says too little to lower its prior.
        if self.finding.val().forced
            || self.finding.val().surprisal > self.least_surprisal.data.val()
        {
            self.surprisal_held.d.next = self.finding.val().surprisal;
        }
        self.theirs_held.d.next = self.turn_start.val().get_bit(1);
        self.distance_held.d.next =
            bit_cast::<DISTANCE_BITS, TURN_BITS>(self.turn_start.val().get_bits::<TURN_BITS>(2))
                + self.finding.val().turns;
        self.squash.address.next = self.finding.val().odds;
        self.mean_held.d.next = self.squash.data.val();
        if self.turn_start.val().get_bit(1) {
            self.mean_held.d.next = !self.squash.data.val();
        }
        self.surprisal.next = self.surprisal_held.q.val();
        self.theirs.next = self.theirs_held.q.val();
        self.distance.next = self.distance_held.q.val();
        self.mean.next = self.mean_held.q.val();
    }
}
