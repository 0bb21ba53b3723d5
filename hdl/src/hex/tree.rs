use rust_hdl::prelude::*;

use super::chooser::Chooser;
use super::constants::{BATCH, CHILDREN, DEEPEST, NODE_BITS};
use super::estimate::Estimate;
use super::nodes::Nodes;
use super::visit::Visit;
use super::words::{Address, Candidate, Coordinate, Count, Node};
use crate::parts::constant;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Walk {
    Idle,
    Descending,
    Picking,
    Valuing,
    Deciding,
    Expanding,
    Rising,
    Visiting,
}

/// The search tree. Each command is a pulse, answered by a pulse of `done`.
///
/// - `descend` goes from the root to a leaf, and lays the stones on the way through `toggle`.
/// - `grow` takes that leaf's batch, gives it children from the candidates while there is room,
///   and carries its value back to the root, lifting the stones.
/// - `pick` leaves the root's most visited child in `picked`.
///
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

    nodes: Nodes,
    chooser: Chooser,
    estimate: Estimate,
    visit: Visit,
    path_nodes: RAM<Node, 5>,
    path_addresses: RAM<Address, 5>,

    walk: DFF<Walk>,
    depth: DFF<Bits<5>>,
    steps_left: DFF<Bits<5>>,
    free: DFF<Address>,
    /// The leaf's new children, until its own node has been written.
    family: DFF<Address>,
    /// For the side that moves at `depth`.
    value: DFF<Count>,
    finished: DFF<Bit>,

    deepest: Constant<Bits<5>>,
    last_child: Constant<Bits<5>>,
    visit_steps: Constant<Bits<5>>,
    last_family: Constant<Address>,
    greatest_value: Constant<Count>,
}

impl Tree {
    pub fn new() -> Self {
        with_defaults!(Self {
            chooser: Chooser::new(),
            estimate: Estimate::new(),
            visit: Visit::new(),
            deepest: constant(DEEPEST),
            last_child: constant(CHILDREN - 1),
            visit_steps: constant(1 + Visit::LATENCY),
            last_family: constant((1 << NODE_BITS) - CHILDREN - 1),
            greatest_value: constant(BATCH - 1);
            clock, cancel, light_at_root, descend, grow, pick, done, is_empty, picked, dark_wins,
            candidate, pop, toggle, toggle_other, toggle_row, toggle_column, nodes, path_nodes,
            path_addresses, walk, depth, steps_left, free, family, value, finished
        })
    }
}

