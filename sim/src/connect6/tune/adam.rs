//! Gradient descent with Adam's step sizes (Kingma and Ba), on shuffled batches.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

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
    let mut moments = vec![(0.0f32, 0.0f32); parameters.len()];
    for batch in 1..=batches {
        let values: Vec<f32> = parameters.iter().map(|parameter| parameter.value).collect();
        let mut gradient = vec![0.0; parameters.len()];
        for example in (0..BATCH).filter_map(|_| examples.choose(&mut random)) {
            add_gradient(&values, example, &mut gradient);
        }
        let pace = 1.0 - batch as f32 / batches as f32;
        for ((parameter, (mean, square)), slope) in
            parameters.iter_mut().zip(&mut moments).zip(gradient)
        {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            let moved = parameter.value - pace * parameter.step * *mean / (square.sqrt() + 1e-9);
            parameter.value = moved.clamp(parameter.low, parameter.high);
        }
    }
}
