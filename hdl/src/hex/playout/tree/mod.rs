//! The search tree, and the way from its root to the present leaf.

mod control;

use rust_hdl::prelude::*;

use super::chooser::Chooser;
use super::constants::NODE_BITS;
use super::constants::{BATCH, DEEPEST};
use super::estimate::Estimate;
use super::visit::Visit;
use super::words::{Address, Candidate, Coordinate, Count, Node};
use crate::parts::FarRam;
use crate::parts::constant;
use control::{Control, Walk};

const DEPTH_BITS: usize = clog2(DEEPEST + 1);
type Depth = Bits<DEPTH_BITS>;

/// The search tree. Each command is a pulse, answered by a pulse of `done`.
///
/// - `descend` goes from the root to a leaf, and lays the stones on the way through `toggle`.
/// - `grow` takes that leaf's batch, gives it children from the candidates while there is room,
///   and carries its value back to the root, lifting the stones.
/// - `pick` leaves the root's most visited child in `picked`.
///
/// The way down takes a run of the [`Chooser`] for each level, and the way up six clocks.
/// `cancel` empties the tree, and must be held until a [`Chooser`] has run out.
#[derive(LogicBlock)]
pub struct Tree {
    pub clock: Signal<In, Clock>,
    pub cancel: Signal<In, Bit>,
    pub light_at_root: Signal<In, Bit>,

    pub descend: Signal<In, Bit>,
    pub grow: Signal<In, Bit>,
    pub pick: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub is_empty: Signal<Out, Bit>,
    pub picked: Signal<Out, Node>,

    pub dark_wins: Signal<In, Count>,
    pub candidate: Signal<In, Candidate>,
    pub pop: Signal<Out, Bit>,

    pub toggle: Signal<Out, Bit>,
    pub toggle_other: Signal<Out, Bit>,
    pub toggle_row: Signal<Out, Coordinate>,
    pub toggle_column: Signal<Out, Coordinate>,

    control: Control,
    nodes: FarRam<Node, NODE_BITS>,
    chooser: Chooser,
    estimate: Estimate,
    visit: Visit,
    path_nodes: RAM<Node, DEPTH_BITS>,
    path_addresses: RAM<Address, DEPTH_BITS>,

    /// For the side that moves at the control's `depth`.
    value: DFF<Count>,
    greatest_value: Constant<Count>,
}

impl Tree {
    pub fn new() -> Self {
        with_defaults!(Self {
            chooser: Chooser::new(),
            estimate: Estimate::new(),
            visit: Visit::new(),
            greatest_value: constant(BATCH - 1);
            clock, cancel, light_at_root, descend, grow, pick, done, is_empty, picked, dark_wins,
            candidate, pop, toggle, toggle_other, toggle_row, toggle_column, control, nodes,
            path_nodes, path_addresses, value
        })
    }
}

impl Logic for Tree {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, nodes, chooser, estimate, visit);
        dff_setup!(self, clock, value);
        self.control.cancel.next = self.cancel.val();
        self.control.descend.next = self.descend.val();
        self.control.grow.next = self.grow.val();
        self.control.pick.next = self.pick.val();
        self.control.chosen.next = self.chooser.done.val();
        self.control.has_children.next = self.chooser.best.val().children != 0;
        self.control.has_candidate.next = self.candidate.val().present;

        self.chooser.start.next = self.control.choose.val();
        self.chooser.first.next = 0.into();
        self.chooser.by_visits.next = self.control.walk.val() == Walk::Picking;
        self.chooser.node.next = self.nodes.word.val();
        self.nodes.address.next = self.chooser.address.val();
        self.nodes.write.next = false;
        self.nodes.written.next = self.estimate.child.val();

        self.path_nodes.write_clock.next = self.clock.val();
        self.path_nodes.write_enable.next = self.chooser.done.val();
        self.path_nodes.write_address.next = self.control.depth.val();
        self.path_nodes.write_data.next = self.chooser.best.val();
        self.path_nodes.read_clock.next = self.clock.val();
        self.path_nodes.read_address.next = self.control.depth.val();
        self.path_addresses.write_clock.next = self.clock.val();
        self.path_addresses.write_enable.next = self.chooser.done.val();
        self.path_addresses.write_address.next = self.control.depth.val();
        self.path_addresses.write_data.next = self.chooser.best_address.val();
        self.path_addresses.read_clock.next = self.clock.val();
        self.path_addresses.read_address.next = self.control.depth.val();

        self.estimate.take.next = self.grow.val();
        self.estimate.dark_wins.next = self.dark_wins.val();
        self.estimate.light_to_move.next =
            self.light_at_root.val() ^ self.control.depth.val().get_bit(0);
        self.estimate.candidate.next = self.candidate.val();
        self.visit.node.next = self.path_nodes.read_data.val();
        self.visit.value.next = self.value.q.val();

        self.pop.next = false;
        self.toggle.next = false;
        self.toggle_other.next = self.control.depth.val().get_bit(0);
        self.toggle_row.next = self.chooser.best.val().row;
        self.toggle_column.next = self.chooser.best.val().column;
        match self.control.walk.val() {
            Walk::Descending => {
                self.chooser.first.next = self.chooser.best.val().children;
                self.toggle.next = self.chooser.done.val();
            }
            Walk::Deciding => self.value.d.next = self.estimate.value.val(),
            Walk::Expanding => {
                self.nodes.address.next = self.control.free.val();
                self.nodes.write.next = true;
                self.pop.next = true;
            }
            Walk::Rising => self.value.d.next = self.greatest_value.val() - self.value.q.val(),
            Walk::Visiting => {
                self.nodes.address.next = self.path_addresses.read_data.val();
                self.nodes.written.next = self.visit.visited.val();
                self.nodes.written.next.children =
                    self.visit.visited.val().children | self.control.family.val();
                self.toggle_row.next = self.path_nodes.read_data.val().row;
                self.toggle_column.next = self.path_nodes.read_data.val().column;
                self.nodes.write.next = self.control.last_step.val();
                self.toggle.next = self.control.last_step.val();
            }
            _ => {}
        }

        self.done.next = self.control.done.val();
        self.is_empty.next = self.control.free.val() == 0;
        self.picked.next = self.chooser.best.val();
    }
}
