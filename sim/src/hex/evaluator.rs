//! A position's value and candidates: from the network, unless one stone decides it.

use std::cmp::Reverse;

use sixfold_hdl::hex::network::shape::OUTPUT_BITS;
use sixfold_hdl::hex::search::limits::{
    BEST_WEIGHT_LOG, BLOCKING, CANDIDATES, HOPELESS, WINNING, WON,
};
use sixfold_hdl::search::tables::{BONUS_BIAS, MEAN_EVEN, bonus, log};
use sixfold_rules::Proof;

use super::board::{Place, Sight};
use super::network::{Maps, Network};

const MOST_SURPRISAL: u16 = 15;

/// A stone that may be tried.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub place: Place,
    pub surprisal: u16,
}

pub(super) struct Evaluation {
    /// The best first.
    pub edges: Vec<Edge>,
    /// The same cells with their merits, and after them those too hopeless to be candidates.
    pub ranked: Vec<(u16, Place)>,
    /// For the side to move.
    pub mean: u16,
    pub proof: Option<Proof>,
    pub must_block: bool,
}

impl Evaluation {
    /// Each ranked cell's share of their priors, before the rounding that the search works with.
    pub fn priors(&self) -> Vec<(Place, f32)> {
        // A merit counts eighths of an octave.
        let odds = |merit: u16| (f32::from(self.ranked[0].0 - merit) / -8.0).exp2();
        let total: f32 = self.ranked.iter().map(|&(merit, _)| odds(merit)).sum();
        self.ranked.iter().map(|&(merit, place)| (place, odds(merit) / total)).collect()
    }
}

/// The same mean, for the other side.
pub(super) fn opposite(mean: u16) -> u16 {
    2 * MEAN_EVEN - mean
}

/// With `fair`, the candidates are the cells along one side, all alike.
pub(super) fn evaluate(
    network: &Network,
    maps: &mut Maps,
    view: &[Sight],
    fair: bool,
) -> Evaluation {
    let verdict = network.pass(maps, view.iter().map(|sight| sight.planes));
    let merit = |sight: &Sight, &key: &i32| match sight {
        _ if fair => 0,
        Sight { wins: true, .. } => WINNING,
        Sight { blocks: true, .. } => BLOCKING,
        _ => (key + (1 << (OUTPUT_BITS - 1))) as u16,
    };
    let mut ranked: Vec<(u16, Place)> = (view.iter().zip(&verdict.keys))
        .filter(|(sight, _)| sight.empty && (sight.at_side || !fair))
        .map(|(sight, key)| (merit(sight, key), sight.place))
        .collect();
    ranked.sort_by_key(|&(merit, _)| Reverse(merit));
    ranked.truncate(CANDIDATES);

    let (mean, proof) = match ranked[..] {
        [(WINNING, _), ..] => (WON, Some(Proof::Win(1))),
        [(BLOCKING, _), (BLOCKING, _), ..] => (opposite(WON), Some(Proof::Loss(1))),
        _ => (verdict.mean(), None),
    };
    let must_block = matches!(ranked[..], [(BLOCKING, _), ..]);
    Evaluation { edges: with_priors(&ranked), ranked, mean, proof, must_block }
}

/// Scales the priors to sum to one, and rounds their logarithms to half-octaves.
fn with_priors(ranked: &[(u16, Place)]) -> Vec<Edge> {
    let gaps = ranked.iter().map(|&(merit, place)| (ranked[0].0 - merit, place));
    let gaps = gaps.filter(|&(gap, _)| gap < HOPELESS);
    let total = log(gaps.clone().map(|(gap, _)| bonus(BONUS_BIAS + BEST_WEIGHT_LOG - gap)).sum());
    let surprisal = |gap: u16| ((gap + total + 2 - BEST_WEIGHT_LOG) / 4).min(MOST_SURPRISAL);
    gaps.map(|(gap, place)| Edge { place, surprisal: surprisal(gap) }).collect()
}
