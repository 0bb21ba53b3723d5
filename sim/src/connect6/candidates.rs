//! The best few turns of a position, read from the twin's tree.

use sixfold_rules::connect6::Turn;

use super::cell::{Cell, Side};
use super::chooser::{Conclusion, Pair, pairs, proof_at, value_at};
use super::node::{ROOT, Tree};
use crate::analysis::Candidate;

/// The most turns of a line that is not proven. The tree is thin beyond them.
const LINE_TURNS: usize = 5;

/// Up to `count` turns, the search's own choice first.
pub(super) fn read(tree: &Tree, choice: Conclusion, count: usize) -> Vec<Candidate<Turn>> {
    let Conclusion { stones, value, proof } = choice;
    let mut others = pairs(tree, ROOT, Side::Us);
    let mut best = Candidate::new(vec![turn(stones)], value, proof);
    if let Some(place) = others.iter().position(|pair| pair.has(stones)) {
        let pair = others.remove(place);
        best.line.extend(&pair.line(tree)[1..]);
        best.visits = tree[pair.end].visits.into();
        best.is_presumed = proof.is_none() && tree[ROOT].winner.is_some();
    }
    [best].into_iter().chain(others.iter().map(|pair| pair.candidate(tree))).take(count).collect()
}

fn turn([first, second]: [Cell; 2]) -> Turn {
    Turn::Two(first.into(), second.into())
}

impl Pair {
    fn has(&self, [one, other]: [Cell; 2]) -> bool {
        self.stones.contains(&one) && self.stones.contains(&other)
    }

    fn line(&self, tree: &Tree) -> Vec<Turn> {
        let (mut line, mut end) = (vec![turn(self.stones)], self.end);
        while line.len() < LINE_TURNS
            && let Some(next) = pairs(tree, end, Side::at_depth(2 * line.len())).first()
        {
            line.push(turn(next.stones));
            end = next.end;
        }
        line
    }

    fn candidate(&self, tree: &Tree) -> Candidate<Turn> {
        let node = &tree[self.end];
        Candidate {
            is_presumed: node.winner.is_some() && node.presumed,
            visits: node.visits.into(),
            ..Candidate::new(self.line(tree), value_at(node), proof_at(node))
        }
    }
}
