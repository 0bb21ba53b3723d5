//! A search beyond the board's limits, in one tree that many threads grow.

use sixfold_hdl::hex::Design;
use sixfold_rules::hex::Turn;

use super::analysis::read;
use super::board::Board;
use super::evaluator::Evaluation;
use super::tree::{Node, ROOT, Tree};
use super::twin::HexTwin;
use crate::analysis::shared::{SharedTree, grow};
use crate::analysis::{Analysis, Room};

/// Grows the `tree` of the position `root` until its `room` is used, or `watch` says to stop.
pub(super) fn search(
    design: &Design,
    tree: Tree,
    root: Board,
    room: Room,
    watch: &mut dyn FnMut(Analysis<Turn>) -> bool,
) -> Analysis<Turn> {
    let (most_nodes, visit_scans) = (room.bytes / Node::MOST_BYTES, design.visit_scans());
    let lane =
        |_| Lane { twin: HexTwin::new(design), board: root.clone(), leaf: ROOT, found: None };
    grow(Search { tree, root: root.clone(), most_nodes, visit_scans }, room, lane, watch)
}

struct Search {
    tree: Tree,
    root: Board,
    most_nodes: usize,
    visit_scans: u32,
}

struct Lane {
    twin: HexTwin,
    /// The position at `leaf`.
    board: Board,
    leaf: usize,
    found: Option<Evaluation>,
}

impl SharedTree for Search {
    type Turn = Turn;
    type Lane = Lane;

    fn serve(&mut self, lane: &mut Lane) -> bool {
        if let Some(found) = lane.found.take() {
            self.tree.back_up(lane.leaf, Some(found));
        }
        lane.board = self.root.clone();
        let Some(leaf) = self.tree.descend(&mut lane.board) else { return false };
        lane.leaf = leaf;
        let is_new = self.tree.nodes[leaf].visits == 0;
        if !is_new {
            self.tree.back_up(leaf, None);
        }
        is_new
    }

    fn work(lane: &mut Lane) {
        // The network's errors differ between a board and its half turn, so it sees both.
        lane.found = Some(lane.twin.evaluate(&lane.board, lane.leaf % 2 == 1, false));
    }

    fn is_answerable(&self) -> bool {
        self.tree.nodes[ROOT].visits > 1
    }

    fn has_ended(&self) -> bool {
        self.is_answerable() && self.tree.nodes.len() >= self.most_nodes
    }

    fn analysis(&self) -> Analysis<Turn> {
        let scans = self.tree.nodes[ROOT].visits * u64::from(self.visit_scans);
        Analysis::new(scans, read(&self.tree)).full_if(self.has_ended())
    }
}