impl Logic for Tree {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, nodes, chooser, estimate, visit);
        dff_setup!(self, clock, walk, depth, steps_left, free, family, value, finished);

        self.chooser.start.next = false;
        self.chooser.first.next = 0.into();
        self.chooser.by_visits.next = self.walk.q.val() == Walk::Picking;
        self.chooser.node.next = self.nodes.node.val();
        self.nodes.address.next = self.chooser.address.val();
        self.nodes.write.next = false;
        self.nodes.written.next = self.estimate.child.val();

        self.path_nodes.write_clock.next = self.clock.val();
        self.path_nodes.write_enable.next = self.chooser.done.val();
        self.path_nodes.write_address.next = self.depth.q.val();
        self.path_nodes.write_data.next = self.chooser.best.val();
        self.path_nodes.read_clock.next = self.clock.val();
        self.path_nodes.read_address.next = self.depth.q.val();
        self.path_addresses.write_clock.next = self.clock.val();
        self.path_addresses.write_enable.next = self.chooser.done.val();
        self.path_addresses.write_address.next = self.depth.q.val();
        self.path_addresses.write_data.next = self.chooser.best_address.val();
        self.path_addresses.read_clock.next = self.clock.val();
        self.path_addresses.read_address.next = self.depth.q.val();

        self.estimate.take.next = self.grow.val();
        self.estimate.dark_wins.next = self.dark_wins.val();
        self.estimate.light_to_move.next = self.light_at_root.val() ^ self.depth.q.val().get_bit(0);
        self.estimate.candidate.next = self.candidate.val();
        self.visit.node.next = self.path_nodes.read_data.val();
        self.visit.value.next = self.value.q.val();

        self.pop.next = false;
        self.toggle.next = false;
        self.toggle_other.next = self.depth.q.val().get_bit(0);
        self.toggle_row.next = self.chooser.best.val().row;
        self.toggle_column.next = self.chooser.best.val().column;
        self.finished.d.next = false;
        self.steps_left.d.next = self.steps_left.q.val() - 1;

        match self.walk.q.val() {
            Walk::Idle => {
                if self.descend.val() && (self.free.q.val() == 0) {
                    self.finished.d.next = true;
                } else if self.descend.val() {
                    self.chooser.start.next = true;
                    self.walk.d.next = Walk::Descending;
                } else if self.pick.val() {
                    self.chooser.start.next = true;
                    self.walk.d.next = Walk::Picking;
                } else if self.grow.val() {
                    self.walk.d.next = Walk::Valuing;
                }
            }
            Walk::Descending => {
                self.chooser.first.next = self.chooser.best.val().children;
                if self.chooser.done.val() {
                    self.toggle.next = true;
                    self.depth.d.next = self.depth.q.val() + 1;
                    if self.chooser.best.val().children != 0 {
                        self.chooser.start.next = true;
                    } else {
                        self.finished.d.next = true;
                        self.walk.d.next = Walk::Idle;
                    }
                }
            }
            Walk::Picking => {
                if self.chooser.done.val() {
                    self.finished.d.next = true;
                    self.walk.d.next = Walk::Idle;
                }
            }
            Walk::Valuing => self.walk.d.next = Walk::Deciding,
            Walk::Deciding => {
                self.value.d.next = self.estimate.value.val();
                self.steps_left.d.next = self.last_child.val();
                self.family.d.next = 0.into();
                self.walk.d.next = Walk::Rising;
                if self.candidate.val().present
                    && (self.depth.q.val() != self.deepest.val())
                    && (self.free.q.val() <= self.last_family.val())
                {
                    self.family.d.next = self.free.q.val();
                    self.walk.d.next = Walk::Expanding;
                }
            }
            Walk::Expanding => {
                self.nodes.address.next = self.free.q.val();
                self.nodes.write.next = true;
                self.free.d.next = self.free.q.val() + 1;
                self.pop.next = true;
                if self.steps_left.q.val() == 0 {
                    self.walk.d.next = Walk::Rising;
                }
            }
            Walk::Rising => {
                self.value.d.next = self.greatest_value.val() - self.value.q.val();
                self.steps_left.d.next = self.visit_steps.val();
                if self.depth.q.val() == 0 {
                    self.finished.d.next = true;
                    self.walk.d.next = Walk::Idle;
                } else {
                    self.depth.d.next = self.depth.q.val() - 1;
                    self.walk.d.next = Walk::Visiting;
                }
            }
            Walk::Visiting => {
                self.nodes.address.next = self.path_addresses.read_data.val();
                self.nodes.written.next = self.visit.visited.val();
                self.nodes.written.next.children =
                    self.visit.visited.val().children | self.family.q.val();
                self.toggle_row.next = self.path_nodes.read_data.val().row;
                self.toggle_column.next = self.path_nodes.read_data.val().column;
                if self.steps_left.q.val() == 0 {
                    self.nodes.write.next = true;
                    self.toggle.next = true;
                    self.family.d.next = 0.into();
                    self.walk.d.next = Walk::Rising;
                }
            }
        }
        if self.cancel.val() {
            self.walk.d.next = Walk::Idle;
            self.depth.d.next = 0.into();
            self.free.d.next = 0.into();
        }

        self.done.next = self.finished.q.val();
        self.is_empty.next = self.free.q.val() == 0;
        self.picked.next = self.chooser.best.val();
    }
}
