//! The search tree, and the two halves of a visit to it.

use sixfold_hdl::hex::TreeWeights;
use sixfold_hdl::hex::search::limits::CANDIDATES;
use sixfold_hdl::search::tables::{averaged, puct_bonus};

use super::board::Board;
use super::evaluator::{Edge, Evaluation, opposite};
use crate::visits::{log, narrow};

pub(super) const ROOT: usize = 0;

/// The position after one more stone.
#[derive(Default)]
pub(super) struct Node {
    parent: usize,
    pub stone: Edge,
    /// Its candidates, of which the first have become `children`. It has none if the game ends here.
    pub edges: Vec<Edge>,
    pub children: Vec<usize>,
    /// Those that are over. Zero until the node has been evaluated.
    pub visits: u64,
    /// Visits of other lanes that are under way. The gateware makes one at a time.
    pending: u16,
    /// For the side that laid the stone.
    pub mean: u16,
    /// The sum of its visits' results.
    total: u64,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    weights: TreeWeights,
    /// The root's children are the better the more even they are.
    fair: bool,
    /// See [`Tree::widened`].
    shown: Option<usize>,
    /// For the timing model: the nodes that all its visits went through, and their children.
    pub levels: u64,
    pub weighed: u64,
}

enum Selection {
    Child(usize),
    Untried(Edge),
}

impl Node {
    /// With what it has on the heap.
    pub const MOST_BYTES: usize =
        size_of::<Node>() + CANDIDATES * (size_of::<Edge>() + size_of::<usize>());
}

impl Tree {
    pub fn new(root: Evaluation, weights: TreeWeights, fair: bool) -> Tree {
        let nodes = vec![Node { pending: 1, ..Node::default() }];
        let mut tree = Tree { nodes, weights, fair, shown: None, levels: 0, weighed: 0 };
        tree.back_up(ROOT, Some(root));
        tree
    }

    /// For a search beyond the board's. Its means are of all their visits, where the gateware's
    /// forget all but the last few hundred, and it does not neglect the stones that will be `shown`.
    pub fn widened(self, shown: usize) -> Tree {
        Tree { shown: Some(shown), ..self }
    }

    /// What a mean at the root is worth, once the other side has had the choice of a swap.
    pub fn worth(&self, mean: u16) -> u16 {
        if self.fair { mean.min(opposite(mean)) } else { mean }
    }

    /// Lays the stones down to a new leaf, or to one at which the game ends. `None` if all the
    /// leaves that way are with other lanes.
    pub fn descend(&mut self, board: &mut Board) -> Option<usize> {
        let mut here = ROOT;
        while !self.nodes[here].edges.is_empty() {
            self.levels += 1;
            self.weighed += self.nodes[here].children.len() as u64;
            here = match self.neglected(here).or_else(|| self.select(here))? {
                Selection::Child(child) => child,
                Selection::Untried(stone) => {
                    let leaf = self.nodes.len();
                    self.nodes.push(Node { parent: here, stone, ..Node::default() });
                    self.nodes[here].children.push(leaf);
                    leaf
                }
            };
            board.lay(self.nodes[here].stone.place);
        }
        let leaf = here;
        loop {
            self.nodes[here].pending += 1;
            if here == ROOT {
                return Some(leaf);
            }
            here = self.nodes[here].parent;
        }
    }

    /// Takes the leaf's value up, which a new leaf gets from its `evaluation`. It gives the root's
    /// child on that path.
    pub fn back_up(&mut self, leaf: usize, evaluation: Option<Evaluation>) -> usize {
        if let Some(Evaluation { edges, mean, proof, .. }) = evaluation {
            self.nodes[leaf].edges = if proof.is_some() { Vec::new() } else { edges };
            self.nodes[leaf].mean = opposite(mean);
        }
        let (mut here, mut child, mut result) = (leaf, leaf, self.nodes[leaf].mean);
        loop {
            let node = &mut self.nodes[here];
            node.pending -= 1;
            node.visits += 1;
            node.total += u64::from(result);
            node.mean = match self.shown {
                Some(_) => (node.total / node.visits) as u16,
                None => averaged(node.mean, narrow(node.visits), result, 0),
            };
            if here == ROOT {
                return child;
            }
            (child, here, result) = (here, node.parent, opposite(result));
        }
    }

    /// A stone that will be shown gets the root of all the visits at least, so that its value means
    /// something.
    fn neglected(&self, parent: usize) -> Option<Selection> {
        let (shown, root) = (self.shown.filter(|_| parent == ROOT)?, &self.nodes[ROOT]);
        let is_neglected = |&child: &usize| {
            let Node { visits, pending, .. } = self.nodes[child];
            pending == 0 && visits < root.visits.isqrt()
        };
        match root.edges.get(root.children.len()) {
            Some(&stone) if root.children.len() < shown => Some(Selection::Untried(stone)),
            _ => root.children.iter().copied().take(shown).find(is_neglected).map(Selection::Child),
        }
    }

    /// PUCT, in logarithms. Of equals, the oldest child.
    fn select(&self, parent: usize) -> Option<Selection> {
        let node = &self.nodes[parent];
        let (exploration, parent_log) = (self.weights.exploration, log(node.visits));
        let score = |mean: u16, stone: Edge, visits: u64| {
            mean + puct_bonus(exploration, parent_log, stone.surprisal as u8, log(visits + 1))
        };
        let expected = opposite(node.mean).saturating_sub(self.weights.first_visit_penalty);
        let untried = (node.edges.get(node.children.len()))
            .map(|&stone| (score(expected, stone, 0), Selection::Untried(stone)));
        let children = node.children.iter().rev().filter_map(|&child| {
            let Node { mean, stone, visits, pending, .. } = self.nodes[child];
            let mean = if parent == ROOT { self.worth(mean) } else { mean };
            // A visit that is under way counts as a loss, so that the lanes spread out.
            let tries = (visits > 0).then(|| visits + u64::from(pending))?;
            let mean = if pending == 0 { mean } else { (u64::from(mean) * visits / tries) as u16 };
            Some((score(mean, stone, tries), Selection::Child(child)))
        });
        let best = untried.into_iter().chain(children).max_by_key(|(score, _)| *score);
        best.map(|(_, selection)| selection)
    }
}
