//! What the engine sees in a position, for people to look at.

use sixfold_hdl::connect6::Weights;
use sixfold_hdl::connect6::network::NetworkWeights;
use sixfold_hdl::connect6::network::shape::PAGE;
use sixfold_rules::connect6::{Point, Position, WINDOW};
use sixfold_rules::{Colour, Game};

use super::cell::Side;
use super::grid::{Grid, cell_on, holding, ones};
use super::network::Network;

/// The cells that have a prior worth showing.
const PRIORS: usize = 4 * PAGE;

/// The windows in which `colour` has a threat.
pub fn threats(game: &Position, colour: Colour) -> Vec<[Point; WINDOW]> {
    let mut windows = Vec::new();
    Grid::of(game.board(), colour).each_threat_line(Side::Us, |number, line| {
        for start in ones(holding(line.windows[Side::Us as usize], 4).into()) {
            windows.push(std::array::from_fn(|step| cell_on(number, start + step as u32).into()));
        }
    });
    windows
}

/// The network's likeliest cells for the coming stone, the best first, each with its share of their
/// priors. With `first`, that stone is laid and they are for the turn's second.
pub fn priors(game: &Position, first: Option<Point>) -> Vec<(Point, f32)> {
    Weights::default().network.map_or(Vec::new(), |weights| shares(&weights, game, first))
}

/// The same as [`priors`], of any network.
pub(super) fn shares(
    weights: &NetworkWeights,
    game: &Position,
    first: Option<Point>,
) -> Vec<(Point, f32)> {
    let mut board = *game.board();
    first.into_iter().for_each(|first| board.set(first, Some(game.to_move())));
    let mut network = Network::new(weights, 0);
    let pass = network.pass(Grid::of(&board, game.to_move()).stones(), Side::Us, first.is_some());
    // A surprisal counts half-octaves below the best.
    let odds: Vec<_> = (0..PRIORS)
        .map_while(|rank| pass.page(rank / PAGE).candidate(rank))
        .map(|found| (found.cell.into(), (f32::from(found.surprisal) / -2.0).exp2()))
        .collect();
    let total: f32 = odds.iter().map(|(_, odds)| odds).sum();
    odds.into_iter().map(|(point, odds)| (point, odds / total)).collect()
}
