//! The value's network in floating point, with its slopes. Its numbers are in the weights file's
//! units, so that rounding them is all that the gateware needs.

use sixfold_hdl::connect6::ValueWeights;
use sixfold_hdl::connect6::sizes::{
    ACTIVATION_MAX, FEATURE_SHIFT, FEATURES, MAX_CHANNELS, ODDS_SHIFT, ODDS_STEPS_PER_NAT,
    SCORE_MAX, TENSIONS, VALUE_FLOOR,
};

use super::Classes;
use crate::train::logistic;

/// Where each kind of number starts among the parameters. The first two have a row of
/// [`MAX_CHANNELS`] for each class of window and for each feature.
pub(super) const WINDOWS: usize = 0;
pub(super) const LINKS: usize = WINDOWS + 6 * MAX_CHANNELS;
pub(super) const GAINS: usize = LINKS + FEATURES * MAX_CHANNELS;
pub(super) const BIAS: usize = GAINS + FEATURES;
pub(super) const BIASES: usize = BIAS + 1;
const PARAMETERS: usize = BIASES + TENSIONS * FEATURES;

const FEATURE_UNIT: f32 = (1 << FEATURE_SHIFT) as f32;
const ODDS_UNIT: f32 = (1 << ODDS_SHIFT) as f32;
const CEILING: f32 = ACTIVATION_MAX as f32;

/// A number for each channel, side by side for the vector unit.
type Row = [f32; MAX_CHANNELS];

/// A quiet position, and the chance that the side to move goes on to win it.
pub(super) struct Example {
    pub cells: Vec<(Classes, u16)>,
    pub tension: usize,
    pub chance: f32,
}

/// What the network makes of an example, a layer at a time.
struct Layers {
    inputs: Row,
    features: [f32; FEATURES],
    chance: f32,
}

/// How far a cell's score in each channel lies above the floor.
#[inline(always)]
fn excesses(windows: &[Row], classes: Classes) -> Row {
    let mut excesses = [-f32::from(VALUE_FLOOR); MAX_CHANNELS];
    for (row, count) in windows.iter().zip(classes) {
        add_multiple(&mut excesses, row, count.into());
    }
    excesses
}

#[inline(always)]
fn add_multiple(sums: &mut Row, terms: &Row, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl Example {
    const MOST_EXCESS: f32 = (SCORE_MAX - VALUE_FLOOR) as f32;

    fn layers(&self, parameters: &[f32]) -> Layers {
        let (windows, links) = parameters[..GAINS].as_chunks().0.split_at(6);
        let mut inputs = [0.0; MAX_CHANNELS];
        for &(classes, alike) in &self.cells {
            for (input, excess) in inputs.iter_mut().zip(excesses(windows, classes)) {
                *input += f32::from(alike) * excess.clamp(0.0, Self::MOST_EXCESS);
            }
        }
        let inputs = inputs.map(|input| input.min(CEILING));
        let biases = &parameters[BIASES + self.tension * FEATURES..];
        let features: [f32; FEATURES] = std::array::from_fn(|feature| {
            let sum: f32 =
                links[feature].iter().zip(inputs).map(|(link, input)| link * input).sum();
            (sum / FEATURE_UNIT + biases[feature]).clamp(0.0, CEILING)
        });
        let shares = features.iter().zip(&parameters[GAINS..BIAS]);
        let total: f32 = shares.map(|(feature, gain)| feature * gain).sum();
        let nats = (total / ODDS_UNIT + parameters[BIAS]) / ODDS_STEPS_PER_NAT as f32;
        Layers { inputs, features, chance: logistic(nats) }
    }

    pub fn loss(&self, parameters: &[f32]) -> f64 {
        let predicted = self.layers(parameters).chance.clamp(1e-4, 1.0 - 1e-4);
        -f64::from(self.chance * predicted.ln() + (1.0 - self.chance) * (1.0 - predicted).ln())
    }

    /// Adds the loss's slope in each parameter, times the steps of the log-odds in a nat.
    pub fn add_gradient(&self, parameters: &[f32], gradient: &mut [f32]) {
        let Layers { inputs, features, chance } = self.layers(parameters);
        let (windows, links) = parameters[..GAINS].as_chunks().0.split_at(6);
        let error = chance - self.chance;
        gradient[BIAS] += error;

        let mut input_slopes = [0.0; MAX_CHANNELS];
        for (index, feature) in features.into_iter().enumerate() {
            gradient[GAINS + index] += error * feature / ODDS_UNIT;
            if feature > 0.0 && feature < CEILING {
                let slope = error * parameters[GAINS + index] / ODDS_UNIT;
                gradient[BIASES + self.tension * FEATURES + index] += slope;
                let link_slopes = &mut gradient[LINKS..].as_chunks_mut().0[index];
                add_multiple(link_slopes, &inputs, slope / FEATURE_UNIT);
                add_multiple(&mut input_slopes, &links[index], slope / FEATURE_UNIT);
            }
        }
        for (slope, input) in input_slopes.iter_mut().zip(inputs) {
            *slope = if input < CEILING { *slope } else { 0.0 };
        }

        let mut window_slopes = [[0.0; MAX_CHANNELS]; 6];
        for &(classes, alike) in &self.cells {
            let mut slopes = excesses(windows, classes);
            for (excess, slope) in slopes.iter_mut().zip(input_slopes) {
                *excess = if *excess > 0.0 && *excess < Self::MOST_EXCESS { slope } else { 0.0 };
            }
            for (row, count) in window_slopes.iter_mut().zip(classes) {
                add_multiple(row, &slopes, f32::from(alike) * f32::from(count));
            }
        }
        for (sum, slope) in gradient.iter_mut().zip(window_slopes.as_flattened()) {
            *sum += slope;
        }
    }
}

/// The parameters. Those of channels that the weights lack are zero, and have no slope.
pub(super) fn flatten(value: &ValueWeights) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    for (index, channel) in value.channels.iter().enumerate() {
        let windows = channel.own.into_iter().chain(channel.other).map(f32::from);
        for (row, number) in windows.chain(channel.links.map(f32::from)).enumerate() {
            parameters[row * MAX_CHANNELS + index] = number;
        }
    }
    parameters[GAINS..BIAS].copy_from_slice(&value.gains.map(f32::from));
    parameters[BIAS] = value.bias.into();
    for (parameter, &bias) in parameters[BIASES..].iter_mut().zip(value.biases.as_flattened()) {
        *parameter = bias.into();
    }
    parameters
}

