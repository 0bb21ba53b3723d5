//! Gradient descent of bounded numbers, on batches drawn at random.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::train::Adam;

const BATCH: usize = 128;

/// A number being fitted.
#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub value: f32,
    pub low: f32,
    pub high: f32,
    /// The size of the first steps; they shrink to nothing. Zero holds the value.
    pub step: f32,
}

/// Takes `batches` steps. `add_gradient` adds one example's gradient at the given values.
pub(super) fn descend<E>(
    parameters: &mut [Parameter],
    examples: &[E],
    batches: usize,
    seed: u64,
    add_gradient: impl Fn(&[f32], &E, &mut [f32]),
) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut adam = Adam::default();
    for batch in 1..=batches {
        let mut values: Vec<f32> = parameters.iter().map(|parameter| parameter.value).collect();
        let mut gradient = vec![0.0; parameters.len()];
        for example in (0..BATCH).filter_map(|_| examples.choose(&mut random)) {
            add_gradient(&values, example, &mut gradient);
        }
        let pace = 1.0 - batch as f32 / batches as f32;
        adam.step(&mut values, &gradient, |at| pace * parameters[at].step);
        for (parameter, moved) in parameters.iter_mut().zip(values) {
            parameter.value = moved.clamp(parameter.low, parameter.high);
        }
    }
}
