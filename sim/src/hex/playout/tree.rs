//! The search tree, with the gateware's arithmetic and its room.

use std::cmp::Reverse;
use std::ops::Range;

use sixfold_hdl::hex::constants::{
    BATCH, CHILDREN, DEEPEST, MEAN_FRACTION_BITS, MEMORY_BITS, NODE_BITS, PENALTY_BITS,
    UNTRIED_DISCOUNT, VISIT_BITS,
};

use super::batch::Candidate;
use super::stones::Place;

/// The gateware gives every family the room of a full one, and never uses its last node.
const FAMILIES: usize = ((1 << NODE_BITS) - 1) / CHILDREN;

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    children: Range<usize>,
    visits: u32,
    mean: u32,
}

impl Node {
    /// Wins in a batch, for the side that lays this stone.
    pub fn wins(&self) -> u32 {
        self.mean >> MEAN_FRACTION_BITS
    }

    fn score(&self) -> i64 {
        let tries = self.visits + 1;
        let quarters = 4 * tries.ilog2() + (tries << 2 >> tries.ilog2() & 3);
        i64::from(self.mean) - i64::from(quarters << PENALTY_BITS)
    }

    fn visit(&mut self, value: u32) {
        let step_bits = (self.visits + 1).ilog2().min(MEMORY_BITS);
        self.mean -= self.mean >> step_bits;
        self.mean += value << MEAN_FRACTION_BITS >> step_bits;
        self.visits = (self.visits + 1).min((1 << VISIT_BITS) - 1);
    }
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    root_children: Range<usize>,
    families: usize,
    path: Vec<usize>,
}

impl Tree {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Goes from the root to a leaf, and gives the stones on the way.
    pub fn descend(&mut self) -> impl Iterator<Item = Place> {
        let mut children = self.root_children.clone();
        while let Some(best) = self.first_best(children, Node::score) {
            self.path.push(best);
            children = self.nodes[best].children.clone();
        }
        self.path.iter().map(|&node| self.nodes[node].place)
    }

    /// Takes the leaf's batch, of which the side to move won `wins`, and returns to the root.
    pub fn grow(&mut self, wins: u32, candidates: &[Candidate]) {
        let best = candidates.first().map_or(0, |candidate| candidate.agreement);
        let mut value = (wins + best.saturating_sub(BATCH / 2) / 2).min(BATCH - 1);
        if !candidates.is_empty() && self.path.len() < DEEPEST && self.families < FAMILIES {
            self.families += 1;
            let children = self.nodes.len()..self.nodes.len() + candidates.len();
            self.nodes.extend(candidates.iter().map(|&Candidate { place, agreement }| {
                let estimate = (value + agreement).saturating_sub(best + UNTRIED_DISCOUNT);
                Node { place, children: 0..0, visits: 0, mean: estimate << MEAN_FRACTION_BITS }
            }));
            match self.path.last() {
                Some(&leaf) => self.nodes[leaf].children = children,
                None => self.root_children = children,
            }
        }
        while let Some(node) = self.path.pop() {
            value = BATCH - 1 - value;
            self.nodes[node].visit(value);
        }
    }

    /// The root's most visited child.
    pub fn pick(&self) -> Option<&Node> {
        let best = self.first_best(self.root_children.clone(), |node| (node.visits, node.mean));
        best.map(|best| &self.nodes[best])
    }

    /// The visited children of a node, or of the root, in the order in which they would be picked.
    pub fn tried(&self, parent: Option<&Node>) -> Vec<&Node> {
        let children =
            &self.nodes[parent.map_or(&self.root_children, |node| &node.children).clone()];
        let mut tried: Vec<_> = children.iter().filter(|node| node.visits > 0).collect();
        tried.sort_by_key(|node| Reverse((node.visits, node.mean)));
        tried
    }

    fn first_best<K: Ord>(&self, nodes: Range<usize>, key: impl Fn(&Node) -> K) -> Option<usize> {
        nodes.rev().max_by_key(|&node| key(&self.nodes[node]))
    }
}