/// Rounds the parameters into `value`.
pub(super) fn store(parameters: &[f32], value: &mut ValueWeights) {
    let at = |index: usize| parameters[index].round();
    for (index, channel) in value.channels.iter_mut().enumerate() {
        let row = |start: usize, row: usize| at(start + row * MAX_CHANNELS + index);
        channel.own = [0, 1, 2].map(|class| row(WINDOWS, class) as u8);
        channel.other = [3, 4, 5].map(|class| row(WINDOWS, class) as u8);
        channel.links = std::array::from_fn(|feature| row(LINKS, feature) as i8);
    }
    value.gains = std::array::from_fn(|feature| at(GAINS + feature) as i8);
    value.bias = at(BIAS) as i8;
    for (index, bias) in value.biases.as_flattened_mut().iter_mut().enumerate() {
        *bias = at(BIASES + index) as i16;
    }
}

#[cfg(test)]
mod tests {
    use sixfold_hdl::connect6::Weights;
    use sixfold_rules::Game;
    use sixfold_rules::connect6::Position;

    use super::*;
    use crate::connect6::cell::Side;
    use crate::connect6::channels::odds;
    use crate::connect6::grid::Grid;
    use crate::connect6::tune::tally;

    fn example() -> (Grid, Example) {
        let game: Position = "k6 l5m6 l7m8 n7j5 k4k5".parse().unwrap();
        let grid = Grid::of(game.board(), game.to_move());
        let example = Example { cells: tally(&grid), tension: 3, chance: 0.99 };
        (grid, example)
    }

    #[test]
    fn it_gives_the_odds_that_the_twin_does() {
        let ((grid, example), value) = (example(), Weights::default().value);
        let chance = example.layers(&flatten(&value)).chance;
        let steps = (chance / (1.0 - chance)).ln() * ODDS_STEPS_PER_NAT as f32;
        let exact =
            f32::from(odds(&grid.stones().survey(Side::Us), &value, example.tension)) - 128.0;
        assert!((steps - exact).abs() < 1.5, "{steps} and {exact}");
    }

    #[test]
    fn its_slopes_are_those_of_the_loss() {
        let (_, example) = example();
        // Whole numbers would put cells on the floor itself, where the slope has no one value.
        let mut parameters = flatten(&Weights::default().value);
        parameters.iter_mut().for_each(|parameter| *parameter += 0.013);
        let mut gradient = vec![0.0; PARAMETERS];
        example.add_gradient(&parameters, &mut gradient);
        for (index, slope) in gradient.into_iter().enumerate() {
            let loss = |change: f32| {
                let mut changed = parameters.clone();
                changed[index] += change;
                example.loss(&changed)
            };
            let measured = ((loss(0.005) - loss(-0.005)) / 0.01 * ODDS_STEPS_PER_NAT) as f32;
            assert!(
                (slope - measured).abs() < 0.02 + 0.05 * slope.abs(),
                "{index}: {slope} {measured}"
            );
        }
    }
}
