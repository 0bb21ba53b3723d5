use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::cursor::Cursor;
use super::edges::Edges;
use super::ports::{CandidateSink, PathSource};
use super::selector::Selector;
use super::steps::{Step, Steps};
use super::words::{ADDRESS_BITS, Node, Verdict};
use crate::hex::TreeWeights;
use crate::parts::FarRam;

/// The nodes in a bank of the memory.
const BANK: usize = 1 << 12;

/// The tree, and one visit to it: down by PUCT to a new leaf, and its value back up.
///
/// `visit` and `done` are pulses. On the way down it lays a `path`, and at the leaf it pulses
/// `evaluate` once that has settled. Each node on the way up is shown as `node`; `child_stored`
/// marks the root's child. `cancel` empties the tree.
#[derive(LogicBlock)]
pub struct Walker {
    pub clock: Signal<In, Clock>,
    pub visit: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub fair_root: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub at_root: Signal<Out, Bit>,
    pub node: Signal<Out, Node>,
    pub child_stored: Signal<Out, Bit>,

    pub path: PathSource,
    pub evaluate: Signal<Out, Bit>,
    pub candidates: CandidateSink,
    pub verdict: Signal<In, Verdict>,

    steps: Steps,
    cursor: Cursor,
    selector: Selector,
    nodes: FarRam<Node, ADDRESS_BITS>,
    edges: Edges,
    /// A clock behind `at_root`, which is soon enough for most uses.
    is_root: DFF<Bit>,
    /// The board and the network lie far off, so their pulses start from registers.
    laying: DFF<Bit>,
    evaluating: DFF<Bit>,
}

impl Walker {
    pub fn new(size: Size, weights: TreeWeights, nodes: usize) -> Self {
        with_defaults!(Self {
            selector: Selector::new(weights),
            nodes: FarRam::new(nodes, BANK),
            edges: Edges::new(size, nodes);
            clock, visit, cancel, fair_root, done, at_root, node, child_stored, path, evaluate,
            candidates, verdict, steps, cursor, is_root, laying, evaluating
        })
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, steps, cursor, selector, nodes, edges, is_root, laying, evaluating);
        self.at_root.next = self.cursor.here.val() == 0;
        self.is_root.d.next = self.at_root.val();
        self.steps.visit.next = self.visit.val();
        self.steps.cancel.next = self.cancel.val();
        self.steps.tree_empty.next = self.cursor.tree_empty.val();
        self.steps.at_root.next = self.is_root.q.val();
        self.steps.selected.next = self.selector.done.val();
        self.steps.chose_child.next = self.selector.best.val() != 0;
        self.steps.has_choice.next = self.selector.has_choice.val();
        self.steps.settled.next = self.path.settled.val();
        self.steps.evaluated.next = self.verdict.val().done;

        self.cursor.clear.next = self.cancel.val();
        self.cursor.step.next = self.steps.step.val();
        self.cursor.over.next = self.steps.over.val();
        self.cursor.read.next = self.nodes.word.val();
        self.cursor.best_child.next = self.selector.best.val();
        self.cursor.untried.next = self.edges.read.val();
        self.cursor.leaf.next = self.verdict.val();

        self.selector.start.next =
            self.steps.fresh.val() && self.steps.step.val() == Step::Selecting;
        self.selector.cancel.next = self.cancel.val();
        self.selector.fair.next = self.fair_root.val() && self.is_root.q.val();
        self.selector.parent.next = self.cursor.node.val();
        self.selector.untried.next = self.edges.read.val();
        self.selector.child.next = self.nodes.word.val();

        self.nodes.write.next = self.cursor.write.val();
        self.nodes.written.next = self.cursor.written.val();
        self.nodes.address.next = self.cursor.here.val();
        if self.steps.step.val() == Step::Selecting {
            self.nodes.address.next = self.selector.address.val();
        }
        self.edges.node.next = self.cursor.here.val();
        self.edges.tried.next = self.cursor.node.val().tried;
        CandidateSink::link(&mut self.candidates, &mut self.edges.candidates);

        self.path.lay.next = self.laying.q.val();
        self.laying.d.next = self.steps.fresh.val()
            && !self.at_root.val()
            && (self.steps.step.val() == Step::Selecting
                || self.steps.step.val() == Step::Settling);
        self.path.row.next = self.cursor.node.val().row;
        self.path.column.next = self.cursor.node.val().column;
        self.evaluate.next = self.evaluating.q.val();
        self.evaluating.d.next =
            self.steps.fresh.val() && self.steps.step.val() == Step::Evaluating;
        self.node.next = self.cursor.node.val();
        self.child_stored.next = self.steps.step.val() == Step::Storing
            && !self.is_root.q.val()
            && self.cursor.node.val().parent == 0;
        self.done.next = self.steps.done.val();
    }
}
