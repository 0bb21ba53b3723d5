use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use crate::hex::words::{Coordinate, Row};
use crate::job::{COORDINATE_BITS, ROW_BITS};
use crate::parts::{constant, several};

/// Stones in registers: one side's of the job, and one colour's at the end of the path down the tree.
///
/// `load` writes a row of `job`. `restore` sets `rows` to `at_root`, and `lay` adds a stone to them;
/// each shows two clocks later.
#[derive(LogicBlock)]
pub struct Stones {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Bit>,
    pub load_row: Signal<In, Coordinate>,
    pub loaded: Signal<In, Row>,
    pub job: Vec<Signal<Out, Row>>,
    pub at_root: Vec<Signal<In, Row>>,
    pub restore: Signal<In, Bit>,
    pub lay: Signal<In, Bit>,
    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    pub rows: Vec<Signal<Out, Row>>,

    root: Vec<DFF<Row>>,
    leaf: Vec<DFF<Row>>,
    restoring: DFF<Bit>,
    /// The stone that is being laid: a bit for its row, and a bit for its column.
    in_row: DFF<Row>,
    in_column: DFF<Row>,
    numbers: Vec<Constant<Bits<COORDINATE_BITS>>>,
    full: Constant<Row>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            job: several(size.get()),
            at_root: several(size.get()),
            rows: several(size.get()),
            root: several(size.get()),
            leaf: several(size.get()),
            numbers: (0..size.get()).map(constant).collect(),
            full: constant((1_u32 << size.get()) - 1);
            clock, load, load_row, loaded, restore, lay, row, column, restoring, in_row, in_column
        })
    }
}

impl Logic for Stones {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, restoring, in_row, in_column);
        self.restoring.d.next = self.restore.val();
        self.in_column.d.next = (bits::<ROW_BITS>(1) << self.column.val()) & self.full.val();
        self.in_row.d.next = 0.into();
        if self.lay.val() {
            self.in_row.d.next = bits::<ROW_BITS>(1) << self.row.val();
        }
        for place in 0..self.rows.len() {
            self.root[place].clock.next = self.clock.val();
            self.root[place].d.next = self.root[place].q.val();
            if self.load.val() && self.load_row.val() == self.numbers[place].val() {
                self.root[place].d.next = self.loaded.val() & self.full.val();
            }
            self.job[place].next = self.root[place].q.val();
            self.leaf[place].clock.next = self.clock.val();
            self.leaf[place].d.next = self.leaf[place].q.val();
            if self.restoring.q.val() {
                self.leaf[place].d.next = self.at_root[place].val();
            } else if self.in_row.q.val().get_bit(place) {
                self.leaf[place].d.next = self.leaf[place].q.val() | self.in_column.q.val();
            }
            self.rows[place].next = self.leaf[place].q.val();
        }
    }
}
