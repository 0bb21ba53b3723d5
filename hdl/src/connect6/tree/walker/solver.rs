//! Carries a result up the tree: a value, or a win that decides nodes.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::state::State;
use crate::connect6::cell::Depth;
use crate::connect6::sizes::{MEAN_LOST, MEAN_WON, ODDS_BITS};
use crate::connect6::tables;
use crate::connect6::tree::memory::Node;
use crate::connect6::unit::task::{DISTANCE_BITS, Distance, TURN_BITS, TaskKind};
use crate::parts::rom;
use crate::search::words::Mean;

constants!(MEAN_LOST, MEAN_WON);

/// Takes up a lane's result in `Take`, and applies it to `node` in each `Decide`.
///
/// There `solved`, `decides` and `retries` follow the inputs at once. `result` is for the backup,
/// and holds from the clock after `Take`, `Choose` or `Decide`.
#[derive(LogicBlock)]
pub(super) struct Solver {
    pub clock: Signal<In, Clock>,
    pub at: At,
    /// The node has candidates that are not yet handed out.
    pub has_more: Signal<In, Bit>,

    pub solved: Signal<Out, Node>,
    pub decides: Signal<Out, Bit>,
    /// The lane's own candidate was refuted, so it tries another at the same node.
    pub retries: Signal<Out, Bit>,
    pub result: Signal<Out, Mean>,
    pub has_result: Signal<Out, Bit>,

    /// Of the position that was searched: who moves, how far its win is from the root, its value.
    leaf_theirs: DFF<Bit>,
    leaf_distance: DFF<Distance>,
    leaf_mean: DFF<Mean>,
    leaf_depth: Signal<Local, Depth>,
    squash: ROM<Mean, ODDS_BITS>,
    /// The win: whose it is, how far off, and whether it is only presumed.
    theirs: DFF<Bit>,
    distance: DFF<Distance>,
    presumed: DFF<Bit>,
    retry: DFF<Bit>,
    mean: DFF<Mean>,
    has_mean: DFF<Bit>,
    /// The mean of the node if it is decided, and otherwise of the win.
    verdict: Signal<Local, Mean>,
    constants: Constants,
}

impl Default for Solver {
    fn default() -> Self {
        with_defaults!(Self {
            squash: rom(|odds| tables::squash(odds as u8).to_bits());
            clock, at, has_more, solved, decides, retries, result, has_result, leaf_theirs, leaf_distance,
            leaf_mean, leaf_depth, theirs, distance, presumed, retry, mean, has_mean, verdict, constants
        })
    }
}

impl Logic for Solver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, theirs, distance, presumed, retry, mean, has_mean);
        clock!(self, clock, leaf_theirs, leaf_distance, leaf_mean);
        // A stone on trial is on the board, though it has no node yet.
        self.leaf_depth.next = self.at.place.val().depth + 1;
        self.leaf_theirs.d.next = self.leaf_depth.val().get_bit(1);
        self.leaf_distance.d.next =
            bit_cast::<DISTANCE_BITS, TURN_BITS>(self.leaf_depth.val().get_bits::<TURN_BITS>(2))
                + self.at.finding.val().turns;
        self.squash.address.next = self.at.finding.val().odds;
        self.leaf_mean.d.next = self.squash.data.val();
        if self.leaf_depth.val().get_bit(1) {
            self.leaf_mean.d.next = !self.squash.data.val();
        }

        self.verdict.next = MEAN_WON.to_bits();
        if (self.at.node.val().decided && self.at.node.val().mark)
            || (!self.at.node.val().decided && self.theirs.q.val())
        {
            self.verdict.next = MEAN_LOST.to_bits();
        }

        // A win for the side to move decides its node. One for the other side refutes a candidate.
        self.solved.next = self.at.node.val();
        self.decides.next = false;
        if !self.at.node.val().decided {
            self.solved.next.distance = self.distance.q.val();
            self.solved.next.presumed = self.presumed.q.val();
            self.decides.next = true;
            if self.theirs.q.val() != self.at.them.val() {
                self.solved.next.open = self.at.node.val().open - 1;
                if self.at.node.val().distance > self.distance.q.val() {
                    self.solved.next.distance = self.at.node.val().distance;
                }
                self.solved.next.presumed = self.presumed.q.val() || self.at.node.val().presumed;
                self.decides.next = self.at.node.val().open == 1 && !self.has_more.val();
            }
            self.solved.next.decided = self.decides.val();
            if self.decides.val() {
                self.solved.next.mark = self.theirs.q.val();
            }
        }
        self.retries.next = self.retry.q.val() && !self.at.node.val().decided;

        match self.at.state.val() {
            State::Take => {
                self.theirs.d.next = self.leaf_theirs.q.val();
                self.distance.d.next = self.leaf_distance.q.val();
                self.presumed.d.next = false;
                self.retry.d.next = self.at.place.val().kind != TaskKind::Prove;
                self.mean.d.next = self.leaf_mean.q.val();
                self.has_mean.d.next = self.at.place.val().kind == TaskKind::Assess;
                // A rank that has no candidate, or a transposition, counts as refuted at once.
                if self.at.place.val().kind == TaskKind::Rank {
                    self.theirs.d.next = !self.at.them.val();
                    self.distance.d.next = 0.into();
                }
            }
            State::Grow => self.retry.d.next = false,
            State::Choose => {
                self.mean.d.next = self.verdict.val();
                self.has_mean.d.next = self.at.node.val().decided;
            }
            State::Decide => {
                self.distance.d.next = self.solved.val().distance;
                self.presumed.d.next = self.solved.val().presumed;
                self.retry.d.next = false;
                self.mean.d.next = self.verdict.val();
                self.has_mean.d.next = true;
            }
            _ => {}
        }
        self.result.next = self.mean.q.val();
        self.has_result.next = self.has_mean.q.val();
    }
}
