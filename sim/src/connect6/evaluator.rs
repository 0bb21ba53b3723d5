//! What judges a quiet position and orders its stones: the network, or else scans.

use sixfold_hdl::connect6::network::shape::PAGE;
use sixfold_hdl::connect6::sizes::{MAX_SURPRISAL, PICKS};
use sixfold_hdl::connect6::{Profile, Weights};

use super::cell::Side;
use super::channels;
use super::grid::Grid;
use super::network::Network;
use super::pages::{Candidate, Page};
use super::threat::Win;

/// What a new leaf turned out to be, for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assessment {
    Won(Win),
    /// It must block, so a value would mean little.
    Threatened,
    /// The biased log-odds that it wins, and from a network its first candidates too.
    Odds(u8, Option<Page>),
}

/// The candidate of a rank, if there is one, and the page that a network found it on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    pub candidate: Option<Candidate>,
    pub page: Option<Page>,
}

impl From<Option<Candidate>> for Ranking {
    fn from(candidate: Option<Candidate>) -> Ranking {
        Ranking { candidate, page: None }
    }
}

/// Each answer comes with its scans, among which a pass counts as one.
pub(super) enum Evaluator<'a> {
    Scans(&'a Weights),
    Network(Box<Network>),
}

impl<'a> Evaluator<'a> {
    pub fn new(profile: &Profile, weights: &'a Weights, seed: u16) -> Self {
        match profile.network(weights) {
            Some(network) => Evaluator::Network(Box::new(Network::new(network, seed))),
            None => Evaluator::Scans(weights),
        }
    }

    /// The odds of `side`, which has both stones of a turn to lay.
    pub fn value(&mut self, grid: &Grid, side: Side, tension: usize) -> (Assessment, u32) {
        match self {
            Evaluator::Scans(Weights { value, .. }) => {
                let odds = channels::odds(&grid.stones().survey(side), value, tension);
                (Assessment::Odds(odds, None), value.channels.len() as u32)
            }
            Evaluator::Network(network) => {
                let pass = network.pass(grid.stones(), side, false);
                (Assessment::Odds(pass.odds(tension), Some(pass.page(0))), 1)
            }
        }
    }

    /// The quiet candidate of a rank.
    pub fn rank(&mut self, grid: &Grid, side: Side, second: bool, rank: usize) -> (Ranking, u32) {
        match self {
            Evaluator::Scans(weights) => rank_by_score(grid, weights, side, second, rank),
            Evaluator::Network(network) => {
                let page = network.pass(grid.stones(), side, second).page(rank / PAGE);
                // It took a scan to see that there was nothing to block.
                (Ranking { candidate: page.candidate(rank), page: Some(page) }, 2)
            }
        }
    }
}

fn rank_by_score(
    grid: &Grid,
    Weights { quiet, tree, .. }: &Weights,
    side: Side,
    second: bool,
    rank: usize,
) -> (Ranking, u32) {
    let picks = grid.stones().survey(side).picks(if second { quiet.second } else { quiet.first });
    let (mut passed, mut best_score) = (0, 0);
    for pick in picks.ranked() {
        best_score = pick.score().max(best_score);
        if passed == rank {
            let surprisal = ((best_score - pick.score()) >> tree.gap_shift).min(MAX_SURPRISAL);
            let candidate = Candidate { cell: pick.cell(), surprisal, forced: false };
            return (Some(candidate).into(), (rank / PICKS + 1) as u32);
        }
        passed += 1;
    }
    (None.into(), (passed / PICKS + 1) as u32)
}
