//! Decides which of a scan's picks the threat search will try.

use rust_hdl::prelude::*;

use super::registers::Now;
use crate::connect6::cell::CELL_BITS;
use crate::connect6::scanner::{GRADE_BITS, KEY_BITS, Key, THREAT_COUNT_BITS};
use crate::connect6::sizes::{PICKS, SCORE_BITS};
use crate::connect6::unit::task::{Keys, Points, Purpose, Width};

const PICK_BITS: usize = clog2(PICKS);
constants!(CELL_BITS, KEY_BITS, PICKS, SCORE_BITS);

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
#[derive(LogicBlock, Default)]
pub(super) struct Gate {
    pub clock: Signal<In, Clock>,
    pub now: Now,
    /// The frame of the turn's first stone, if this is its second.
    pub parent: Signal<In, Frame>,

    pub frame: Signal<Out, Frame>,
    /// The picks that pass, whether or not they repeat a pair.
    pub passed: Signal<Out, Bits<PICKS>>,
    /// The best block stops every threat.
    pub one_stone_blocks: Signal<Out, Bit>,

    /// The scan was for blocks, and not for attacks.
    blocking: Signal<Local, Bit>,
    keys: Signal<Local, Keys>,
    key: Signal<Local, Key>,
    /// The threats that the stones left could block, if all were as good as this pick.
    reach: Signal<Local, Bits<THREAT_COUNT_BITS>>,
    /// The least grade of an attack: one more than the threats that it must promise.
    grade: Signal<Local, Bits<GRADE_BITS>>,
    earlier: Signal<Local, Points>,
    passes: Signal<Local, Bits<PICKS>>,
    repeats: Signal<Local, Bits<PICKS>>,
    points: Signal<Local, Points>,
    frame_held: DFF<Frame>,
    passed_held: DFF<Bits<PICKS>>,
    repeated: DFF<Bits<PICKS>>,
    single: DFF<Bit>,
    constants: Constants,
}

impl Logic for Gate {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, frame_held, passed_held, repeated, single);
        // A first stone must promise a threat; a second, what the turn still lacks of two.
        self.grade.next = 2.into();
        if self.now.second.val() {
            self.grade.next = !self.now.summary.val().own_threats;
        }
        self.earlier.next = self.parent.val().points;
        self.passes.next = 0.into();
        self.repeats.next = 0.into();
        self.blocking.next = self.now.progress.val().purpose == Purpose::Block;
        self.points.next = self.now.summary.val().points;
        self.keys.next = self.now.summary.val().keys;
        for place in 0..PICKS {
            self.key.next = self.keys.val().get_bits::<KEY_BITS>(KEY_BITS * place);

            // Of two stones that block everything, one blocks at least half.
            self.reach.next =
                bit_cast::<THREAT_COUNT_BITS, SCORE_BITS>(self.key.val().get_bits::<SCORE_BITS>(0));
            if !self.now.second.val() {
                self.reach.next = self.reach.val() << 1;
            }
            if self.blocking.val() {
                self.passes.next = self
                    .passes
                    .val()
                    .replace_bit(place, self.reach.val() >= self.now.summary.val().other_threats);
            } else {
                self.passes.next = self.passes.val().replace_bit(
                    place,
                    self.key.val().get_bits::<GRADE_BITS>(SCORE_BITS) >= self.grade.val()
                        && self.now.progress.val().count > place.val(),
                );
            }
            // A cell that has been tried as the turn's first stone has met this first stone there.
            for tried in 0..(PICKS - 1) {
                if self.now.second.val()
                    && self.parent.val().index > tried.val()
                    && self.earlier.val().get_bits::<CELL_BITS>(CELL_BITS * tried)
                        == self.points.val().get_bits::<CELL_BITS>(CELL_BITS * place)
                {
                    self.repeats.next = self.repeats.val().replace_bit(place, true);
                }
            }
        }
        self.passed_held.d.next = self.passes.val();
        self.repeated.d.next = self.repeats.val();
        self.frame_held.d.next.points = self.points.val();
        self.frame_held.d.next.last_key = self.key.val();
        self.frame_held.d.next.more = !self.blocking.val()
            && self.now.progress.val().count > PICKS.val()
            && self.passes.val().get_bit(PICKS - 1);
        self.frame_held.d.next.room = self.now.progress.val().count - PICKS.val();
        self.single.d.next =
            bit_cast::<THREAT_COUNT_BITS, SCORE_BITS>(self.keys.val().get_bits::<SCORE_BITS>(0))
                >= self.now.summary.val().other_threats;

        self.frame.next = self.frame_held.q.val();
        self.frame.next.untried = self.passed_held.q.val() & !self.repeated.q.val();
        self.passed.next = self.passed_held.q.val();
        self.one_stone_blocks.next = self.single.q.val();
    }
}
