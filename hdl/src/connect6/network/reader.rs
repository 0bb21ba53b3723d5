//! Queues the requests, and reads each one's board out a place at a time.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::shape::PASS_CLOCKS;
use super::stream::{Pass, Place, Requests, Stone, StonesOut};
use crate::connect6::boards::Boards;
use crate::connect6::cell::{Coordinate, LANE_BITS, MAX_LANES};
use crate::job::COORDINATE_BITS;
use crate::parts::{Delay, LutRam, constant};

/// One more bit than a lane has, to tell a full queue from an empty one.
const QUEUE_BITS: usize = LANE_BITS + 1;
const TIMER_BITS: usize = clog2(PASS_CLOCKS);

/// A place on its way out of the boards' memories.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Probe {
    on_board: Bit,
    first: Bit,
    column: Coordinate,
}

/// The source of the stream: a queue of passes, and a copy of the boards.
///
/// While any pass waits, a board starts every [`PASS_CLOCKS`] clocks, and border
/// fills the time between. `pass` holds from before a board's first place until after its last.
#[derive(LogicBlock)]
pub(super) struct Reader {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub requests: Requests,

    pub pass: Signal<Out, Pass>,
    pub stones: StonesOut,

    boards: Boards,
    queue: LutRam<Pass, LANE_BITS>,
    asked: DFF<Bits<QUEUE_BITS>>,
    taken: DFF<Bits<QUEUE_BITS>>,
    /// A clock late, as the queue's output is.
    waiting: DFF<Bit>,
    /// The clocks until another board may start.
    timer: DFF<Bits<TIMER_BITS>>,
    current: DFF<Pass>,
    reading: DFF<Bit>,
    starting: DFF<Bit>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    probe: Delay<Probe>,
    picked: DFF<Stone>,
    stone_held: DFF<Stone>,
    picked_first: DFF<Bit>,
    place_held: DFF<Place>,
    period: Constant<Bits<TIMER_BITS>>,
    border: Constant<Coordinate>,
}

impl Default for Reader {
    fn default() -> Self {
        with_defaults!(Self {
            boards: Boards::new(MAX_LANES),
            probe: Delay::new(1),
            period: constant(PASS_CLOCKS - 1),
            border: constant::<COORDINATE_BITS>(SIZE);
            clock, clear, requests, pass, stones, queue, asked, taken, waiting, timer, current,
            reading, starting, row, column, picked, stone_held, picked_first, place_held
        })
    }
}

impl Logic for Reader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, asked, taken, waiting, timer, current, reading, starting, row, column
        );
        clock!(self, clock, boards, queue, probe, picked, stone_held, picked_first, place_held);
        self.queue.write.next = self.requests.ask.val();
        self.queue.write_address.next = self.asked.q.val().get_bits::<LANE_BITS>(0);
        self.queue.write_data.next = self.requests.pass.val();
        self.queue.read_address.next = self.taken.q.val().get_bits::<LANE_BITS>(0);
        self.asked.d.next = self.asked.q.val() + self.requests.ask.val();
        self.waiting.d.next = self.asked.q.val() != self.taken.q.val();

        self.starting.d.next = false;
        self.column.d.next = self.column.q.val() + 1;
        if self.column.q.val() == self.border.val() {
            self.column.d.next = 0.into();
            self.row.d.next = self.row.q.val() + 1;
        }
        if self.row.q.val() == self.border.val() {
            self.reading.d.next = false;
        }
        if self.timer.q.val().any() {
            self.timer.d.next = self.timer.q.val() - 1;
        } else if self.waiting.q.val() {
            self.timer.d.next = self.period.val();
            self.current.d.next = self.queue.read_data.val();
            self.taken.d.next = self.taken.q.val() + 1;
            self.reading.d.next = true;
            self.starting.d.next = true;
            self.row.d.next = 0.into();
            self.column.d.next = 0.into();
        }
        if self.clear.val() {
            self.taken.d.next = self.asked.q.val();
            self.timer.d.next = 0.into();
            self.reading.d.next = false;
            self.starting.d.next = false;
        }

        self.boards.stone.next = self.requests.stone.val();
        self.boards.lane.next = self.current.q.val().lane;
        self.boards.row.next = self.row.q.val();
        self.probe.now.next.first = self.starting.q.val();
        self.probe.now.next.column = self.column.q.val();
        self.probe.now.next.on_board = self.reading.q.val()
            && self.row.q.val() != self.border.val()
            && self.column.q.val() != self.border.val();
        self.picked_first.d.next = self.probe.late.val().first;
        self.picked.d.next.own = true;
        self.picked.d.next.other = true;
        if self.probe.late.val().on_board {
            self.picked.d.next.own =
                self.boards.us.val().get_bit(self.probe.late.val().column.index());
            self.picked.d.next.other =
                self.boards.them.val().get_bit(self.probe.late.val().column.index());
        }
        self.stone_held.d.next = self.picked.q.val();
        if self.current.q.val().them {
            self.stone_held.d.next.own = self.picked.q.val().other;
            self.stone_held.d.next.other = self.picked.q.val().own;
        }
        self.place_held.d.next.first = self.picked_first.q.val();
        self.place_held.d.next.second = self.current.q.val().second;
        self.place_held.d.next.empty = !self.picked.q.val().own && !self.picked.q.val().other;
        self.place_held.d.next.active = false;

        self.pass.next = self.current.q.val();
        self.stones.stone.next = self.stone_held.q.val();
        self.stones.place.next = self.place_held.q.val();
    }
}
