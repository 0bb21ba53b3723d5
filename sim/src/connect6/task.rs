//! The tasks that the tree search hands to a lane, each worked out at once with its cost in scans.

use sixfold_hdl::connect6::sizes::{MAX_CANDIDATES, ODDS_BITS, ODDS_SHIFT, PICKS};
use sixfold_hdl::connect6::{Effort, Weights};

use super::grid::{Cell, Grid, Side};
use super::scan::{Pick, offer};
use super::threat::{Win, prove};

/// A stone that the tree may try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidate {
    pub cell: Cell,
    /// How far its score falls below the best candidate's.
    pub gap: u8,
    /// It blocks a threat, and every defence starts with it or one of its siblings.
    pub forced: bool,
}

/// What a new leaf turned out to be, for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assessment {
    Won(Win),
    /// It must block, so a value would mean little.
    Threatened,
    /// The biased log-odds that it wins.
    Odds(u8),
}

/// The candidate of a rank for the stone that follows `depth` stones from the root.
pub(super) fn rank(
    grid: &Grid,
    weights: &Weights,
    depth: usize,
    rank: u8,
) -> (Option<Candidate>, u32) {
    let (side, second, rank) = (Side::at_depth(depth), depth & 1 == 1, usize::from(rank));
    if grid.has_threat(side.other()) {
        let blocks = grid.blocks(side.other());
        // The best block is offered even if it is not enough, so that a lost side still has a turn.
        let pick = blocks
            .page
            .get(rank)
            .filter(|&&pick| rank == 0 || blocks.suffices(pick, if second { 1 } else { 2 }));
        return (pick.map(|pick| Candidate { cell: pick.cell(), gap: 0, forced: true }), 2);
    }
    let quiet = weights.tree.quiet_candidates(depth < 2);
    if let Some(rank) = rank.checked_sub(quiet.into()) {
        let weights = if second { weights.attack.second } else { weights.attack.first };
        let scans = rank / PICKS + 1;
        let page = (0..scans).fold([Pick::TOP; PICKS], |page, _| {
            grid.attacks(side, weights.into(), 2, 1, page[PICKS - 1])
        });
        let pick = Some(page[rank % PICKS]).filter(|&pick| pick != Pick::NONE);
        let candidate = pick.map(|pick| Candidate { cell: pick.cell(), gap: 0, forced: false });
        return (candidate, scans as u32);
    }
    let mut best = [Pick::NONE; MAX_CANDIDATES as usize];
    let mut cells = 0;
    let weights = if second { weights.quiet.second } else { weights.quiet.first };
    grid.survey(side).picks(weights).for_each(|pick| {
        cells += 1;
        if pick > best[rank] {
            offer(&mut best[..=rank], pick);
        }
    });
    let (cell, gap) = (best[rank].cell(), best[0].score() - best[rank].score());
    let candidate = (rank < cells).then_some(Candidate { cell, gap, forced: false });
    (candidate, (rank.min(cells) / PICKS + 1) as u32)
}

/// Judges a position in which `side` has two stones to lay.
pub(super) fn assess(grid: &mut Grid, weights: &Weights, side: Side) -> (Assessment, u32) {
    let effort: Effort = weights.tree.efforts[0];
    let (win, scans) = prove(grid, side, &weights.attack, effort);
    if let Some(win) = win {
        return (Assessment::Won(win), scans);
    }
    if grid.has_threat(side.other()) {
        return (Assessment::Threatened, scans);
    }
    let value = &weights.value;
    let values = grid.survey(side).values(&value.channels);
    let shares = value.channels.iter().zip(values);
    let sum: i32 = shares.map(|(channel, value)| value as i32 * i32::from(channel.gain)).sum();
    let odds = (sum >> ODDS_SHIFT) + i32::from(value.bias);
    let biased = (odds + (1 << (ODDS_BITS - 1))).clamp(0, (1 << ODDS_BITS) - 1);
    (Assessment::Odds(biased as u8), scans + value.channels.len() as u32)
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
