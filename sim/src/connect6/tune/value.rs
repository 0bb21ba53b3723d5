//! Fits the value's network to lessons, and rounds it to what the gateware holds.

use sixfold_hdl::connect6::sizes::{BIAS_MAX, MAX_CHANNELS, WEIGHT_BITS};
use sixfold_hdl::connect6::tables::tension;
use sixfold_hdl::connect6::{ValueWeights, Weights};

use super::descent::{Parameter, descend};
use super::network::{BIAS, BIASES, Example, GAINS, LINKS, flatten, store};
use super::{Fit, Lesson, TooFewExamples, hold_out, tally};
use crate::connect6::cell::Side;
use crate::connect6::grid::Grid;
use crate::connect6::threat::prove;

/// Examples for each step of the descent. A batch has 128, so each is met some thirty times.
const EXAMPLES_A_BATCH: usize = 4;

/// `None` for a position that the search would not ask the value of.
fn example(lesson: &Lesson, weights: &Weights) -> Option<Example> {
    let mut grid = Grid::of(&lesson.board, lesson.to_move);
    let (win, scans) = prove(&mut grid, Side::Us, &weights.attack, weights.tree.efforts[0]);
    let quiet = win.is_none() && !grid.has_threat(Side::Them);
    quiet.then(|| Example { cells: tally(&grid), tension: tension(scans), chance: lesson.chance })
}

fn bounded((index, value): (usize, f32)) -> Parameter {
    let signed = |high: f32, step: f32| Parameter { value, low: -high, high, step };
    match index {
        ..LINKS => Parameter { value, low: 0.0, high: ((1 << WEIGHT_BITS) - 1) as f32, step: 0.1 },
        LINKS..=BIAS => signed(i8::MAX.into(), 0.3),
        BIASES.. => signed(BIAS_MAX.into(), 4.0),
    }
}

/// Fits every number of the value, starting from those in `weights`. They stay as they are unless
/// the fit does better on the examples that are held out.
pub fn fit_value(
    weights: &mut Weights,
    lessons: &[Lesson],
    seed: u64,
) -> Result<Fit, TooFewExamples> {
    let examples: Vec<_> = lessons.iter().filter_map(|lesson| example(lesson, weights)).collect();
    let (held_out, training) = hold_out(&examples)?;
    let loss = |value: &ValueWeights| {
        let parameters = flatten(value);
        held_out.iter().map(|example| example.loss(&parameters)).sum::<f64>()
            / held_out.len() as f64
    };
    let mut fitted = weights.value.clone();
    fit(&mut fitted, training, training.len() / EXAMPLES_A_BATCH, seed);
    let (loss_before, loss_after) = (loss(&weights.value), loss(&fitted));
    let kept = loss_after < loss_before;
    if kept {
        weights.value = fitted;
    }
    Ok(Fit { examples: examples.len(), loss_before, loss_after, kept })
}

fn fit(value: &mut ValueWeights, examples: &[Example], batches: usize, seed: u64) {
    let mut parameters: Vec<_> = flatten(value).into_iter().enumerate().map(bounded).collect();
    let improve = |parameters: &mut [Parameter], batches: usize, stage: usize| {
        let seed = seed.wrapping_add(stage as u64);
        descend(parameters, examples, batches, seed, |at, example, sum| {
            example.add_gradient(at, sum)
        });
    };
    improve(&mut parameters, batches, 0);
    // Round some rows at a time, so that the rest can make up for it. The coarsest go first: both
    // sides' windows with one stone, then with two, then with three, and then the links.
    let links = (LINKS / MAX_CHANNELS..GAINS / MAX_CHANNELS).collect();
    for (stage, rows) in (1..).zip([vec![0, 3], vec![1, 4], vec![2, 5], links]) {
        for (index, parameter) in parameters.iter_mut().enumerate() {
            parameter.step *= 0.6;
            if rows.contains(&(index / MAX_CHANNELS)) {
                (parameter.value, parameter.step) = (parameter.value.round(), 0.0);
            }
        }
        improve(&mut parameters, batches / 12, stage);
    }
    store(&parameters.iter().map(|parameter| parameter.value).collect::<Vec<_>>(), value);
}
