//! The search tree, and one visit to it.

use sixfold_hdl::hex::TreeWeights;
use sixfold_hdl::search::tables::{BONUS_BIAS, averaged, bonus, log};

use super::evaluator::{Edge, Evaluation, opposite};
use crate::hex::board::Board;

pub(super) const ROOT: usize = 0;

/// The position after one more stone.
pub(super) struct Node {
    parent: usize,
    pub stone: Edge,
    /// Its candidates, of which the first have become `children`. It has none if the game ends here.
    pub edges: Vec<Edge>,
    pub children: Vec<usize>,
    pub visits: u16,
    /// For the side that laid the stone.
    pub mean: u16,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    weights: TreeWeights,
    /// The root's children are the better the more even they are.
    fair: bool,
}

enum Selection {
    Child(usize),
    Untried(Edge),
    Nothing,
}

impl Node {
    fn new(parent: usize, stone: Edge, evaluation: Evaluation) -> Node {
        let edges = if evaluation.proof.is_some() { Vec::new() } else { evaluation.edges };
        Node {
            parent,
            stone,
            edges,
            children: Vec::new(),
            visits: 1,
            mean: opposite(evaluation.mean),
        }
    }
}

impl Tree {
    pub fn new(root: Evaluation, weights: TreeWeights, fair: bool) -> Tree {
        Tree { nodes: vec![Node::new(ROOT, Edge::default(), root)], weights, fair }
    }

    /// What a mean at the root is worth, once the other side has had the choice of a swap.
    pub fn worth(&self, mean: u16) -> u16 {
        if self.fair { mean.min(opposite(mean)) } else { mean }
    }

    /// Goes down to a new leaf, and takes its value back up. It gives the root's child on that path.
    pub fn visit(&mut self, root: &Board, evaluate: impl FnOnce(&Board) -> Evaluation) -> usize {
        let (mut board, mut here) = (root.clone(), ROOT);
        loop {
            match self.select(here) {
                Selection::Child(child) => {
                    board.lay(self.nodes[child].stone.place);
                    here = child;
                }
                Selection::Untried(stone) => {
                    board.lay(stone.place);
                    let leaf = self.nodes.len();
                    self.nodes.push(Node::new(here, stone, evaluate(&board)));
                    self.nodes[here].children.push(leaf);
                    return self.back_up(leaf);
                }
                Selection::Nothing => {
                    self.nodes[here].visits += 1;
                    return self.back_up(here);
                }
            }
        }
    }

    fn back_up(&mut self, leaf: usize) -> usize {
        let (mut here, mut child, mut result) = (leaf, leaf, self.nodes[leaf].mean);
        while here != ROOT {
            (child, here, result) = (here, self.nodes[here].parent, opposite(result));
            let node = &mut self.nodes[here];
            node.visits += 1;
            node.mean = averaged(node.mean, node.visits, result, 0);
        }
        child
    }

    /// PUCT, in logarithms. Of equals, the oldest child.
    fn select(&self, parent: usize) -> Selection {
        let node = &self.nodes[parent];
        let base = BONUS_BIAS + u16::from(self.weights.exploration) + log(node.visits) / 2;
        let score = |mean: u16, stone: Edge, visits: u16| {
            mean + bonus(base - 4 * stone.surprisal - log(visits + 1))
        };
        let expected = opposite(node.mean).saturating_sub(self.weights.first_visit_penalty);
        let untried = (node.edges.get(node.children.len()))
            .map(|&stone| (score(expected, stone, 0), Selection::Untried(stone)));
        let children = node.children.iter().rev().map(|&child| {
            let Node { mean, stone, visits, .. } = self.nodes[child];
            let mean = if parent == ROOT { self.worth(mean) } else { mean };
            (score(mean, stone, visits), Selection::Child(child))
        });
        let best = untried.into_iter().chain(children).max_by_key(|(score, _)| *score);
        best.map_or(Selection::Nothing, |(_, selection)| selection)
    }
}
