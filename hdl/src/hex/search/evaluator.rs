use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::limits::{BLOCKING, WINNING, WON};
use super::ports::{CandidateSource, CellClient};
use super::priors::Priors;
use super::words::{Sight, Verdict};
use crate::hex::Weights;
use crate::hex::network::shape::OUTPUT_BITS;
use crate::hex::network::{Network, PLANES_LATENCY};
use crate::hex::words::{Candidate, MERIT_BITS};
use crate::parts::DelayLine;
use crate::search::tables::MEAN_EVEN;
use crate::search::words::Mean;

const LOST: u16 = 2 * MEAN_EVEN - WON;

constants!(BLOCKING, LOST, WINNING, WON);

/// Values the position on the [`Board`](super::board::Board), and lists its candidates.
///
/// `start` is a pulse. The `candidates` come during the pass, and the `verdict` after it. With
/// `fair`, the only candidates are the cells along one side, where the openings lie that are too
/// even to swap.
#[derive(LogicBlock)]
pub struct Evaluator {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub fair: Signal<In, Bit>,
    pub cells: CellClient,
    pub candidates: CandidateSource,
    pub verdict: Signal<Out, Verdict>,

    network: Network,
    priors: Priors,
    sights: DelayLine<Sight>,
    keyed_sight: Signal<Local, Sight>,
    offer: DFF<Candidate>,
    /// Whether there was a key in each of the last two clocks.
    keys: DFF<Bits<2>>,
    mean: DFF<Mean>,
    finished: DFF<Bit>,
    constants: Constants,
}

impl Evaluator {
    pub fn new(size: Size, weights: &Weights, lanes: usize) -> Self {
        with_defaults!(Self {
            network: Network::new(size, weights, lanes),
            sights: DelayLine::new(1, Network::key_latency(size, weights) - PLANES_LATENCY);
            clock, start, cancel, fair, cells, candidates, verdict, priors, keyed_sight, offer, keys,
            mean, finished, constants
        })
    }
}

impl Logic for Evaluator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, network, priors, sights);
        dff_setup!(self, clock, offer, keys, mean, finished);
        self.network.start.next = self.start.val();
        self.network.cancel.next = self.cancel.val();
        self.network.planes.next = self.cells.planes.val();
        self.cells.row.next = self.network.row.val();
        self.cells.column.next = self.network.column.val();

        self.sights.now[0].next = self.cells.sight.val();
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
            self.offer.d.next.merit = WINNING.to_bits();
        } else if self.keyed_sight.val().blocks {
            self.offer.d.next.merit = BLOCKING.to_bits();
        }
        self.keys.d.next = (self.keys.q.val() << 1).replace_bit(0, self.network.keyed.val());
        self.priors.clear.next = self.start.val();
        self.priors.offer.next = self.offer.q.val();
        self.priors.finish.next = self.keys.q.val() == 2;

        self.finished.d.next = self.network.done.val();
        self.mean.d.next = self.network.mean.val();
        if self.priors.wins.val() {
            self.mean.d.next = WON.to_bits();
        } else if self.priors.cannot_block.val() {
            self.mean.d.next = LOST.to_bits();
        }
        CandidateSource::link(&mut self.candidates, &mut self.priors.candidates);
        self.verdict.next.done = self.finished.q.val();
        self.verdict.next.won = self.priors.wins.val();
        self.verdict.next.lost = self.priors.cannot_block.val();
        self.verdict.next.must_block = self.priors.must_block.val();
        self.verdict.next.mean = self.mean.q.val();
    }
}
