//! The network: a line-pattern model that gives a position's value and its likeliest stones.
//!
//! ```text
//! Reader -> Patterns -> Embedding -> Exchange -> Mixing -> Priors -> Shortlist -> a page
//!                           |            |         |
//!                           '------------'---------'-----> Pools ---> Value -----> the odds
//! ```
//!
//! A board streams through, a place a clock. `docs/internals/connect6.md` explains the layers.

mod embedding;
mod exchange;
mod mixing;
mod patterns;
mod pools;
mod priors;
mod reader;
mod running_sums;
pub mod shape;
mod shortlist;
mod stream;
mod tables;
mod value;
mod view;
mod weights;

use rust_hdl::prelude::*;

pub(super) use stream::Pass;
pub use tables::{Table, Tables};
pub(super) use weights::NetworkFile;
pub use weights::NetworkWeights;

use super::cell::{Coordinate, Lane};
use super::sizes::ODDS_BITS;
use crate::job::SEED_BITS;
use crate::parts::DelayLine;
use crate::verilog::{Error, emit};
use embedding::Embedding;
use exchange::Exchange;
use mixing::Mixing;
use patterns::Patterns;
use pools::Pools;
use priors::Priors;
use reader::Reader;
use shortlist::Shortlist;
use stream::{Channel, KeysIn, LINES, PAGE_BITS, Requests, StonesIn, View, WindowKind};
use value::Value;

/// Makes one pass after another, in the order that they were asked for.
///
/// `done` is a pulse, some 460 clocks after the pass's last row, and the other outputs are valid
/// with it. A page has the best candidate lowest; a cell of all ones is none. `clear` must be held
/// for 200 clocks.
#[derive(LogicBlock)]
pub(super) struct Network {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub requests: Requests,
    /// It is reading a board.
    pub busy: Signal<Out, Bit>,

    pub done: Signal<Out, Bit>,
    pub lane: Signal<Out, Lane>,
    /// Those that the pass streamed.
    pub rows: Signal<Out, Coordinate>,
    pub odds: Signal<Out, Bits<ODDS_BITS>>,
    pub page: Signal<Out, Bits<PAGE_BITS>>,

    reader: Reader,
    patterns: Patterns,
    embedding: Embedding,
    exchange: Exchange,
    mixing: Mixing,
    priors: Priors,
    shortlist: Shortlist,
    pools: Pools,
    value: Value,

    clearing: DFF<Bit>,
    /// What goes round a layer waits for what goes through it.
    kinds: DelayLine<WindowKind>,
    embedded: DelayLine<Channel>,
    /// The passes that are in the pools and in the value head.
    pooling: DFF<View>,
    valuing: DFF<View>,
    pass: Signal<Local, Pass>,
    closing: DFF<Bit>,
    closed: DFF<Bit>,
}

impl Network {
    pub fn new(weights: &NetworkWeights) -> Self {
        let shape = weights.shape();
        with_defaults!(Self {
            reader: Reader::new(shape),
            embedding: Embedding::new(weights),
            exchange: Exchange::new(weights),
            mixing: Mixing::new(weights),
            priors: Priors::new(weights),
            pools: Pools::new(shape.channels()),
            value: Value::new(weights),
            kinds: DelayLine::new(LINES, Embedding::LATENCY),
            embedded: DelayLine::new(shape.embedded, Exchange::LATENCY);
            clock, clear, seed, requests, busy, done, lane, rows, odds, page, patterns, shortlist, clearing,
            pooling, valuing, pass, closing, closed
        })
    }
}

/// The network alone, as the module `top`, for a testbench.
#[doc(hidden)]
pub fn verilog(weights: &NetworkWeights) -> Result<String, Error> {
    emit(Network::new(weights))
}

impl Logic for Network {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clearing, pooling, valuing, closing, closed);
        clock!(
            self, clock, reader, patterns, embedding, exchange, mixing, priors, shortlist, pools
        );
        clock!(self, clock, value, kinds, embedded);
        self.clearing.d.next = self.clear.val();
        self.reader.clear.next = self.clearing.q.val();
        Requests::link(&mut self.requests, &mut self.reader.requests);
        self.busy.next = self.reader.busy.val();

        // The layers.
        self.patterns.clear.next = self.clearing.q.val();
        StonesIn::join(&mut self.patterns.stones, &mut self.reader.stones);
        self.embedding.place_in.next = self.patterns.place.val();
        for row in 0..self.patterns.patterns.len() {
            self.embedding.patterns[row].next = self.patterns.patterns[row].val();
        }
        self.exchange.clear.next = self.clearing.q.val();
        self.exchange.place_in.next = self.embedding.place.val();
        for line in 0..self.patterns.kinds.len() {
            self.kinds.now[line].next = self.patterns.kinds[line].val();
            self.exchange.kinds[line].next = self.kinds.late[line].val();
        }
        self.mixing.place_in.next = self.exchange.place.val();
        for channel in 0..self.embedding.channels.len() {
            self.embedded.now[channel].next = self.embedding.channels[channel].val();
            self.mixing.embedded[channel].next = self.embedded.late[channel].val();
        }
        for channel in 0..self.exchange.messages.len() {
            self.exchange.messages[channel].next = self.embedding.channels[channel].val();
            self.mixing.gathered[channel].next = self.exchange.gathered[channel].val();
        }
        for channel in 0..self.mixing.mixed.len() {
            self.priors.mixed[channel].next = self.mixing.mixed[channel].val();
        }
        for channel in 0..self.pools.channels.len() {
            self.pools.channels[channel].next = self.mixing.channels[channel].val();
        }

        // The priors.
        self.priors.seed.next = self.seed.val();
        self.priors.place.next = self.mixing.place.val();
        self.shortlist.clear.next = self.clearing.q.val();
        KeysIn::join(&mut self.shortlist.keys, &mut self.priors.keys);
        self.pass.next = self.pooling.q.val().pass;
        self.shortlist.number.next = self.pass.val().page;
        self.shortlist.top_row.next = self.pooling.q.val().top;
        self.page.next = self.shortlist.page.val();

        // The value. A board's first place gets here while the reader still has its pass.
        if self.exchange.place.val().first {
            self.pooling.d.next = self.reader.view.val();
        }
        self.closing.d.next = self.mixing.place.val().last;
        self.closed.d.next = self.closing.q.val();
        self.pools.close.next = self.closing.q.val() || self.clearing.q.val();
        if self.closed.q.val() {
            self.valuing.d.next = self.pooling.q.val();
        }
        self.value.clear.next = self.clearing.q.val();
        self.value.start.next = self.closed.q.val();
        self.pass.next = self.valuing.q.val().pass;
        self.value.tension.next = self.pass.val().tension;
        for channel in 0..self.pools.pools.len() {
            self.value.pools[channel].next = self.pools.pools[channel].val();
        }
        self.done.next = self.value.done.val();
        self.lane.next = self.pass.val().lane;
        self.rows.next = self.valuing.q.val().rows;
        self.odds.next = self.value.odds.val();
    }
}
