use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::limits::{BLOCKING, WINNING, WON};
use super::priors::Priors;
use super::words::{Edge, Rank, Sight};
use crate::hex::Weights;
use crate::hex::network::shape::OUTPUT_BITS;
use crate::hex::network::{MOST_LANES, Network, PLANES_LATENCY, Planes};
use crate::hex::words::{Candidate, Coordinate, MERIT_BITS, Merit};
use crate::parts::{DelayLine, constant};
use crate::search::tables::MEAN_EVEN;
use crate::search::words::Mean;

/// Values the position on the [`Board`](super::board::Board), and lists its candidates.
///
/// `start` is a pulse. The candidates are `given` during the pass. `done` is a pulse, and the
/// verdicts and the `mean` then hold, for the side to move. With `fair`, the only candidates are
/// the cells along one side, where the openings lie that are too even to swap.
#[derive(LogicBlock)]
pub struct Evaluator {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub fair: Signal<In, Bit>,

    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,
    pub planes: Signal<In, Planes>,
    pub sight: Signal<In, Sight>,

    pub given: Signal<Out, Bit>,
    pub rank: Signal<Out, Rank>,
    pub edge_given: Signal<Out, Edge>,
    pub done: Signal<Out, Bit>,
    pub won: Signal<Out, Bit>,
    pub lost: Signal<Out, Bit>,
    pub must_block: Signal<Out, Bit>,
    pub mean: Signal<Out, Mean>,

    network: Network,
    priors: Priors,
    sights: DelayLine<Sight>,
    keyed_sight: Signal<Local, Sight>,
    offer: DFF<Candidate>,
    /// Whether there was a key in each of the last two clocks.
    keys: DFF<Bits<2>>,
    verdict: DFF<Mean>,
    finished: DFF<Bit>,
    winning: Constant<Merit>,
    blocking: Constant<Merit>,
    mean_won: Constant<Mean>,
    mean_lost: Constant<Mean>,
}

impl Evaluator {
    pub fn new(size: Size, weights: &Weights) -> Self {
        with_defaults!(Self {
            network: Network::new(size, weights, MOST_LANES),
            sights: DelayLine::new(1, Network::key_latency(size, weights) - PLANES_LATENCY),
            winning: constant(WINNING),
            blocking: constant(BLOCKING),
            mean_won: constant(WON),
            mean_lost: constant(2 * MEAN_EVEN - WON);
            clock, start, cancel, fair, row, column, planes, sight, given, rank, edge_given, done,
            won, lost, must_block, mean, priors, keyed_sight, offer, keys, verdict, finished
        })
    }
}

impl Logic for Evaluator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, network, priors, sights);
        dff_setup!(self, clock, offer, keys, verdict, finished);
        self.network.start.next = self.start.val();
        self.network.cancel.next = self.cancel.val();
        self.network.planes.next = self.planes.val();
        self.row.next = self.network.row.val();
        self.column.next = self.network.column.val();

        self.sights.now[0].next = self.sight.val();
        self.keyed_sight.next = self.sights.late[0].val();
        self.offer.d.next.present = self.network.keyed.val()
            && self.keyed_sight.val().empty
            && (self.keyed_sight.val().at_side || !self.fair.val());
        self.offer.d.next.row = self.keyed_sight.val().row;
        self.offer.d.next.column = self.keyed_sight.val().column;
        self.offer.d.next.merit = bit_cast::<MERIT_BITS, OUTPUT_BITS>(self.network.key.val());
        if self.fair.val() {
            self.offer.d.next.merit = 0.into();
        } else if self.keyed_sight.val().wins {
            self.offer.d.next.merit = self.winning.val();
        } else if self.keyed_sight.val().blocks {
            self.offer.d.next.merit = self.blocking.val();
        }
        self.keys.d.next = (self.keys.q.val() << 1).replace_bit(0, self.network.keyed.val());
        self.priors.clear.next = self.start.val();
        self.priors.offer.next = self.offer.q.val();
        self.priors.finish.next = self.keys.q.val() == 2;

        self.finished.d.next = self.network.done.val();
        self.verdict.d.next = self.network.mean.val();
        if self.priors.wins.val() {
            self.verdict.d.next = self.mean_won.val();
        } else if self.priors.cannot_block.val() {
            self.verdict.d.next = self.mean_lost.val();
        }
        self.given.next = self.priors.given.val();
        self.rank.next = self.priors.rank.val();
        self.edge_given.next = self.priors.edge_given.val();
        self.done.next = self.finished.q.val();
        self.won.next = self.priors.wins.val();
        self.lost.next = self.priors.cannot_block.val();
        self.must_block.next = self.priors.must_block.val();
        self.mean.next = self.verdict.q.val();
    }
}
