//! Fits the order of quiet stones: a softmax over the cells' scores should favour the stone played.

use sixfold_hdl::connect6::sizes::WEIGHT_BITS;
use sixfold_hdl::connect6::{QuietWeights, WindowWeights};
use sixfold_rules::connect6::{Point, Position};
use sixfold_rules::{Colour, Game};

use super::descent::{Parameter, descend};
use super::{Classes, Fit, TooFewExamples, dot, hold_out, tally};
use crate::connect6::cell::{Cell, Side};
use crate::connect6::grid::Grid;

/// The points of score that make a stone e times as likely.
const TEMPERATURE: f32 = 16.0;
const BATCHES: usize = 1500;

struct Example {
    cells: Vec<(Classes, u16)>,
    played: Classes,
}

impl Example {
    fn new(grid: &Grid, stone: Point) -> Option<Example> {
        let played = grid
            .stones()
            .survey(Side::Us)
            .classes()
            .find(|&(cell, _)| cell == Cell::from(stone))?
            .1;
        (!grid.has_threat(Side::Them)).then(|| Example { cells: tally(grid), played })
    }

    fn shares(&self, weights: &[f32]) -> impl Iterator<Item = (&Classes, f32)> {
        let played = dot(weights, &self.played);
        self.cells.iter().map(move |(classes, alike)| {
            (classes, f32::from(*alike) * ((dot(weights, classes) - played) / TEMPERATURE).exp())
        })
    }

    fn loss(&self, weights: &[f32]) -> f32 {
        self.shares(weights).map(|(_, share)| share).sum::<f32>().ln()
    }

    fn add_gradient(&self, weights: &[f32], gradient: &mut [f32]) {
        let total = self.loss(weights).exp();
        for (classes, share) in self.shares(weights) {
            for ((slope, &count), &played) in gradient.iter_mut().zip(classes).zip(&self.played) {
                *slope += share / total * (f32::from(count) - f32::from(played));
            }
        }
    }
}

/// Fits both stones' weights to the turns of each game's winner, and says how well each fits.
pub fn fit_order(
    weights: &mut QuietWeights,
    games: &[(Position, Colour)],
    seed: u64,
) -> Result<[Fit; 2], TooFewExamples> {
    let mut examples = [Vec::new(), Vec::new()];
    for (game, winner) in games {
        let mut grid = Grid::default();
        for (index, turn) in game.turns().iter().enumerate() {
            let side = if index % 2 == winner.index() { Side::Us } else { Side::Them };
            if let Some(second) =
                turn.second().filter(|_| side == Side::Us && !grid.has_threat(Side::Us))
            {
                // Players lay a turn's stones in either order.
                for [first, second] in [[turn.first(), second], [second, turn.first()]] {
                    examples[0].extend(Example::new(&grid, first));
                    let laid = grid.lay(first.into(), side);
                    examples[1].extend(Example::new(&grid, second));
                    grid.lift(&laid);
                }
            }
            for stone in turn.stones() {
                grid.lay(stone.into(), side);
            }
        }
    }
    Ok([
        fit(&mut weights.first, &examples[0], seed)?,
        fit(&mut weights.second, &examples[1], seed)?,
    ])
}

fn floats(weights: WindowWeights) -> Vec<f32> {
    weights.own.into_iter().chain(weights.other).map(f32::from).collect()
}

fn fit(
    weights: &mut WindowWeights,
    examples: &[Example],
    seed: u64,
) -> Result<Fit, TooFewExamples> {
    let (held_out, training) = hold_out(examples)?;
    let loss = |weights: WindowWeights| {
        let weights = floats(weights);
        held_out.iter().map(|example| f64::from(example.loss(&weights))).sum::<f64>()
            / held_out.len() as f64
    };
    let loss_before = loss(*weights);
    let high = ((1 << WEIGHT_BITS) - 1) as f32;
    let mut parameters: Vec<_> = floats(*weights)
        .into_iter()
        .map(|value| Parameter { value, low: 0.0, high, step: 0.1 })
        .collect();
    descend(&mut parameters, training, BATCHES, seed, |weights, example, gradient| {
        example.add_gradient(weights, gradient)
    });
    for (weight, fitted) in weights.own.iter_mut().chain(&mut weights.other).zip(parameters) {
        *weight = fitted.value.round() as u8;
    }
    Ok(Fit { examples: examples.len(), loss_before, loss_after: loss(*weights), kept: true })
}
