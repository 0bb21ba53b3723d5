//! Streams the waiting lanes' boards into the scanner.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::task::{Purpose, Request, WIDTH_BITS};
use super::waiting::Waiting;
use crate::connect6::boards::Boards;
use crate::connect6::cell::{Coordinate, LANE_BITS, Lane, MAX_LANES, Row, StoneWrite};
use crate::connect6::scanner::{Query, WeightTable, weight_table};
use crate::connect6::{Channel, Profile, Weights, WindowWeights};
use crate::parts::{Delay, LutRam, rom};

/// From taking a lane to its first row.
const READ_CLOCKS: usize = 3;
/// Whether it is a channel's set, above the channel.
const WEIGHT_SET_BITS: usize = WIDTH_BITS + 1;
/// The first sets of weights of each purpose. A turn's second stone has the next.
const ATTACK: usize = 2;
const SECOND_ATTACK: usize = ATTACK + 1;
const BLOCK: usize = 4;
const CHANNELS: usize = 1 << WIDTH_BITS;
constants!(ATTACK, BLOCK, CHANNELS, READ_CLOCKS, SIZE);

bundle! {
    /// A board on its way into the [`Scanner`](crate::connect6::scanner::Scanner), as that wants it.
    pub(super) struct FeedSource {
        pub start: Signal<Out, Bit>,
        pub own: Signal<Out, Row>,
        pub other: Signal<Out, Row>,
        pub query: Signal<Out, Query>,
        /// Whose board it is. It holds as `query` does.
        pub lane: Signal<Out, Lane>,
    }

    pub(super) struct Feed;
}

/// Holds the lanes' boards and their requests, and sends one board every 19 clocks while any waits.
///
/// `ask` files `request` for `asker`, which must have none filed.
#[derive(LogicBlock)]
pub(super) struct Feeder {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub stone: Signal<In, StoneWrite>,
    pub ask: Signal<In, Bit>,
    pub asker: Signal<In, Lane>,
    pub request: Signal<In, Request>,
    pub feed: FeedSource,

    boards: Boards,
    waiting: Waiting,
    requests: LutRam<Request, LANE_BITS>,
    /// The row being read. It rests on the last.
    row: DFF<Coordinate>,
    streaming: DFF<Bit>,
    reading: DFF<Lane>,
    /// Bit `n` is set `n` clocks after row 0 is read.
    starts: DFF<Bits<READ_CLOCKS>>,
    lane: Delay<Lane>,
    own_held: DFF<Row>,
    other_held: DFF<Row>,
    query_held: DFF<Query>,
    /// The weights, by `weight_set`.
    tables: ROM<WeightTable, WEIGHT_SET_BITS>,
    weight_set: Signal<Local, Bits<WEIGHT_SET_BITS>>,
    constants: Constants,
}

impl Feeder {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let lanes = profile.lanes;
        let attack = |own| WindowWeights { own, ..WindowWeights::default() };
        let table = |set: usize| match set {
            // With a network no scan needs these, and repeating the others keeps the table small.
            ..ATTACK | CHANNELS.. if profile.network(weights).is_some() => {
                weight_table(WindowWeights::default(), 1)
            }
            0 => weight_table(weights.quiet.first, 0),
            1 => weight_table(weights.quiet.second, 0),
            ATTACK => weight_table(attack(weights.attack.first), 0),
            SECOND_ATTACK => weight_table(attack(weights.attack.second), weights.attack.filling),
            BLOCK..CHANNELS => weight_table(WindowWeights::default(), 1),
            _ => {
                let channel = weights.value.channels.get(set - CHANNELS);
                weight_table(channel.map(Channel::windows).unwrap_or_default(), 0)
            }
        };
        with_defaults!(Self {
            boards: Boards::new(lanes),
            waiting: Waiting::new(lanes),
            requests: LutRam::with_depth(lanes),
            lane: Delay::new(READ_CLOCKS - 1),
            tables: rom(table);
            clock, clear, stone, ask, asker, request, feed, row, streaming, reading, starts, own_held,
            other_held, query_held, weight_set, constants
        })
    }
}

impl Logic for Feeder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row, streaming, reading, starts, own_held, other_held, query_held);
        clock!(self, clock, boards, waiting, requests, lane);

        self.requests.write.next = self.ask.val();
        self.requests.write_address.next = self.asker.val();
        self.requests.write_data.next = self.request.val();
        self.waiting.clear.next = self.clear.val();
        self.waiting.joining.next =
            bit_cast::<MAX_LANES, 1>(self.ask.val().into()) << self.asker.val();

        self.waiting.offer.take.next = false;
        self.starts.d.next = self.starts.q.val() << 1;
        if self.streaming.q.val() {
            self.row.d.next = self.row.q.val() + 1;
            self.streaming.d.next = self.row.q.val() != (SIZE - 2).val();
        } else if self.waiting.offer.valid.val() {
            self.waiting.offer.take.next = true;
            self.reading.d.next = self.waiting.offer.lane.val();
            self.row.d.next = 0.into();
            self.streaming.d.next = true;
            self.starts.d.next = 1.into();
        }

        self.boards.stone.next = self.stone.val();
        self.boards.lane.next = self.reading.q.val();
        self.boards.row.next = self.row.q.val();
        self.requests.read_address.next = self.reading.q.val();
        self.own_held.d.next = self.boards.us.val();
        self.other_held.d.next = self.boards.them.val();
        if self.requests.read_data.val().them {
            self.own_held.d.next = self.boards.them.val();
            self.other_held.d.next = self.boards.us.val();
        }

        self.weight_set.next =
            bit_cast::<WEIGHT_SET_BITS, 1>(self.requests.read_data.val().second.into());
        match self.requests.read_data.val().purpose {
            Purpose::Quiet => {}
            Purpose::Attack => self.weight_set.next = self.weight_set.val() | ATTACK.val(),
            Purpose::Value => {
                self.weight_set.next =
                    bit_cast::<WEIGHT_SET_BITS, WIDTH_BITS>(self.requests.read_data.val().channel)
                        | CHANNELS.val()
            }
            _ => self.weight_set.next = BLOCK.to_bits(),
        }
        self.tables.address.next = self.weight_set.val();
        self.query_held.d.next.weights = self.tables.data.val();
        self.query_held.d.next.fives = self.requests.read_data.val().purpose == Purpose::Finish
            && self.requests.read_data.val().second;
        self.query_held.d.next.promising = self.requests.read_data.val().purpose == Purpose::Attack;
        self.query_held.d.next.filling = self.requests.read_data.val().filling;
        self.query_held.d.next.focused = self.requests.read_data.val().focused;
        self.query_held.d.next.focus = self.requests.read_data.val().focus;
        self.query_held.d.next.paged = self.requests.read_data.val().paged;
        self.query_held.d.next.last_key = self.requests.read_data.val().last_key;
        self.query_held.d.next.last_point = self.requests.read_data.val().last_point;

        self.lane.now.next = self.reading.q.val();
        self.feed.lane.next = self.lane.late.val();
        self.feed.start.next = self.starts.q.val().get_bit(READ_CLOCKS - 1);
        self.feed.own.next = self.own_held.q.val();
        self.feed.other.next = self.other_held.q.val();
        self.feed.query.next = self.query_held.q.val();
    }
}
