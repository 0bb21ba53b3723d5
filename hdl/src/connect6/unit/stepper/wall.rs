//! Gathers the cells of every defence to a double threat.

use rust_hdl::prelude::*;

use crate::connect6::cell::{CELL_BITS, Cell};
use crate::connect6::sizes::PICKS;
use crate::connect6::unit::task::{POINTS_BITS, Points};

const _: () = assert!(PICKS >= 4 && PICKS.is_power_of_two(), "a frame must hold a wall");
constants!(CELL_BITS);

/// `grown` is `wall` with `point` in it, at once. A wall is four cells, of which some may be the
/// same; one that is not `begun` is empty.
///
/// Four are enough. Either two of the threats share no empty cell, and each defence takes one from
/// both; or the threats have only three empty cells among them.
#[derive(LogicBlock, Default)]
pub(super) struct WallBuilder {
    pub wall: Signal<In, Points>,
    pub begun: Signal<In, Bit>,
    pub point: Signal<In, Cell>,
    pub grown: Signal<Out, Points>,

    added: Signal<Local, Points>,
    known: Signal<Local, Bit>,
    constants: Constants,
}

impl Logic for WallBuilder {
    #[hdl_gen]
    fn update(&mut self) {
        self.added.next = bit_cast::<POINTS_BITS, CELL_BITS>(self.point.val());
        self.known.next = false;
        self.grown.next = 0.into();
        for place in 0..PICKS {
            self.grown.next = (self.grown.val() << CELL_BITS.val()) | self.added.val();
            if self.wall.val().get_bits::<CELL_BITS>(CELL_BITS * place) == self.point.val() {
                self.known.next = true;
            }
        }
        if self.begun.val() {
            self.grown.next = self.wall.val();
            if !self.known.val() {
                self.grown.next = (self.wall.val() << CELL_BITS.val()) | self.added.val();
            }
        }
    }
}
