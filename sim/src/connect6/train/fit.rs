//! Fits the network to lessons, by Adam (Kingma and Ba) through its own rounding.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::network::shape::{PATTERNS, Shape};
use sixfold_hdl::connect6::network::{NetworkWeights, Table, Tables};

use super::lessons::{Lesson, Lessons, Verdict};
use super::model::Model;
use crate::train::{Adam, Losses, cross_entropy, logistic, softmax};

const BATCH: usize = 256;
/// One lesson in this many of the newest is held out.
const HELD_OUT: usize = 25;

/// A value is one number where the priors are hundreds, so its loss counts for more.
const VALUE_WEIGHT: f32 = 14.0;

/// The size of a table's first steps, and the share of the fit after which it is held still.
///
/// A coarse weight flips between two numbers to the end, however small the steps. So the coarsest
/// tables are settled first, and the finer ones make up for them.
fn schedule(table: Table) -> (f32, f32) {
    match table {
        Table::Mixing => (0.08, 0.6),
        Table::Priors => (0.08, 0.7),
        Table::Embedding => (0.2, 0.95),
        Table::Windows => (0.4, 0.95),
        Table::MixingBiases | Table::HiddenBiases => (1.6, 1.0),
        Table::Hidden => (0.12, 1.0),
        _ => (0.3, 1.0),
    }
}

/// Small and random, with longer lines counting for more.
fn untrained(table: Table, row: usize, column: usize, random: &mut ChaCha8Rng) -> f32 {
    let noise: f32 = random.random_range(-1.0..1.0);
    match table {
        Table::Embedding => (noise + 0.3) * (1.0 + (row % PATTERNS) as f32 / 3.0),
        Table::Mixing => 1.5 * noise + if row == column { 4.0 } else { 0.0 },
        Table::Priors => 2.0 * noise + 1.0,
        Table::Hidden | Table::Gains => 5.0 * noise,
        _ => 0.0,
    }
}

/// The weights in another shape, which loses each narrower layer's last channels. A new channel
/// starts untrained, but no old one listens to it yet, so a wider network plays as the old one does.
pub(super) fn reshaped(old: &NetworkWeights, shape: Shape, random: &mut ChaCha8Rng) -> Tables<f32> {
    /// With no gain, a hidden unit that started silent would get no slope at all.
    const AWAKE: f32 = 512.0;
    let new = Tables::new(shape, |table, row, column| match table {
        _ if column < table.columns(old.shape()) => 0.0,
        Table::Priors | Table::Gains => 0.0,
        Table::HiddenBiases => AWAKE,
        _ => untrained(table, row, column, random),
    });
    new.overlaid(&old.map(|_, weight| weight.into()))
}

/// Learns from `positions` lessons, going round them as often as that takes, and calls `learnt` with
/// each batch's size. It starts from `start`, or else from nothing, and has that
/// network's shape unless it is given another. The newest lessons come last.
pub fn fit(
    start: Option<&NetworkWeights>,
    shape: Option<Shape>,
    lessons: &[&Lessons],
    positions: u64,
    seed: u64,
    learnt: &dyn Fn(u64),
) -> NetworkWeights {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let shape = shape.or(start.map(|start| start.shape())).unwrap_or(Shape::USUAL);
    let mut weights = match start {
        Some(start) => reshaped(start, shape, &mut random),
        None => Tables::new(shape, |table, row, column| untrained(table, row, column, &mut random)),
    };
    let mut taught: Vec<&Lesson> = lessons.iter().flat_map(|lessons| &lessons.0).collect();
    taught.truncate(taught.len() - lessons.last().map_or(0, |newest| held_out(newest).len()));

    let mut adams = vec![Adam::default(); Table::ALL.len()];
    let (batches, mut waiting) = (positions.div_ceil(BATCH as u64), Vec::new());
    for batch in 0..batches {
        let mut model = Model::new(&NetworkWeights::nearest(&weights));
        if waiting.is_empty() {
            waiting.clone_from(&taught);
            waiting.shuffle(&mut random);
        }
        for lesson in waiting.drain(waiting.len().saturating_sub(BATCH)..) {
            learn(&mut model, lesson);
        }
        let slopes = Tables::zeros(shape).overlaid(&model.slopes);
        step(&mut weights, &slopes, &mut adams, batch as f32 / batches as f32);
        learnt(BATCH as u64);
    }
    NetworkWeights::nearest(&weights)
}

fn held_out(lessons: &Lessons) -> &[Lesson] {
    &lessons.0[lessons.count() - lessons.count() / HELD_OUT..]
}

/// One step of Adam, when the share `done` of the fit is over.
fn step(weights: &mut Tables<f32>, slopes: &Tables<f32>, adams: &mut [Adam], done: f32) {
    const WARM_UP: f32 = 0.02;
    for (&table, adam) in Table::ALL.iter().zip(adams) {
        let (size, end) = schedule(table);
        let size = size * (done / WARM_UP).min(1.0) * (1.0 - done / end).max(0.0);
        let (low, high) = table.range().into_inner();
        adam.step(weights.of_mut(table), slopes.of(table), |_| size);
        for weight in weights.of_mut(table) {
            *weight = weight.clamp(f32::from(low) - 0.4, f32::from(high) + 0.4);
        }
    }
}

/// Adds a lesson's slopes, and gives its losses.
fn learn(model: &mut Model, lesson: &Lesson) -> Losses {
    model.forward(&lesson.board(), lesson.second);
    let mut losses = Losses { priors: prior_slopes(model, &lesson.choices), value: 0.0 };
    if let Some(Verdict { tension, chance }) = lesson.verdict {
        let odds = model.odds(tension.into());
        let foreseen = logistic(odds);
        model.odds_backward(tension.into(), VALUE_WEIGHT * (foreseen - chance));
        losses.value = cross_entropy(odds, chance);
    }
    model.backward();
    losses
}

/// Replaces the model's logits with the slopes of their cross-entropy, which it gives. The visits are
/// squared, since a short search spreads them more evenly than it believes.
fn prior_slopes(model: &mut Model, choices: &[(u16, u16)]) -> f32 {
    let index = |cell: u16| {
        model.patterns.active.iter().position(|place| model.patterns.cell(place).0 == cell)
    };
    let targets: Vec<(usize, f32)> = (choices.iter())
        .filter_map(|&(cell, visits)| Some((index(cell)?, f32::from(visits).powi(2))))
        .collect();
    if targets.is_empty() {
        model.logits.fill(0.0);
        return 0.0;
    }
    softmax(&mut model.logits);
    let visits: f32 = targets.iter().map(|(_, visits)| visits).sum();
    let mut loss = 0.0;
    for (index, share) in targets {
        loss -= share / visits * model.logits[index].ln();
        model.logits[index] -= share / visits;
    }
    loss
}

/// The losses on those of the newest lessons that [`fit`] holds out.
pub fn losses(weights: &NetworkWeights, newest: &Lessons) -> Losses {
    let mut model = Model::new(weights);
    let (mut priors, mut values) = (Vec::new(), Vec::new());
    for lesson in held_out(newest) {
        let losses = learn(&mut model, lesson);
        priors.extend((!lesson.choices.is_empty()).then_some(losses.priors));
        values.extend(lesson.verdict.map(|_| losses.value));
    }
    let mean = |losses: Vec<f32>| losses.iter().sum::<f32>() / losses.len().max(1) as f32;
    Losses { priors: mean(priors), value: mean(values) }
}
