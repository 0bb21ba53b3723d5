//! Chooses among a node's children and its next untried candidate, by PUCT in logarithms.

use sixfold_hdl::connect6::{TreeWeights, tables};
use sixfold_hdl::search::tables::puct_bonus;

use super::cell::Side;
use super::node::{Address, Tree, seen_by};
use crate::visits::log;

pub(super) enum Selection {
    /// Claim the next candidate.
    Untried,
    Child(Address),
    /// Every candidate that is not refuted is with another lane.
    Nothing,
}

pub(super) struct Selected {
    pub selection: Selection,
    /// The parent's mean, pulled towards its best child's.
    pub pulled: u16,
    /// Those that were weighed.
    pub children: u32,
}

pub(super) fn select(
    tree: &Tree,
    parent: Address,
    mover: Side,
    may_claim: bool,
    weights: &TreeWeights,
) -> Selected {
    let node = &tree[parent];
    let parent_log = log(node.visits);
    let score = |mean: u16, surprisal: u8, visits: u32| {
        mean + puct_bonus(weights.exploration, parent_log, surprisal, log(tree.one_more(visits)))
    };
    let mut best: Option<(u16, Address)> = None;
    let (mut best_mean, mut children) = (None, 0);
    // The untried candidate is no likelier than any child.
    let mut surprisal = tables::least_surprisal(node.tried);
    for (address, child) in tree.children(parent) {
        children += 1;
        surprisal = surprisal.max(child.surprisal);
        if child.winner.is_none() {
            let mean = seen_by(mover, child.mean);
            let score = score(mean, child.surprisal, child.visits);
            if best.is_none_or(|(best, _)| score >= best) {
                best = Some((score, address));
            }
            best_mean = best_mean.max(Some(mean));
        }
    }
    let mean = seen_by(mover, node.mean);
    let untried = score(mean.saturating_sub(weights.first_visit_penalty), surprisal, 0);
    let selection = match best {
        Some((score, child)) if !may_claim || score >= untried => Selection::Child(child),
        _ if may_claim => Selection::Untried,
        _ => Selection::Nothing,
    };
    let pulled = seen_by(mover, tables::pulled(mean, best_mean.unwrap_or(mean)));
    Selected { selection, pulled, children }
}
