//! Finds the rows of a board that a pass is to see.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use super::shape::Shape;
use crate::connect6::cell::{Coordinate, Row};
use crate::job::COORDINATE_BITS;
use crate::parts::rom;

const LAST: usize = SIZE - 1;
constants!(LAST);

/// Watches a board's rows go by, each with its number, and gives its [`Shape::view`].
///
/// `restart` is held until the first row. `top` and `bottom` come three clocks after the last.
#[derive(LogicBlock)]
pub(super) struct Viewfinder {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub row: Signal<In, Coordinate>,
    pub stones: Signal<In, Row>,
    /// The first row of the view, and its last.
    pub top: Signal<Out, Coordinate>,
    pub bottom: Signal<Out, Coordinate>,

    number: DFF<Coordinate>,
    has_stone: DFF<Bit>,
    had_stone: DFF<Bit>,
    first: DFF<Coordinate>,
    last: DFF<Coordinate>,
    tops: ROM<Coordinate, COORDINATE_BITS>,
    bottoms: ROM<Coordinate, COORDINATE_BITS>,
    top_held: DFF<Coordinate>,
    bottom_held: DFF<Coordinate>,
    constants: Constants,
}

impl Viewfinder {
    pub fn new(shape: Shape) -> Self {
        with_defaults!(Self {
            tops: rom(|first| shape.view([first, LAST]).start.to_bits()),
            bottoms: rom(|last| (shape.view([0, last]).end - 1).to_bits());
            clock, restart, row, stones, top, bottom, number, has_stone, had_stone, first, last,
            top_held, bottom_held, constants
        })
    }
}

impl Logic for Viewfinder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, number, has_stone, had_stone, first, last, top_held, bottom_held);
        self.number.d.next = self.row.val();
        self.has_stone.d.next = self.stones.val().any();
        if self.has_stone.q.val() {
            self.had_stone.d.next = true;
            self.last.d.next = self.number.q.val();
            if !self.had_stone.q.val() {
                self.first.d.next = self.number.q.val();
            }
        }
        if self.restart.val() {
            self.has_stone.d.next = false;
            self.had_stone.d.next = false;
            self.first.d.next = 0.into();
            self.last.d.next = LAST.to_bits();
        }
        self.tops.address.next = self.first.q.val();
        self.bottoms.address.next = self.last.q.val();
        self.top_held.d.next = self.tops.data.val();
        self.bottom_held.d.next = self.bottoms.data.val();
        self.top.next = self.top_held.q.val();
        self.bottom.next = self.bottom_held.q.val();
    }
}
