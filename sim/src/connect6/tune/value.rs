//! Fits the value: a network with one hidden layer, whose units are scans.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::sizes::{
    GAIN_BITS, MAX_CHANNELS, ODDS_SHIFT, ODDS_STEPS_PER_NAT, SCORE_MAX, VALUE_FLOOR, WEIGHT_BITS,
};
use sixfold_hdl::connect6::{Channel, ValueWeights, Weights};

use super::adam::{Parameter, descend};
use super::{Classes, Fit, Lesson, TooFewExamples, hold_out, tally};
use crate::connect6::grid::{Grid, Side};
use crate::connect6::threat::prove;

const BATCHES: usize = 12_000;

/// The parameters are a row of [`MAX_CHANNELS`] for each class of window, a row of gains, then the bias.
const GAINS: usize = 6 * MAX_CHANNELS;
const BIAS: usize = GAINS + MAX_CHANNELS;

type Row = [f32; MAX_CHANNELS];

struct Example {
    cells: Vec<(Classes, u16)>,
    chance: f32,
}

impl Example {
    /// `None` for a position that the search would not ask the value of.
    fn new(lesson: &Lesson, weights: &Weights) -> Option<Example> {
        let mut grid = Grid::of(&lesson.board, lesson.to_move);
        let cells = tally(&grid);
        let quiet = !grid.has_threat(Side::Them);
        let (win, _) = prove(&mut grid, Side::Us, &weights.attack, weights.tree.efforts[0]);
        (quiet && win.is_none()).then_some(Example { cells, chance: lesson.chance })
    }

    /// The predicted chance, and its log-odds' slope in each parameter.
    fn predict(&self, parameters: &[f32]) -> (f32, [f32; BIAS + 1]) {
        let (rows, _) = parameters.as_chunks::<MAX_CHANNELS>();
        let (floor, ceiling) = (f32::from(VALUE_FLOOR), f32::from(SCORE_MAX));
        let mut sums = Row::default();
        let mut slopes = [Row::default(); 6];
        for (classes, alike) in &self.cells {
            let (classes, alike) = (classes.map(f32::from), f32::from(*alike));
            let scores: Row = std::array::from_fn(|channel| {
                (0..6).map(|class| rows[class][channel] * classes[class]).sum()
            });
            let live =
                scores.map(|score| if score > floor && score < ceiling { alike } else { 0.0 });
            for channel in 0..MAX_CHANNELS {
                sums[channel] += alike * (scores[channel].clamp(floor, ceiling) - floor);
                for class in 0..6 {
                    slopes[class][channel] += live[channel] * classes[class];
                }
            }
        }
        let unit = (1 << ODDS_SHIFT) as f32;
        let gradient: [f32; BIAS + 1] =
            std::array::from_fn(|index| match (index, index % MAX_CHANNELS) {
                (..GAINS, channel) => {
                    slopes[index / MAX_CHANNELS][channel] * parameters[GAINS + channel] / unit
                }
                (..BIAS, channel) => sums[channel] / unit,
                _ => 1.0,
            });
        let odds: f32 = (GAINS..=BIAS).map(|index| parameters[index] * gradient[index]).sum();
        (1.0 / (1.0 + (-odds / ODDS_STEPS_PER_NAT as f32).exp()), gradient)
    }

    fn loss(&self, parameters: &[f32]) -> f64 {
        let predicted = self.predict(parameters).0.clamp(1e-4, 1.0 - 1e-4);
        -f64::from(self.chance * predicted.ln() + (1.0 - self.chance) * (1.0 - predicted).ln())
    }

    fn add_gradient(&self, parameters: &[f32], gradient: &mut [f32]) {
        let (predicted, slopes) = self.predict(parameters);
        for (sum, slope) in gradient.iter_mut().zip(slopes) {
            *sum += (predicted - self.chance) * slope;
        }
    }
}

fn flatten(value: &ValueWeights) -> Vec<f32> {
    let mut parameters = vec![0.0; BIAS + 1];
    for (channel, Channel { own, other, gain }) in value.channels.iter().enumerate() {
        for (class, &weight) in own.iter().chain(other).enumerate() {
            parameters[class * MAX_CHANNELS + channel] = weight.into();
        }
        parameters[GAINS + channel] = (*gain).into();
    }
    parameters[BIAS] = value.bias.into();
    parameters
}

/// Fits every channel, starting from `weights` and from random weights for channels that it lacks.
pub fn fit_value(
    weights: &mut Weights,
    lessons: &[Lesson],
    seed: u64,
) -> Result<Fit, TooFewExamples> {
    let examples: Vec<_> =
        lessons.iter().filter_map(|lesson| Example::new(lesson, weights)).collect();
    let (held_out, training) = hold_out(&examples)?;
    let loss = |value: &ValueWeights| {
        let parameters = flatten(value);
        held_out.iter().map(|example| example.loss(&parameters)).sum::<f64>()
            / held_out.len() as f64
    };
    let value = &mut weights.value;
    let loss_before = loss(value);

    let mut random = ChaCha8Rng::seed_from_u64(seed);
    value.channels.resize_with(MAX_CHANNELS, || {
        let mut triple =
            || [random.random_range(0..8), random.random_range(0..16), random.random_range(0..32)];
        Channel { own: triple(), other: triple(), gain: 0 }
    });
    let (weight_max, gain_max) = (((1 << WEIGHT_BITS) - 1) as f32, ((1 << GAIN_BITS) - 1) as f32);
    let bounded = |(index, value)| match index {
        ..GAINS => Parameter { value, low: 0.0, high: weight_max, step: 0.08 },
        _ => Parameter { value, low: -gain_max, high: gain_max, step: 0.3 },
    };
    let mut parameters: Vec<_> = flatten(value).into_iter().enumerate().map(bounded).collect();
    // Round a row at a time, the coarsest first, so that the rest can make up for it.
    descend(&mut parameters, training, BATCHES, seed, |at, example, sum| {
        example.add_gradient(at, sum)
    });
    for row in [0, 3, 1, 4, 2, 5, 6] {
        for parameter in &mut parameters[row * MAX_CHANNELS..][..MAX_CHANNELS] {
            (parameter.value, parameter.step) = (parameter.value.round(), 0.0);
        }
        let seed = seed.wrapping_add(row as u64);
        descend(&mut parameters, training, BATCHES / 16, seed, |at, example, sum| {
            example.add_gradient(at, sum)
        });
    }

    let fitted = |index: usize| parameters[index].value.round() as i8;
    for (index, channel) in value.channels.iter_mut().enumerate() {
        let triple = |first: usize| {
            [0, 1, 2].map(|class| fitted((first + class) * MAX_CHANNELS + index) as u8)
        };
        *channel = Channel { own: triple(0), other: triple(3), gain: fitted(GAINS + index) };
    }
    value.bias = fitted(BIAS);
    Ok(Fit { examples: examples.len(), loss_before, loss_after: loss(value) })
}
