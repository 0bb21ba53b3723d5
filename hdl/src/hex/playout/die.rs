use rust_hdl::prelude::*;

use super::constants::UNITS;
use crate::job::SEED_BITS;
use crate::parts::constant;

const STATE_BITS: usize = u64::BITS as usize;
pub const DIE_COLUMNS: usize = STATE_BITS / UNITS;

/// Random colours for eight columns of every unit, from a 64-bit xorshift generator.
///
/// Byte `c` of the state serves column `c`, a bit a unit, so that the bits which the generator
/// mixes belong to different playouts. `colours` holds a byte a unit, and shows a `roll` or a
/// `reseed` a clock later.
#[derive(LogicBlock)]
pub struct Die {
    pub clock: Signal<In, Clock>,
    pub reseed: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub roll: Signal<In, Bit>,
    pub colours: Signal<Out, Bits<STATE_BITS>>,

    state: DFF<Bits<STATE_BITS>>,
    mixed: Signal<Local, Bits<STATE_BITS>>,
    by_unit: Signal<Local, Bits<STATE_BITS>>,
    first_state: Constant<Bits<STATE_BITS>>,
}

impl Die {
    pub fn new(first_state: u64) -> Self {
        with_defaults!(Self {
            first_state: constant(first_state);
            clock, reseed, seed, roll, colours, state, mixed, by_unit
        })
    }
}

impl Logic for Die {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state);
        self.mixed.next = self.state.q.val() ^ (self.state.q.val() << 13);
        self.mixed.next = self.mixed.val() ^ (self.mixed.val() >> 7);
        if self.reseed.val() {
            self.state.d.next =
                self.first_state.val() ^ bit_cast::<STATE_BITS, SEED_BITS>(self.seed.val());
        } else if self.roll.val() {
            self.state.d.next = self.mixed.val() ^ (self.mixed.val() << 17);
        }

        self.by_unit.next = 0.into();
        for unit in 0..UNITS {
            for column in 0..8 {
                self.by_unit.next = self
                    .by_unit
                    .val()
                    .replace_bit(unit * 8 + column, self.state.q.val().get_bit(column * 8 + unit));
            }
        }
        self.colours.next = self.by_unit.val();
    }
}
