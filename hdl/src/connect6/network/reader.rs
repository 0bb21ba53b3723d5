//! Queues the requests, and reads each one's board out a place at a time.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::shape::{GAP, Shape};
use super::stream::{Pass, Place, Requests, Stone, StonesOut, View};
use super::view::Viewfinder;
use crate::connect6::boards::Boards;
use crate::connect6::cell::{Coordinate, LANE_BITS, Lane, MAX_LANES};
use crate::job::COORDINATE_BITS;
use crate::parts::{LutRam, rom};

/// One more bit than a lane has, to tell a full queue from an empty one.
const QUEUE_BITS: usize = LANE_BITS + 1;
/// The last clock of a survey. With one of `Idle`, that fills the gap between two boards.
const SURVEYED: usize = GAP - 2;
const _: () = assert!(SURVEYED >= SIZE + 3, "the view must be known by then");
constants!(SIZE, SURVEYED);

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// Read a row a clock, for the viewfinder.
    Survey,
    /// Read a place a clock.
    Stream,
}

/// A place on its way out of the boards' memories.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Spot {
    surveyed: Bit,
    in_view: Bit,
    first: Bit,
    last: Bit,
    row: Coordinate,
    column: Coordinate,
}

/// The source of the stream: a queue of passes, and a copy of the boards.
///
/// While any pass waits, one board follows another after [`Shape::pass_clocks`], and border fills
/// the time between. `view` holds from before a board's first place until the next one's.
#[derive(LogicBlock)]
pub(super) struct Reader {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub requests: Requests,

    pub busy: Signal<Out, Bit>,
    pub view: Signal<Out, View>,
    pub stones: StonesOut,

    boards: Boards,
    viewfinder: Viewfinder,
    queue: LutRam<Pass, LANE_BITS>,
    asked: DFF<Bits<QUEUE_BITS>>,
    taken: DFF<Bits<QUEUE_BITS>>,
    /// A clock late, as the queue's output is.
    waiting: DFF<Bit>,
    state: DFF<State>,
    lane: DFF<Lane>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    /// The rows that a pass streams, from how far its bottom lies below its top.
    heights: ROM<Coordinate, COORDINATE_BITS>,
    current: DFF<View>,
    pass: Signal<Local, Pass>,
    bottom: DFF<Coordinate>,
    rows_left: DFF<Coordinate>,
    starting: DFF<Bit>,
    read_at: DFF<Spot>,
    picked_at: DFF<Spot>,
    picked: DFF<Stone>,
    stone_held: DFF<Stone>,
    place_held: DFF<Place>,
    constants: Constants,
}

impl Reader {
    pub fn new(shape: Shape) -> Self {
        with_defaults!(Self {
            boards: Boards::new(MAX_LANES),
            viewfinder: Viewfinder::new(shape),
            heights: rom(|below| shape.streamed_rows(SIZE.min(below + 1)).to_bits());
            clock, clear, requests, busy, view, stones, queue, asked, taken, waiting, state, lane, row,
            column, current, pass, bottom, rows_left, starting, read_at, picked_at, picked, stone_held,
            place_held, constants
        })
    }
}

