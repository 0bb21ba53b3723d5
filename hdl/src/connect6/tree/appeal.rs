//! The PUCT formula, in logarithms so that it needs no multiplier.

use rust_hdl::prelude::*;

use super::memory::{Doubt, Mean, Visits};
use crate::connect6::tables::{self, BONUS_BIAS};
use crate::parts::{constant, rom};

/// [`tables::log`] of `count`, a clock later.
#[derive(LogicBlock)]
pub(super) struct Log {
    pub clock: Signal<In, Clock>,
    pub count: Signal<In, Visits>,
    pub log: Signal<Out, Bits<7>>,

    padded: Signal<Local, Bits<19>>,
    octaves: [Constant<Bits<7>>; 16],
    fraction: Signal<Local, Bits<3>>,
    held: DFF<Bits<7>>,
}

impl Default for Log {
    fn default() -> Self {
        with_defaults!(Self { octaves: std::array::from_fn(|octave| constant(8 * octave)); clock, count, log, padded, fraction, held })
    }
}

impl Logic for Log {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.padded.next = bit_cast::<19, 16>(self.count.val()) << 3;
        self.held.d.next = 0.into();
        for octave in 0..16 {
            self.fraction.next = self.padded.val().get_bits::<3>(octave);
            if self.count.val().get_bit(octave) {
                self.held.d.next =
                    self.octaves[octave].val() | bit_cast::<7, 3>(self.fraction.val());
            }
        }
        self.log.next = self.held.q.val();
    }
}

/// A stone's appeal: its mean, plus a bonus that grows as the root of its parent's visits and
/// shrinks with its own visits and its doubt.
///
/// It takes a stone a clock, and `appeal` comes five clocks later. `parent_visits` must be steady.
#[derive(LogicBlock)]
pub(super) struct Appeal {
    pub clock: Signal<In, Clock>,
    pub parent_visits: Signal<In, Visits>,
    pub mean: Signal<In, Mean>,
    pub doubt: Signal<In, Doubt>,
    pub visits: Signal<In, Visits>,
    pub appeal: Signal<Out, Bits<15>>,

    parent_log: Log,
    exploration: Constant<Bits<9>>,
    base: DFF<Bits<9>>,
    count: DFF<Visits>,
    doubt_held: DFF<Doubt>,
    own_log: Log,
    less_doubt: DFF<Bits<9>>,
    bonus_log: DFF<Bits<9>>,
    bonuses: ROM<Bits<14>, 9>,
    bonus: DFF<Bits<14>>,
    /// The means of the last four clocks, the oldest highest.
    means: DFF<Bits<52>>,
    sum: DFF<Bits<15>>,
}

impl Appeal {
    pub fn new(exploration: u8) -> Self {
        with_defaults!(Self {
            exploration: constant(BONUS_BIAS + u16::from(exploration)),
            bonuses: rom(|log| tables::bonus(log as u16).to_bits());
            clock, parent_visits, mean, doubt, visits, appeal, parent_log, base, count, doubt_held, own_log, less_doubt,
            bonus_log, bonus, means, sum
        })
    }
}

impl Logic for Appeal {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, parent_log, base, count, doubt_held, own_log, less_doubt);
        clock!(self, clock, bonus_log, bonus, means, sum);
        self.parent_log.count.next = self.parent_visits.val();
        self.base.d.next =
            self.exploration.val() + bit_cast::<9, 6>(self.parent_log.log.val().get_bits::<6>(1));

        self.count.d.next = self.visits.val() + 1;
        if self.visits.val().all() {
            self.count.d.next = self.visits.val();
        }
        self.doubt_held.d.next = self.doubt.val();
        self.own_log.count.next = self.count.q.val();
        self.less_doubt.d.next =
            self.base.q.val() - (bit_cast::<9, 4>(self.doubt_held.q.val()) << 2);
        self.bonus_log.d.next = self.less_doubt.q.val() - bit_cast::<9, 7>(self.own_log.log.val());
        self.bonuses.address.next = self.bonus_log.q.val();
        self.bonus.d.next = self.bonuses.data.val();
        self.means.d.next = (self.means.q.val() << 13) | bit_cast::<52, 13>(self.mean.val());
        self.sum.d.next = bit_cast::<15, 14>(self.bonus.q.val())
            + bit_cast::<15, 13>(self.means.q.val().get_bits::<13>(39));
        self.appeal.next = self.sum.q.val();
    }
}
