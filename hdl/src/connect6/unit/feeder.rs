//! Streams the waiting lanes' boards into the scanner.

use rust_hdl::prelude::*;

use super::task::{Purpose, Request, WIDTH_BITS};
use super::waiting::Waiting;
use crate::connect6::boards::Boards;
use crate::connect6::cell::{Coordinate, LANE_BITS, Lane, MAX_LANES, Row, StoneWrite};
use crate::connect6::scanner::{Query, WeightTable, weight_table};
use crate::connect6::{Channel, Profile, Weights, WindowWeights};
use crate::parts::{LutRam, rom};

/// From taking a lane to its first row.
const READ_CLOCKS: usize = 3;
/// Whether it is a channel's set, above the channel.
const WEIGHT_SET_BITS: usize = WIDTH_BITS + 1;

/// Holds the lanes' boards and their requests, and sends one board every 19 clocks while any waits.
///
/// `ask` files `request` for `asker`, which must have none filed. `start`, the rows and `query`
/// are as [`crate::connect6::scanner::Scanner`] wants them, and `lane` holds as `query` does.
#[derive(LogicBlock)]
pub(super) struct Feeder {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub stone: Signal<In, StoneWrite>,
    pub ask: Signal<In, Bit>,
    pub asker: Signal<In, Lane>,
    pub request: Signal<In, Request>,

    pub start: Signal<Out, Bit>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,
    pub query: Signal<Out, Query>,
    pub lane: Signal<Out, Lane>,

    boards: Boards,
    waiting: Waiting,
    requests: LutRam<Request, LANE_BITS>,
    /// The row being read. It rests on the last.
    row: DFF<Coordinate>,
    streaming: DFF<Bit>,
    reading: DFF<Lane>,
    /// Bit `n` is set `n` clocks after row 0 is read.
    starts: DFF<Bits<READ_CLOCKS>>,
    lanes: [DFF<Lane>; 2],
    own_held: DFF<Row>,
    other_held: DFF<Row>,
    query_held: DFF<Query>,
    /// The weights, by `weight_set`: quiet, attack, blocks from 4, and the channels from 32.
    tables: ROM<WeightTable, WEIGHT_SET_BITS>,
    weight_set: Signal<Local, Bits<WEIGHT_SET_BITS>>,
}

impl Feeder {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let lanes = profile.lanes;
        let attack = |own| WindowWeights { own, ..WindowWeights::default() };
        let table = |set: usize| match set {
            // With a network no scan needs these, and repeating the others keeps the table small.
            0 | 1 | 32.. if profile.network(weights).is_some() => {
                weight_table(WindowWeights::default(), 1)
            }
            0 => weight_table(weights.quiet.first, 0),
            1 => weight_table(weights.quiet.second, 0),
            2 => weight_table(attack(weights.attack.first), 0),
            3 => weight_table(attack(weights.attack.second), weights.attack.filling),
            4..32 => weight_table(WindowWeights::default(), 1),
            _ => {
                let channel = weights.value.channels.get(set - 32);
                weight_table(channel.map(Channel::windows).unwrap_or_default(), 0)
            }
        };
        with_defaults!(Self {
            boards: Boards::new(lanes),
            waiting: Waiting::new(lanes),
            requests: LutRam::with_depth(lanes),
            tables: rom(table);
            clock, clear, stone, ask, asker, request, start, own, other, query, lane, row, streaming, reading,
            starts, lanes, own_held, other_held, query_held, weight_set
        })
    }
}

impl Logic for Feeder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row, streaming, reading, starts, own_held, other_held, query_held);
        clock!(self, clock, boards, waiting, requests);

        self.requests.write.next = self.ask.val();
        self.requests.write_address.next = self.asker.val();
        self.requests.write_data.next = self.request.val();
        self.waiting.clear.next = self.clear.val();
        self.waiting.joining.next =
            bit_cast::<MAX_LANES, 1>(self.ask.val().into()) << self.asker.val();

        self.waiting.take.next = false;
        self.starts.d.next = self.starts.q.val() << 1;
        if self.streaming.q.val() {
            self.row.d.next = self.row.q.val() + 1;
            self.streaming.d.next = self.row.q.val() != 17;
        } else if self.waiting.offered.val() {
            self.waiting.take.next = true;
            self.reading.d.next = self.waiting.lane.val();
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
            Purpose::Attack => self.weight_set.next = self.weight_set.val() | 2,
            Purpose::Value => {
                self.weight_set.next =
                    bit_cast::<WEIGHT_SET_BITS, WIDTH_BITS>(self.requests.read_data.val().channel)
                        | 32
            }
            _ => self.weight_set.next = 4.into(),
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

        self.lanes[0].clock.next = self.clock.val();
        self.lanes[1].clock.next = self.clock.val();
        self.lanes[0].d.next = self.reading.q.val();
        self.lanes[1].d.next = self.lanes[0].q.val();
        self.lane.next = self.lanes[1].q.val();
        self.start.next = self.starts.q.val().get_bit(2);
        self.own.next = self.own_held.q.val();
        self.other.next = self.other_held.q.val();
        self.query.next = self.query_held.q.val();
    }
}