impl Logic for Reader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked, taken, waiting, state, lane, row, column, current, bottom);
        dff_setup!(
            self, clock, rows_left, starting, read_at, picked_at, picked, stone_held, place_held
        );
        clock!(self, clock, boards, viewfinder, queue);
        self.queue.write.next = self.requests.ask.val();
        self.queue.write_address.next = self.asked.q.val().get_bits::<LANE_BITS>(0);
        self.queue.write_data.next = self.requests.pass.val();
        self.queue.read_address.next = self.taken.q.val().get_bits::<LANE_BITS>(0);
        self.asked.d.next = self.asked.q.val() + self.requests.ask.val();
        self.waiting.d.next = self.asked.q.val() != self.taken.q.val();

        self.heights.address.next = self.viewfinder.bottom.val() - self.viewfinder.top.val();
        self.starting.d.next = false;
        self.column.d.next = 0.into();
        match self.state.q.val() {
            State::Idle => {
                self.row.d.next = 0.into();
                self.lane.d.next = self.queue.read_data.val().lane;
                if self.waiting.q.val() {
                    self.state.d.next = State::Survey;
                }
            }
            State::Survey => {
                self.row.d.next = self.row.q.val() + 1;
                if self.row.q.val() == SURVEYED.val() {
                    self.current.d.next.pass = self.queue.read_data.val();
                    self.current.d.next.top = self.viewfinder.top.val();
                    self.current.d.next.rows = self.heights.data.val();
                    self.rows_left.d.next = self.heights.data.val();
                    self.row.d.next = self.viewfinder.top.val();
                    self.bottom.d.next = self.viewfinder.bottom.val();
                    self.taken.d.next = self.taken.q.val() + 1;
                    self.starting.d.next = true;
                    self.state.d.next = State::Stream;
                }
            }
            State::Stream => {
                if self.column.q.val() != SIZE.val() {
                    self.column.d.next = self.column.q.val() + 1;
                } else if self.rows_left.q.val() == 1 {
                    self.state.d.next = State::Idle;
                } else {
                    self.row.d.next = self.row.q.val() + 1;
                    self.rows_left.d.next = self.rows_left.q.val() - 1;
                }
            }
        }
        if self.clear.val() {
            self.taken.d.next = self.asked.q.val();
            self.state.d.next = State::Idle;
            self.starting.d.next = false;
        }

        self.boards.stone.next = self.requests.stone.val();
        self.boards.lane.next = self.lane.q.val();
        self.boards.row.next = self.row.q.val();
        self.read_at.d.next.row = self.row.q.val();
        self.read_at.d.next.column = self.column.q.val();
        self.read_at.d.next.surveyed =
            self.state.q.val() == State::Survey && self.row.q.val() < SIZE.val();
        self.read_at.d.next.first = self.starting.q.val();
        self.read_at.d.next.last =
            self.rows_left.q.val() == 1 && self.column.q.val() == (SIZE - 1).val();
        self.read_at.d.next.in_view = self.state.q.val() == State::Stream
            && self.row.q.val() <= self.bottom.q.val()
            && self.column.q.val() != SIZE.val();

        self.viewfinder.restart.next = self.state.q.val() == State::Idle;
        self.viewfinder.row.next = self.read_at.q.val().row;
        self.viewfinder.stones.next = 0.into();
        if self.read_at.q.val().surveyed {
            self.viewfinder.stones.next = self.boards.us.val() | self.boards.them.val();
        }

        self.picked_at.d.next = self.read_at.q.val();
        self.picked.d.next.own = true;
        self.picked.d.next.other = true;
        if self.read_at.q.val().in_view {
            self.picked.d.next.own =
                self.boards.us.val().get_bit(self.read_at.q.val().column.index());
            self.picked.d.next.other =
                self.boards.them.val().get_bit(self.read_at.q.val().column.index());
        }
        self.stone_held.d.next = self.picked.q.val();
        self.pass.next = self.current.q.val().pass;
        if self.pass.val().them {
            self.stone_held.d.next.own = self.picked.q.val().other;
            self.stone_held.d.next.other = self.picked.q.val().own;
        }
        self.place_held.d.next.first = self.picked_at.q.val().first;
        self.place_held.d.next.last = self.picked_at.q.val().last;
        self.place_held.d.next.second = self.pass.val().second;
        self.place_held.d.next.empty = !self.picked.q.val().own && !self.picked.q.val().other;
        self.place_held.d.next.active = false;

        self.busy.next = self.state.q.val() != State::Idle;
        self.view.next = self.current.q.val();
        self.stones.stone.next = self.stone_held.q.val();
        self.stones.place.next = self.place_held.q.val();
    }
}
