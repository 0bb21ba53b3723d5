use rust_hdl::prelude::*;

use super::limits::CANDIDATES;
use super::steps::Step;
use super::words::{ADDRESS_BITS, Address, Edge, Node, Rank, Verdict};
use crate::parts::constant;
use crate::search::averager::Averager;
use crate::search::words::{Mean, VISIT_BITS};

/// The node that the walker is at, and the result that it carries back up.
///
/// Everything changes in the clock in which a step is `over`. `clear` empties the tree.
#[derive(LogicBlock)]
pub struct Cursor {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub step: Signal<In, Step>,
    pub over: Signal<In, Bit>,
    /// The node at `here`, from the memory.
    pub read: Signal<In, Node>,
    /// What the selector chose: a child, or with 0 the candidate.
    pub best_child: Signal<In, Address>,
    pub untried: Signal<In, Edge>,
    pub leaf: Signal<In, Verdict>,

    pub here: Signal<Out, Address>,
    pub node: Signal<Out, Node>,
    pub write: Signal<Out, Bit>,
    pub written: Signal<Out, Node>,
    pub tree_empty: Signal<Out, Bit>,

    address: DFF<Address>,
    held: DFF<Node>,
    free: DFF<Address>,
    /// For the side that laid the stone of the node that it is for.
    result: DFF<Mean>,
    averager: Averager,
    blank: Constant<Node>,
    all_tried: Constant<Rank>,
}

impl Default for Cursor {
    fn default() -> Self {
        with_defaults!(Self {
            blank: Constant::new(Node { visits: 1.into(), ..Node::default() }),
            all_tried: constant(CANDIDATES),
            averager: Averager::new(0);
            clock, clear, step, over, read, best_child, untried, leaf, here,
            node, write, written, tree_empty, address, held, free, result
        })
    }
}

impl Logic for Cursor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, averager);
        dff_setup!(self, clock, address, held, free, result);
        self.averager.mean.next = self.held.q.val().mean;
        self.averager.visits.next = bit_cast::<VISIT_BITS, ADDRESS_BITS>(self.held.q.val().visits);
        self.averager.result.next = self.result.q.val();
        self.write.next = self.step.val() == Step::Storing || self.step.val() == Step::Linking;
        self.written.next = self.held.q.val();

        // What a step loads is right only in its last clock, and nothing looks before that.
        match self.step.val() {
            Step::Idle => {
                self.address.d.next = 0.into();
                self.held.d.next = self.blank.val();
            }
            Step::Entering => self.held.d.next = self.read.val(),
            Step::Selecting => {
                self.result.d.next = self.held.q.val().mean;
                if self.over.val() && self.best_child.val() != 0 {
                    self.address.d.next = self.best_child.val();
                }
            }
            Step::Linking => {
                self.written.next.newest_child = self.free.q.val();
                self.written.next.tried = self.held.q.val().tried + 1;
                self.held.d.next = self.blank.val();
                self.held.d.next.parent = self.address.q.val();
                self.held.d.next.older_sibling = self.held.q.val().newest_child;
                self.held.d.next.row = self.untried.val().row;
                self.held.d.next.column = self.untried.val().column;
                self.held.d.next.surprisal = self.untried.val().surprisal;
                self.address.d.next = self.free.q.val();
            }
            Step::Evaluating => {
                self.free.d.next = self.address.q.val() + 1;
                self.result.d.next = !self.leaf.val().mean + 1;
                self.held.d.next.mean = !self.leaf.val().mean + 1;
                if self.over.val() && (self.leaf.val().won || self.leaf.val().lost) {
                    self.held.d.next.tried = self.all_tried.val();
                }
            }
            Step::Storing => {
                self.address.d.next = self.held.q.val().parent;
                self.result.d.next = !self.result.q.val() + 1;
            }
            Step::Fetching => {
                self.held.d.next = self.read.val();
                self.held.d.next.visits = self.read.val().visits + 1;
            }
            Step::Averaging => {
                if self.over.val() {
                    self.held.d.next.mean = self.averager.moved.val();
                }
            }
            _ => {}
        }
        if self.clear.val() {
            self.free.d.next = 0.into();
        }
        self.here.next = self.address.q.val();
        self.node.next = self.held.q.val();
        self.tree_empty.next = self.free.q.val() == 0;
    }
}
