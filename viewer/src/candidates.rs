//! The best few turns of a position in either game, by searches that go deeper and deeper.

use sixfold_rules::Colour;
use sixfold_rules::record::Record;
use sixfold_sim::Candidate;

use crate::{Finding, Study};

/// The budgets of the searches in turn, in hundredths of the last.
const DEPTHS: [u64; 5] = [1, 4, 12, 36, 100];

/// A game in which the twin can rank turns.
pub trait Candidates: Study {
    /// Up to `count` turns from where the record stops, the best first; none if the board shows
    /// the game's end. After a half turn they all begin with its stone. The search ends early if
    /// `stop` says so.
    fn candidates(
        record: &Record<Self>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Vec<Finding<Self::Turn>>;
}

/// Ever deeper searches up to `budget`, each with its own budget. They end at a proof.
pub fn deepen<G: Candidates>(
    record: &Record<G>,
    budget: u32,
    count: usize,
    mut stop: impl FnMut() -> bool,
) -> impl Iterator<Item = (u32, Vec<Finding<G::Turn>>)> {
    let mut is_settled = false;
    DEPTHS.into_iter().map_while(move |depth| {
        if is_settled || stop() {
            return None;
        }
        let budget = (u64::from(budget) * depth).div_ceil(100) as u32;
        let found = G::candidates(record, budget, count, &mut stop);
        is_settled = found.first().is_none_or(|best| best.proof.is_some());
        Some((budget, found))
    })
}

pub(crate) fn findings<T: Copy>(found: Vec<Candidate<T>>, to_move: Colour) -> Vec<Finding<T>> {
    let finding = |Candidate { line, value, proof, .. }| Finding::new(line, value, proof, to_move);
    found.into_iter().filter_map(finding).collect()
}
