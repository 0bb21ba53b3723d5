use rust_hdl::prelude::*;

use crate::hex::words::Row;
use crate::parts::{constant, several};

/// Finds the cells from which one side's stones lead to one edge: a flood of every cell at once.
///
/// A cell is `near` if it lies along the edge, or beside a near stone. That spreads a step each
/// clock from a pulse of `clear`, and goes on if stones are added. `growing` is two clocks behind.
#[derive(LogicBlock)]
pub struct Reach {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub stones: Vec<Signal<In, Row>>,
    pub near: Vec<Signal<Out, Row>>,
    pub growing: Signal<Out, Bit>,

    rows: Vec<DFF<Row>>,
    spread: Vec<Signal<Local, Row>>,
    wet: Signal<Local, Row>,
    grew: Vec<DFF<Bit>>,
    any_grew: DFF<Bit>,
    along_edge: Vec<Constant<Row>>,
    full: Constant<Row>,
}

impl Reach {
    /// `edge` has the cells along the edge, a word for each row of the board.
    pub fn new(edge: Vec<u32>) -> Self {
        let size = edge.len();
        with_defaults!(Self {
            stones: several(size),
            near: several(size),
            rows: several(size),
            spread: several(size),
            grew: several(size),
            along_edge: edge.into_iter().map(constant).collect(),
            full: constant((1_u32 << size) - 1);
            clock, clear, growing, wet, any_grew
        })
    }
}

impl Logic for Reach {
    #[hdl_gen]
    fn update(&mut self) {
        for row in 0..self.rows.len() {
            self.wet.next = self.rows[row].q.val() & self.stones[row].val();
            self.spread[row].next =
                self.along_edge[row].val() | (self.wet.val() << 1) | (self.wet.val() >> 1);
        }
        for row in 1..self.rows.len() {
            self.wet.next = self.rows[row - 1].q.val() & self.stones[row - 1].val();
            self.spread[row].next = self.spread[row].val() | self.wet.val() | (self.wet.val() >> 1);
            self.wet.next = self.rows[row].q.val() & self.stones[row].val();
            self.spread[row - 1].next =
                self.spread[row - 1].val() | self.wet.val() | (self.wet.val() << 1);
        }
        self.any_grew.clock.next = self.clock.val();
        self.any_grew.d.next = false;
        for row in 0..self.rows.len() {
            self.rows[row].clock.next = self.clock.val();
            self.grew[row].clock.next = self.clock.val();
            self.rows[row].d.next = self.spread[row].val() & self.full.val();
            self.grew[row].d.next =
                (self.spread[row].val() & self.full.val()) != self.rows[row].q.val();
            if self.clear.val() {
                self.rows[row].d.next = 0.into();
            }
            if self.grew[row].q.val() {
                self.any_grew.d.next = true;
            }
            self.near[row].next = self.rows[row].q.val();
        }
        self.growing.next = self.any_grew.q.val();
    }
}
