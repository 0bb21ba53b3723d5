//! The scanner, and what it last found for each lane.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::feeder::Feed;
use super::task::{FEW_THREATS_BITS, KEYS_BITS, Keys, POINTS_BITS, Points, Summary};
use crate::connect6::cell::{CELL_BITS, LANE_BITS, Lane, Lanes, MAX_LANES};
use crate::connect6::scanner::{KEY_BITS, Pick, Scanner};
use crate::connect6::sizes::PICKS;
use crate::parts::LutRam;

/// The scanner holds at most this many boards. Each one's lane follows it through in as many hops.
const BOARDS: usize = Scanner::LATENCY.div_ceil(SIZE);
/// The last hop comes before the board is done, and the next board's after that.
const HOP_CLOCKS: usize = 16;
const BEATS: usize = (BOARDS - 1) * HOP_CLOCKS + 1;
const _: () = assert!(BEATS < Scanner::LATENCY && Scanner::LATENCY <= BEATS + SIZE);
constants!(CELL_BITS, HOP_CLOCKS, KEY_BITS);

/// Scans the boards that it is fed. A lane's bit of `scanned` is a pulse, with which its result is
/// stored. `summary` is the result of the `lane` of a clock ago.
#[derive(LogicBlock)]
pub(super) struct Results {
    pub clock: Signal<In, Clock>,
    pub feed: Feed,
    pub scanned: Signal<Out, Lanes>,
    pub lane: Signal<In, Lane>,
    pub summary: Signal<Out, Summary>,

    scanner: Scanner,
    in_flight: [DFF<Lane>; BOARDS],
    /// Bit `n` is set `n + 1` clocks after a board starts.
    beats: DFF<Bits<BEATS>>,
    leaving: Signal<Local, Lane>,
    pick: Signal<Local, Pick>,
    points: Signal<Local, Points>,
    keys: Signal<Local, Keys>,
    summaries: LutRam<Summary, LANE_BITS>,
    /// With a network, no scan's value is wanted, and synthesis drops its adders.
    wants_value: Constant<Bit>,
    constants: Constants,
}

impl Results {
    pub fn new(lanes: usize, wants_value: bool) -> Self {
        with_defaults!(Self {
            summaries: LutRam::with_depth(lanes),
            wants_value: Constant::new(wants_value);
            clock, feed, scanned, lane, summary, scanner, in_flight, beats, leaving, pick, points, keys,
            constants
        })
    }
}

impl Logic for Results {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, scanner, beats, summaries);
        self.scanner.start.next = self.feed.start.val();
        self.scanner.own.next = self.feed.own.val();
        self.scanner.other.next = self.feed.other.val();
        self.scanner.query.next = self.feed.query.val();

        self.beats.d.next = (self.beats.q.val() << 1).replace_bit(0, self.feed.start.val());
        self.leaving.next = self.feed.lane.val();
        for hop in 0..BOARDS {
            self.in_flight[hop].clock.next = self.clock.val();
            self.in_flight[hop].d.next = self.in_flight[hop].q.val();
            if self.beats.q.val().get_bit(HOP_CLOCKS * hop) {
                self.in_flight[hop].d.next = self.leaving.val();
            }
            self.leaving.next = self.in_flight[hop].q.val();
        }
        self.scanned.next =
            bit_cast::<MAX_LANES, 1>(self.scanner.done.val().into()) << self.leaving.val();

        self.points.next = 0.into();
        self.keys.next = 0.into();
        for place in 0..PICKS {
            self.pick.next = self.scanner.picks[place].val();
            self.points.next = self.points.val()
                | (bit_cast::<POINTS_BITS, CELL_BITS>(self.pick.val().point)
                    << (CELL_BITS * place).val());
            self.keys.next = self.keys.val()
                | (bit_cast::<KEYS_BITS, KEY_BITS>(self.pick.val().key)
                    << (KEY_BITS * place).val());
        }
        self.summaries.write.next = self.scanner.done.val();
        self.summaries.write_address.next = self.leaving.val();
        self.summaries.write_data.next.points = self.points.val();
        self.summaries.write_data.next.keys = self.keys.val();
        self.summaries.write_data.next.own_threats =
            self.scanner.own_threats.val().get_bits::<FEW_THREATS_BITS>(0);
        if (self.scanner.own_threats.val() >> 1).any() {
            self.summaries.write_data.next.own_threats = 2.into();
        }
        self.summaries.write_data.next.other_threats = self.scanner.other_threats.val();
        self.summaries.write_data.next.value = 0.into();
        if self.wants_value.val() {
            self.summaries.write_data.next.value = self.scanner.value.val();
        }
        self.summaries.read_address.next = self.lane.val();
        self.summary.next = self.summaries.read_data.val();
    }
}
