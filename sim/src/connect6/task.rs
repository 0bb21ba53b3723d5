//! The tasks that the tree search hands to a lane, each worked out at once with its cost in scans.

use sixfold_hdl::connect6::sizes::PICKS;
use sixfold_hdl::connect6::{Effort, Weights, tables};

use super::cell::Side;
use super::evaluator::{Assessment, Evaluator, Ranking};
use super::grid::Grid;
use super::pages::Candidate;
use super::scan::{Packed, Pick};
use super::threat::{Win, prove};

/// The candidate of a rank for the stone that follows `depth` stones from the root.
pub(super) fn rank(
    grid: &Grid,
    weights: &Weights,
    evaluator: &mut Evaluator,
    depth: usize,
    rank: u8,
) -> (Ranking, u32) {
    let (side, second, rank) = (Side::at_depth(depth), depth & 1 == 1, usize::from(rank));
    if grid.has_threat(side.other()) {
        let blocks = grid.blocks(side.other());
        // The best block is offered even if it is not enough, so that a lost side still has a turn.
        let pick = blocks
            .page
            .get(rank)
            .filter(|&&pick| rank == 0 || blocks.suffices(pick, if second { 1 } else { 2 }));
        return (
            pick.map(|pick| Candidate { cell: pick.cell(), surprisal: 0, forced: true }).into(),
            2,
        );
    }
    let quiet = weights.tree.quiet_candidates(depth);
    if let Some(rank) = rank.checked_sub(quiet.into()) {
        let weights = if second { weights.attack.second } else { weights.attack.first };
        let scans = rank / PICKS + 1;
        let page = (0..scans).fold([Pick::TOP; PICKS], |page, _| {
            grid.attacks(side, Packed::new(weights, 0), 2, 1, page[PICKS - 1], |_| true)
        });
        let pick = Some(page[rank % PICKS]).filter(|&pick| pick != Pick::NONE);
        let candidate =
            pick.map(|pick| Candidate { cell: pick.cell(), surprisal: 0, forced: false });
        return (candidate.into(), scans as u32);
    }
    evaluator.rank(grid, side, second, rank)
}

/// Judges the position at the end of a turn, `depth` stones from the root.
pub(super) fn assess(
    grid: &mut Grid,
    weights: &Weights,
    evaluator: &mut Evaluator,
    depth: usize,
) -> (Assessment, u32) {
    let (side, effort) = (Side::at_depth(depth), weights.tree.effort(0, depth == 2));
    let (win, scans) = prove(grid, side, &weights.attack, effort);
    if let Some(win) = win {
        return (Assessment::Won(win), scans);
    }
    if grid.has_threat(side.other()) {
        return (Assessment::Threatened, scans);
    }
    let (assessment, more) = evaluator.value(grid, side, tables::tension(scans));
    (assessment, scans + more)
}

/// Searches for a win at the root, with its stones even if they are the two that make six.
pub(super) fn solve(grid: &mut Grid, weights: &Weights, effort: Effort) -> (Option<Win>, u32) {
    match prove(grid, Side::Us, &weights.attack, effort) {
        (Some(Win { turns: 1, .. }), scans) => {
            let first = grid.blocks(Side::Us).page[0].cell();
            grid.lay(first, Side::Us);
            (Some(Win { turns: 1, stones: [first, grid.sixth_stone(Side::Us)] }), scans + 2)
        }
        other => other,
    }
}
