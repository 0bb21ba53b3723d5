use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::ports::{CellServer, PathSink};
use super::reach::Reach;
use super::stones::Stones;
use super::view::{MAPS, View};
use super::words::Load;

/// The clocks from a change of the stones to the floods' word of it.
const SETTLING: usize = 6;

constants!(MAPS);

/// The position at the tree's current node, with what each side's stones join.
///
/// The job's rows are loaded as the link writes them. `restore` goes back to them, and unsettles the
/// `path` as a stone does. Once it is settled, the `cells` can be read as from a [`View`].
#[derive(LogicBlock)]
pub struct Board {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    pub light_at_root: Signal<In, Bit>,
    pub restore: Signal<In, Bit>,
    pub rotated: Signal<In, Bit>,
    pub path: PathSink,
    pub cells: CellServer,

    /// The job's own stones and dark's, then the job's others and light's.
    sides: [Stones; 2],
    /// From dark's two edges, and then light's.
    reaches: [Reach; 4],
    view: View,
    light_first: DFF<Bit>,
    light_to_move: DFF<Bit>,
    clearing: DFF<Bit>,
    changes: DFF<Bits<SETTLING>>,
    constants: Constants,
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
            clock, load, light_at_root, restore, rotated, path, cells, light_first,
            light_to_move, clearing, changes, constants
        })
    }
}

impl Logic for Board {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, view);
        dff_setup!(self, clock, light_first, light_to_move, clearing, changes);
        self.light_first.d.next = self.light_at_root.val();
        self.light_to_move.d.next = self.light_to_move.q.val() ^ self.path.lay.val();
        if self.restore.val() {
            self.light_to_move.d.next = self.light_first.q.val();
        }
        self.clearing.d.next = self.restore.val();
        self.sides[0].loaded.next = self.load.val().own;
        self.sides[1].loaded.next = self.load.val().other;
        self.sides[0].lay.next = self.path.lay.val() && !self.light_to_move.q.val();
        self.sides[1].lay.next = self.path.lay.val() && self.light_to_move.q.val();
        for side in 0..2 {
            self.sides[side].clock.next = self.clock.val();
            self.sides[side].load.next = self.load.val().valid;
            self.sides[side].load_row.next = self.load.val().row;
            self.sides[side].restore.next = self.restore.val();
            self.sides[side].row.next = self.path.row.val();
            self.sides[side].column.next = self.path.column.val();
            for place in 0..self.sides[0].rows.len() {
                self.sides[side].at_root[place].next = self.sides[side].job[place].val();
                if self.light_first.q.val() {
                    self.sides[side].at_root[place].next = self.sides[1 - side].job[place].val();
                }
            }
        }

        self.changes.d.next =
            (self.changes.q.val() << 1).replace_bit(0, self.restore.val() || self.path.lay.val());
        self.path.settled.next = !self.changes.q.val().any();
        for flood in 0..4 {
            self.reaches[flood].clock.next = self.clock.val();
            self.reaches[flood].clear.next = self.clearing.q.val();
            self.path.settled.next = self.path.settled.val() && !self.reaches[flood].growing.val();
            for place in 0..self.sides[0].rows.len() {
                self.reaches[flood].stones[place].next = self.sides[flood / 2].rows[place].val();
                self.view.maps[MAPS * place + 3 * (flood / 2)].next =
                    self.sides[flood / 2].rows[place].val();
                self.view.maps[MAPS * place + 3 * (flood / 2) + 1 + flood % 2].next =
                    self.reaches[flood].near[place].val();
            }
        }

        self.view.light.next = self.light_to_move.q.val();
        self.view.rotated.next = self.rotated.val();
        CellServer::link(&mut self.cells, &mut self.view.cells);
    }
}
