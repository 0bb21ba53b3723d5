use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::reach::Reach;
use super::stones::Stones;
use super::view::View;
use super::words::Sight;
use crate::hex::network::Planes;
use crate::hex::words::{Coordinate, Row};

/// The clocks from a change of the stones to the floods' word of it.
const SETTLING: usize = 6;

/// The position at the tree's current node, with what each side's stones join.
///
/// The job's rows are loaded as the link writes them. `restore` goes back to them, and `lay` adds a
/// stone for the side to move. From a clock after either, `settled` says whether the floods have
/// caught up; a cell can then be read as from a [`View`].
#[derive(LogicBlock)]
pub struct Board {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Bit>,
    pub load_row: Signal<In, Coordinate>,
    pub load_own: Signal<In, Row>,
    pub load_other: Signal<In, Row>,
    pub light_at_root: Signal<In, Bit>,

    pub restore: Signal<In, Bit>,
    pub lay: Signal<In, Bit>,
    pub laid_row: Signal<In, Coordinate>,
    pub laid_column: Signal<In, Coordinate>,
    pub settled: Signal<Out, Bit>,

    pub rotated: Signal<In, Bit>,
    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    pub planes: Signal<Out, Planes>,
    pub sight: Signal<Out, Sight>,

    /// Those of the side to move at the root, and the other's.
    sides: [Stones; 2],
    /// From dark's two edges, and then light's.
    reaches: [Reach; 4],
    view: View,
    colour: Signal<Local, Row>,
    other_to_move: DFF<Bit>,
    light_to_move: DFF<Bit>,
    clearing: DFF<Bit>,
    changes: DFF<Bits<SETTLING>>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        let (cells, full) = (size.get(), (1 << size.get()) - 1);
        let along_row = |edge| (0..cells).map(|row| if row == edge { full } else { 0 }).collect();
        let edges =
            [along_row(0), along_row(cells - 1), vec![1; cells], vec![1 << (cells - 1); cells]];
        with_defaults!(Self {
            sides: [(); 2].map(|()| Stones::new(size)),
            reaches: edges.map(Reach::new),
            view: View::new(size);
            clock, load, load_row, load_own, load_other, light_at_root, restore, lay, laid_row,
            laid_column, settled, rotated, row, column, planes, sight, colour, other_to_move,
            light_to_move, clearing, changes
        })
    }
}

impl Logic for Board {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, view);
        dff_setup!(self, clock, other_to_move, light_to_move, clearing, changes);
        self.other_to_move.d.next =
            (self.other_to_move.q.val() ^ self.lay.val()) && !self.restore.val();
        self.light_to_move.d.next = self.other_to_move.q.val() ^ self.light_at_root.val();
        self.clearing.d.next = self.restore.val();
        self.sides[0].loaded.next = self.load_own.val();
        self.sides[1].loaded.next = self.load_other.val();
        self.sides[0].lay.next = self.lay.val() && !self.other_to_move.q.val();
        self.sides[1].lay.next = self.lay.val() && self.other_to_move.q.val();
        for side in 0..2 {
            self.sides[side].clock.next = self.clock.val();
            self.sides[side].load.next = self.load.val();
            self.sides[side].load_row.next = self.load_row.val();
            self.sides[side].restore.next = self.restore.val();
            self.sides[side].row.next = self.laid_row.val();
            self.sides[side].column.next = self.laid_column.val();
        }

        self.changes.d.next =
            (self.changes.q.val() << 1).replace_bit(0, self.restore.val() || self.lay.val());
        self.settled.next = !self.changes.q.val().any();
        for flood in 0..4 {
            self.reaches[flood].clock.next = self.clock.val();
            self.reaches[flood].clear.next = self.clearing.q.val();
            self.settled.next = self.settled.val() && !self.reaches[flood].growing.val();
            for place in 0..self.sides[0].rows.len() {
                self.colour.next = self.sides[flood / 2].rows[place].val();
                if self.light_at_root.val() {
                    self.colour.next = self.sides[1 - flood / 2].rows[place].val();
                }
                self.reaches[flood].stones[place].next = self.colour.val();
                self.view.maps[6 * place + 3 * (flood / 2)].next = self.colour.val();
                self.view.maps[6 * place + 3 * (flood / 2) + 1 + flood % 2].next =
                    self.reaches[flood].near[place].val();
            }
        }

        self.view.light.next = self.light_to_move.q.val();
        self.view.rotated.next = self.rotated.val();
        self.view.row.next = self.row.val();
        self.view.column.next = self.column.val();
        self.planes.next = self.view.planes.val();
        self.sight.next = self.view.sight.val();
    }
}
