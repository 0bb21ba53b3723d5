//! Decides which of a scan's picks the threat search will try.

use rust_hdl::prelude::*;

use super::task::{Summary, WIDTH_BITS, Width};
use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::scanner::{GRADE_BITS, Key, Pick, SCORE_BITS, THREAT_COUNT_BITS};
use crate::connect6::sizes::PICKS;
use crate::parts::constant;

pub(super) const POINTS_BITS: usize = PICKS * CELL_BITS;
pub(super) const PICK_BITS: usize = clog2(PICKS);
/// Four cells, the best lowest.
pub(super) type Points = Bits<POINTS_BITS>;

/// The picks of one step of the threat search, and how far through them it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Frame {
    pub points: Points,
    /// The picks not yet tried, a bit each.
    pub untried: Bits<PICKS>,
    /// The pick that is on the board.
    pub index: Bits<PICK_BITS>,
    /// After these picks comes another page, below `last_key` and with this much `room`.
    pub more: Bit,
    pub last_key: Key,
    pub room: Width,
    /// The four cells are a wall, and go on the board together.
    pub wall: Bit,
}

/// Makes a scan's [`Frame`]. The outputs come a clock after the inputs.
#[derive(LogicBlock)]
pub(super) struct Gate {
    pub clock: Signal<In, Clock>,
    pub picks: [Signal<In, Pick>; PICKS],
    pub summary: Signal<In, Summary>,
    /// The scan was for blocks, and not for attacks.
    pub blocking: Signal<In, Bit>,
    pub second: Signal<In, Bit>,
    /// How many more attacks may be tried at this step.
    pub room: Signal<In, Width>,
    /// The frame of the turn's first stone, if this is its second.
    pub parent: Signal<In, Frame>,

    pub frame: Signal<Out, Frame>,
    /// The picks that pass, whether or not they repeat a pair.
    pub passed: Signal<Out, Bits<PICKS>>,
    /// The best block stops every threat.
    pub one_stone_blocks: Signal<Out, Bit>,

    places: [Constant<Width>; PICKS],
    pick: Signal<Local, Pick>,
    key: Signal<Local, Key>,
    /// The threats that the stones left could block, if all were as good as this pick.
    reach: Signal<Local, Bits<THREAT_COUNT_BITS>>,
    /// The least grade of an attack: one more than the threats that it must promise.
    grade: Signal<Local, Bits<GRADE_BITS>>,
    earlier: Signal<Local, Points>,
    earlier_index: Signal<Local, Width>,
    passes: Signal<Local, Bits<PICKS>>,
    repeats: Signal<Local, Bits<PICKS>>,
    points: Signal<Local, Points>,
    point: Signal<Local, Cell>,
    frame_held: DFF<Frame>,
    passed_held: DFF<Bits<PICKS>>,
    repeated: DFF<Bits<PICKS>>,
    single: DFF<Bit>,
    whole: Signal<Local, Frame>,
}

impl Default for Gate {
    fn default() -> Self {
        with_defaults!(Self {
            places: std::array::from_fn(constant);
            clock, picks, summary, blocking, second, room, parent, frame, passed, one_stone_blocks, pick, key, reach,
            grade, earlier, earlier_index, passes, repeats, points, point, frame_held, passed_held, repeated, single, whole
        })
    }
}

impl Logic for Gate {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, frame_held, passed_held, repeated, single);
        // A first stone must promise a threat; a second, what the turn still lacks of two.
        self.grade.next = 2.into();
        if self.second.val() {
            self.grade.next = !self.summary.val().own_threats;
        }
        self.earlier.next = self.parent.val().points;
        self.earlier_index.next = bit_cast::<WIDTH_BITS, PICK_BITS>(self.parent.val().index);
        self.passes.next = 0.into();
        self.repeats.next = 0.into();
        self.points.next = 0.into();
        for place in 0..4 {
            self.pick.next = self.picks[place].val();
            self.key.next = self.pick.val().key;
            self.point.next = self.pick.val().point;
            self.points.next = (self.points.val() >> 10)
                | (bit_cast::<POINTS_BITS, CELL_BITS>(self.point.val()) << 30);

            // Of two stones that block everything, one blocks at least half.
            self.reach.next =
                bit_cast::<THREAT_COUNT_BITS, SCORE_BITS>(self.key.val().get_bits::<SCORE_BITS>(0));
            if !self.second.val() {
                self.reach.next = self.reach.val() << 1;
            }
            if self.blocking.val() {
                self.passes.next = self
                    .passes
                    .val()
                    .replace_bit(place, self.reach.val() >= self.summary.val().other_threats);
            } else {
                self.passes.next = self.passes.val().replace_bit(
                    place,
                    self.key.val().get_bits::<GRADE_BITS>(8) >= self.grade.val()
                        && self.places[place].val() < self.room.val(),
                );
            }
            // A cell that has been tried as the turn's first stone has met this first stone there.
            for tried in 0..3 {
                if self.second.val()
                    && self.places[tried].val() < self.earlier_index.val()
                    && self.earlier.val().get_bits::<CELL_BITS>(10 * tried) == self.point.val()
                {
                    self.repeats.next = self.repeats.val().replace_bit(place, true);
                }
            }
        }
        self.passed_held.d.next = self.passes.val();
        self.repeated.d.next = self.repeats.val();
        self.frame_held.d.next.points = self.points.val();
        self.frame_held.d.next.last_key = self.key.val();
        self.frame_held.d.next.more =
            !self.blocking.val() && self.room.val() > 4 && self.passes.val().get_bit(3);
        self.frame_held.d.next.room = self.room.val() - 4;
        self.key.next = self.picks[0].val().key;
        self.single.d.next =
            bit_cast::<THREAT_COUNT_BITS, SCORE_BITS>(self.key.val().get_bits::<SCORE_BITS>(0))
                >= self.summary.val().other_threats;

        self.whole.next = self.frame_held.q.val();
        self.whole.next.untried = self.passed_held.q.val() & !self.repeated.q.val();
        self.frame.next = self.whole.val();
        self.passed.next = self.passed_held.q.val();
        self.one_stone_blocks.next = self.single.q.val();
    }
}
