//! Carries a result up the tree: a value, or a win that decides nodes.

use rust_hdl::prelude::*;

use super::state::State;
use crate::connect6::sizes::{MEAN_EVEN, MEAN_SWING};
use crate::connect6::tree::memory::{Mean, Node};
use crate::connect6::tree::trails::Place;
use crate::connect6::unit::task::{Distance, TaskKind};
use crate::parts::constant;

/// Takes up a lane's result in `Take`, and applies it to `node` in each `Decide`.
///
/// There `solved`, `decides` and `retries` follow the inputs at once. `result` is for the backup,
/// and holds from the clock after `Take`, `Choose` or `Decide`.
#[derive(LogicBlock)]
pub(super) struct Solver {
    pub clock: Signal<In, Clock>,
    pub state: Signal<In, State>,
    pub place: Signal<In, Place>,
    pub node: Signal<In, Node>,
    /// The node has candidates that are not yet handed out.
    pub has_more: Signal<In, Bit>,
    /// Of the position that was searched: who moves, how far its win is from the root, its value.
    pub leaf_theirs: Signal<In, Bit>,
    pub leaf_distance: Signal<In, Distance>,
    pub leaf_mean: Signal<In, Mean>,

    pub solved: Signal<Out, Node>,
    pub decides: Signal<Out, Bit>,
    /// The lane's own candidate was refuted, so it tries another at the same node.
    pub retries: Signal<Out, Bit>,
    pub result: Signal<Out, Mean>,
    pub has_result: Signal<Out, Bit>,

    /// The win: whose it is, how far off, and whether it is only presumed.
    theirs: DFF<Bit>,
    distance: DFF<Distance>,
    presumed: DFF<Bit>,
    retry: DFF<Bit>,
    mean: DFF<Mean>,
    has_mean: DFF<Bit>,
    them: Signal<Local, Bit>,
    /// The mean of the node if it is decided, and otherwise of the win.
    verdict: Signal<Local, Mean>,
    mean_won: Constant<Mean>,
    mean_lost: Constant<Mean>,
}

impl Default for Solver {
    fn default() -> Self {
        with_defaults!(Self {
            mean_won: constant(MEAN_EVEN + MEAN_SWING),
            mean_lost: constant(MEAN_EVEN - MEAN_SWING);
            clock, state, place, node, has_more, leaf_theirs, leaf_distance, leaf_mean, solved, decides, retries,
            result, has_result, theirs, distance, presumed, retry, mean, has_mean, them, verdict
        })
    }
}

impl Logic for Solver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, theirs, distance, presumed, retry, mean, has_mean);
        self.them.next = (self.place.val().depth & 2) == 2;
        self.verdict.next = self.mean_won.val();
        if (self.node.val().decided && self.node.val().theirs)
            || (!self.node.val().decided && self.theirs.q.val())
        {
            self.verdict.next = self.mean_lost.val();
        }

        // A win for the side to move decides its node. One for the other side refutes a candidate.
        self.solved.next = self.node.val();
        self.decides.next = false;
        if !self.node.val().decided {
            self.solved.next.distance = self.distance.q.val();
            self.solved.next.presumed = self.presumed.q.val();
            self.decides.next = true;
            if self.theirs.q.val() != self.them.val() {
                self.solved.next.open = self.node.val().open - 1;
                if self.node.val().distance > self.distance.q.val() {
                    self.solved.next.distance = self.node.val().distance;
                }
                self.solved.next.presumed = self.presumed.q.val() || self.node.val().presumed;
                self.decides.next = self.node.val().open == 1 && !self.has_more.val();
            }
            self.solved.next.decided = self.decides.val();
            self.solved.next.theirs = self.theirs.q.val();
        }
        self.retries.next = self.retry.q.val() && !self.node.val().decided;

        match self.state.val() {
            State::Take => {
                self.theirs.d.next = self.leaf_theirs.val();
                self.distance.d.next = self.leaf_distance.val();
                self.presumed.d.next = false;
                self.retry.d.next = self.place.val().kind != TaskKind::Prove;
                self.mean.d.next = self.leaf_mean.val();
                self.has_mean.d.next = self.place.val().kind == TaskKind::Assess;
                // A rank that has no candidate, or a transposition, counts as refuted at once.
                if self.place.val().kind == TaskKind::Rank {
                    self.theirs.d.next = !self.them.val();
                    self.distance.d.next = 0.into();
                }
            }
            State::Grow => self.retry.d.next = false,
            State::Choose => {
                self.mean.d.next = self.verdict.val();
                self.has_mean.d.next = self.node.val().decided;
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
