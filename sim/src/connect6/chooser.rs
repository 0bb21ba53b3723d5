//! Picks the turn to play from the tree's first two levels.

use std::cmp::Reverse;

use sixfold_hdl::connect6::sizes::{MEAN_EVEN, VALUE_SHIFT};
use sixfold_rules::{Proof, Report};

use super::cell::{Cell, Side};
use super::node::{Address, Node, ROOT, Tree, mean_of, seen_by};
use super::threat::Win;
use crate::visits::trusted;

/// The end of a search.
pub(super) struct Conclusion {
    pub stones: [Cell; 2],
    pub value: i16,
    pub proof: Option<Proof>,
}

impl From<Win> for Conclusion {
    fn from(Win { turns, stones }: Win) -> Conclusion {
        Conclusion { stones, value: Report::CERTAIN, proof: Some(Proof::Win(turns)) }
    }
}

pub(super) fn proof_at(node: &Node) -> Option<Proof> {
    node.winner.filter(|_| !node.presumed).map(|winner| match winner {
        Side::Us => Proof::Win(node.distance),
        Side::Them => Proof::Loss(node.distance),
    })
}

/// What is reported of a node, unless there is a proof.
pub(super) fn value_at(node: &Node) -> i16 {
    (node.winner.map_or(node.mean, mean_of) as i16 - MEAN_EVEN as i16) >> VALUE_SHIFT
}

/// Of a turn by `side` that ends at `node`: the shortest win, or else the best mean with a bonus for
/// its visits, or else the longest loss. A proof is trusted above a presumption.
fn merit(node: &Node, side: Side) -> (u8, u16, u16) {
    match node.winner {
        Some(winner) if winner == side => (2, u16::from(!node.presumed), !u16::from(node.distance)),
        None => (1, trusted(seen_by(side, node.mean), node.visits), 0),
        Some(_) => (0, u16::from(node.presumed), u16::from(node.distance)),
    }
}

/// A turn in the tree: two stones, and the node of the second.
pub(super) struct Pair {
    pub stones: [Cell; 2],
    pub end: Address,
}

/// The turns of `side` from a node, its best first.
pub(super) fn pairs(tree: &Tree, from: Address, side: Side) -> Vec<Pair> {
    let after = |(address, first): (Address, &Node)| {
        let first = first.cell;
        tree.children(address).map(move |(end, second)| Pair { stones: [first, second.cell], end })
    };
    let mut all: Vec<_> = tree.children(from).flat_map(after).collect();
    all.sort_by_key(|pair| Reverse(merit(&tree[pair.end], side)));
    all
}

pub(super) fn choose_turn(tree: &Tree) -> Conclusion {
    let turns = pairs(tree, ROOT, Side::Us);
    let best = turns.first().expect("a search goes on until it has a turn");
    let proof = proof_at(&tree[ROOT]);
    let value = match proof {
        Some(Proof::Win(_)) => Report::CERTAIN,
        Some(Proof::Loss(_)) => -Report::CERTAIN,
        None => value_at(&tree[best.end]),
    };
    Conclusion { stones: best.stones, value, proof }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_better_mean_outweighs_twice_the_visits_but_not_a_hundred_times() {
        let turn = |mean, visits| merit(&Node { mean, visits, ..Node::default() }, Side::Us);
        assert!(turn(5000, 500) > turn(4500, 1000));
        assert!(turn(5000, 10) < turn(4500, 1000));
    }
}
