//! The network in floats, with its slopes. It rounds and clamps exactly as the gateware does, and
//! passes the slopes straight through each rounding. Like the twin, it works a vector at a time.

use std::array::from_fn;

use fearless_simd::prelude::*;
use sixfold_hdl::connect6::network::shape::*;
use sixfold_hdl::connect6::network::{NetworkWeights, Table, Tables};
use sixfold_hdl::connect6::sizes::ODDS_STEPS_PER_NAT;

use super::floats::*;
use crate::connect6::cell::Side;
use crate::connect6::network::{Patterns, ROOM};
use crate::connect6::stones::{Plane, Stones};
use crate::vectors::vectorised;

const LEAK: f32 = 0.02;
/// Keys to a nat: two to the power [`KEY_SHIFT`] of them are half an octave.
const KEYS_PER_NAT: f32 = (2 << KEY_SHIFT) as f32 / std::f32::consts::LN_2;
const NATS_PER_SHARE: f32 = scale(PRIOR_SHIFT) / KEYS_PER_NAT;

/// One vector of channels.
#[derive(Clone)]
struct Channels {
    /// By place.
    levels: Plane<Vector, ROOM>,
    slopes: Plane<Vector, ROOM>,
    pools: Vector,
    pool_slopes: Vector,
}

/// Some weights, one position's way through them, and the slopes of the positions so far.
pub(super) struct Model {
    pub patterns: Patterns,
    /// For each active cell, the logarithm of its prior.
    pub logits: Vec<f32>,
    /// These two are [in whole vectors](in_vectors).
    weights: Tables<f32>,
    pub slopes: Tables<f32>,
    stage: usize,
    /// The embedded ones, the gathered ones from `embedded` on, and the mixed ones from `inputs` on.
    channels: Vec<Channels>,
    embedded: usize,
    inputs: usize,
    /// For each vector of messages, and each live window.
    replies: Vec<Vector>,
    hidden: Vec<Vector>,
}

/// For each active cell, adds the product of its `inputs` and a square of weights.
#[inline(always)]
fn add_products<S: Simd>(
    simd: S,
    patterns: &Patterns,
    sums: &mut Plane<Vector, ROOM>,
    inputs: &Plane<Vector, ROOM>,
    weights: [Vector; LANES],
) {
    let mut rows = [load(simd, &ZEROS); LANES];
    for (row, weights) in rows.iter_mut().zip(&weights) {
        *row = load(simd, weights);
    }
    for place in patterns.active.iter() {
        let mut sum = load(simd, &sums.0[place]);
        for (&input, row) in inputs.0[place].iter().zip(rows) {
            sum += row * input;
        }
        sum.store_slice(&mut sums.0[place]);
    }
}

impl Model {
    pub fn new(weights: &NetworkWeights) -> Model {
        let (shape, plane) = (in_vectors(weights.shape()), Plane([ZEROS; ROOM]));
        let channels = Channels { levels: plane, slopes: plane, pools: ZEROS, pool_slopes: ZEROS };
        let inputs = (shape.embedded + shape.messages) / LANES;
        Model {
            patterns: Patterns::default(),
            logits: Vec::new(),
            weights: Tables::zeros(shape).overlaid(&weights.map(|_, weight| weight.into())),
            slopes: Tables::zeros(shape),
            stage: 0,
            channels: vec![channels; inputs + shape.mixed / LANES],
            embedded: shape.embedded / LANES,
            inputs,
            replies: Vec::new(),
            hidden: vec![ZEROS; shape.hidden / LANES],
        }
    }

    pub fn forward(&mut self, stones: &Stones, second: bool) {
        // A window reads these of all its cells, so they must be zero where none is active.
        for Channels { levels, slopes, .. } in &mut self.channels[..self.inputs] {
            for place in self.patterns.active.iter() {
                (levels.0[place], slopes.0[place]) = (ZEROS, ZEROS);
            }
        }
        self.patterns.read(stones, Side::Us, self.weights.shape());
        self.stage = second.into();
        vectorised!(simd => self.embed(simd));
        vectorised!(simd => self.exchange(simd));
        vectorised!(simd => self.mix(simd));
    }

    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S) {
        for (vector, Channels { levels, .. }) in
            self.channels[..self.embedded].iter_mut().enumerate()
        {
            let rows: [Vector; 2 * PATTERNS] =
                self.weights.strip(Table::Embedding, self.stage * 2 * PATTERNS, vector);
            for place in self.patterns.active.iter() {
                let mut sums = ZEROS;
                for row in self.patterns.rows(place) {
                    add(simd, &mut sums, 1.0, &rows[row]);
                }
                levels.0[place] = activate(simd, &sums, 0, CHANNEL_BITS);
            }
        }
    }

    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S) {
        let (embedded, gathered) = self.channels[..self.inputs].split_at_mut(self.embedded);
        self.replies.clear();
        for (vector, (messages, Channels { levels, .. })) in
            embedded.iter().zip(gathered).enumerate()
        {
            let biases: [Vector; WINDOW_CLASSES] =
                self.weights.strip(Table::Windows, self.stage * WINDOW_CLASSES, vector);
            self.patterns.active.iter().for_each(|place| levels.0[place] = ZEROS);
            for line in 0..STEPS.len() {
                for (class, places) in self.patterns.windows(line) {
                    let mut sums = ZEROS;
                    add(simd, &mut sums, 1.0 / scale(WINDOW_SHIFT), &biases[class]);
                    for place in places {
                        add(simd, &mut sums, 1.0, &messages.levels.0[place]);
                    }
                    let reply = activate(simd, &sums, WINDOW_SHIFT, CHANNEL_BITS);
                    for place in places {
                        add(simd, &mut levels.0[place], 1.0, &reply);
                    }
                    self.replies.push(reply);
                }
            }
            for place in self.patterns.active.iter() {
                levels.0[place] = activate(simd, &levels.0[place], GATHER_SHIFT, CHANNEL_BITS);
            }
        }
    }

    /// The mixing layer, the priors and the pools.
    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S) {
        let (inputs, mixed) = self.channels.split_at_mut(self.inputs);
        self.logits.clear();
        self.logits.resize(self.patterns.active.iter().len(), 0.0);
        for (vector, Channels { levels, .. }) in mixed.iter_mut().enumerate() {
            let [biases] = self.weights.strip(Table::MixingBiases, self.stage, vector);
            let [priors] = self.weights.strip(Table::Priors, self.stage, vector);
            self.patterns.active.iter().for_each(|place| levels.0[place] = biases);
            for (from, input) in inputs.iter().enumerate() {
                let weights = self.weights.strip(Table::Mixing, from * LANES, vector);
                add_products(simd, &self.patterns, levels, &input.levels, weights);
            }
            for (place, logit) in self.patterns.active.iter().zip(&mut self.logits) {
                levels.0[place] = activate(simd, &levels.0[place], MIX_SHIFT, CHANNEL_BITS);
                *logit += dot(simd, &levels.0[place], &priors) * NATS_PER_SHARE;
            }
        }
        for Channels { levels, pools, pool_slopes, .. } in &mut self.channels {
            let mut sums = ZEROS;
            for place in self.patterns.active.iter() {
                add(simd, &mut sums, 1.0, &levels.0[place]);
            }
            (*pools, *pool_slopes) = (sums.map(|sum| (sum * scale(POOL_SHIFT)).floor()), ZEROS);
        }
    }

    /// The log-odds of the last position, in nats.
    pub fn odds(&mut self, tension: usize) -> f32 {
        let mut total = 0.0;
        vectorised!(simd => for (vector, hidden) in self.hidden.iter_mut().enumerate() {
            let [biases] = self.weights.strip(Table::HiddenBiases, tension, vector);
            let [gains] = self.weights.strip(Table::Gains, 0, vector);
            let mut sums = biases.map(|bias| bias / scale(HIDDEN_SHIFT));
            for (from, Channels { pools, .. }) in self.channels.iter().enumerate() {
                let rows: [Vector; LANES] = self.weights.strip(Table::Hidden, from * LANES, vector);
                for (&pool, row) in pools.iter().zip(&rows) {
                    add(simd, &mut sums, pool, row);
                }
            }
            *hidden = activate(simd, &sums, HIDDEN_SHIFT, HIDDEN_BITS);
            total += dot(simd, hidden, &gains) * scale(GAIN_SHIFT);
        });
        (total.floor() + self.weights.of(Table::Bias)[0]) / ODDS_STEPS_PER_NAT as f32
    }

    /// Takes a `slope` of those odds back as far as the pools. It comes before [`Model::backward`].
    pub fn odds_backward(&mut self, tension: usize, slope: f32) {
        let slope = slope / ODDS_STEPS_PER_NAT as f32;
        self.slopes.of_mut(Table::Bias)[0] += slope;
        let (slope, slopes) = (slope * scale(GAIN_SHIFT), &mut self.slopes);
        vectorised!(simd => for (vector, hidden) in self.hidden.iter().enumerate() {
            add_strip(simd, slopes, (Table::Gains, 0, vector), &[hidden.map(|level| level * slope)]);
            let [gains] = self.weights.strip(Table::Gains, 0, vector);
            let after = gains.map(|gain| gain * slope);
            let mut units = deactivate(simd, &after, hidden, HIDDEN_SHIFT, HIDDEN_BITS);
            // The pools are never negative, so a unit easily falls silent for good. A little of the
            // slope gets through to such a one, if it would wake it.
            for ((unit, after), &level) in units.iter_mut().zip(after).zip(hidden) {
                if level == 0.0 && after < 0.0 {
                    *unit = after * scale(HIDDEN_SHIFT) * LEAK;
                }
            }
            let biases = units.map(|unit| unit / scale(HIDDEN_SHIFT));
            add_strip(simd, slopes, (Table::HiddenBiases, tension, vector), &[biases]);
            for (from, Channels { pools, pool_slopes, .. }) in self.channels.iter_mut().enumerate() {
                let rows: [Vector; LANES] = self.weights.strip(Table::Hidden, from * LANES, vector);
                let mut row_slopes = [ZEROS; LANES];
                for at in 0..LANES {
                    add(simd, &mut row_slopes[at], pools[at], &units);
                    pool_slopes[at] += dot(simd, &units, &rows[at]) * scale(POOL_SHIFT);
                }
                add_strip(simd, slopes, (Table::Hidden, from * LANES, vector), &row_slopes);
            }
        });
    }

    /// Adds the slope of every weight, once `logits` has been overwritten with the slopes of the logits.
    pub fn backward(&mut self) {
        vectorised!(simd => self.mix_backward(simd));
        vectorised!(simd => self.exchange_backward(simd));
        vectorised!(simd => self.embed_backward(simd));
    }

    #[inline(always)]
    fn mix_backward<S: Simd>(&mut self, simd: S) {
        for Channels { slopes, pool_slopes, .. } in &mut self.channels {
            self.patterns.active.iter().for_each(|place| slopes.0[place] = *pool_slopes);
        }
        let (inputs, mixed) = self.channels.split_at_mut(self.inputs);
        for (vector, Channels { levels, slopes, .. }) in mixed.iter_mut().enumerate() {
            let [priors] = self.weights.strip(Table::Priors, self.stage, vector);
            let (mut prior_slopes, mut bias_slopes) = (ZEROS, ZEROS);
            for (place, &logit) in self.patterns.active.iter().zip(&self.logits) {
                let (levels, slopes) = (&levels.0[place], &mut slopes.0[place]);
                add(simd, &mut prior_slopes, logit * NATS_PER_SHARE, levels);
                add(simd, slopes, logit * NATS_PER_SHARE, &priors);
                *slopes = deactivate(simd, slopes, levels, MIX_SHIFT, CHANNEL_BITS);
                add(simd, &mut bias_slopes, 1.0, slopes);
            }
            for (table, sums) in [(Table::Priors, prior_slopes), (Table::MixingBiases, bias_slopes)]
            {
                add_strip(simd, &mut self.slopes, (table, self.stage, vector), &[sums]);
            }
            for (from, input) in inputs.iter_mut().enumerate() {
                let mut rows = [load(simd, &ZEROS); LANES];
                for place in self.patterns.active.iter() {
                    let slopes = load(simd, &slopes.0[place]);
                    for (row, &level) in rows.iter_mut().zip(&input.levels.0[place]) {
                        *row += slopes * level;
                    }
                }
                let rows = rows.map(|row| row.to_array());
                add_strip(simd, &mut self.slopes, (Table::Mixing, from * LANES, vector), &rows);
                let rows: [Vector; LANES] = self.weights.strip(Table::Mixing, from * LANES, vector);
                let columns = from_fn(|column| from_fn(|row| rows[row][column]));
                add_products(simd, &self.patterns, &mut input.slopes, slopes, columns);
            }
        }
    }

    #[inline(always)]
    fn exchange_backward<S: Simd>(&mut self, simd: S) {
        let (embedded, gathered) = self.channels[..self.inputs].split_at_mut(self.embedded);
        let mut replies = self.replies.iter();
        for (vector, (messages, gathered)) in embedded.iter_mut().zip(gathered).enumerate() {
            let (levels, slopes) = (&gathered.levels.0, &mut gathered.slopes.0);
            for place in self.patterns.active.iter() {
                slopes[place] =
                    deactivate(simd, &slopes[place], &levels[place], GATHER_SHIFT, CHANNEL_BITS);
            }
            let mut biases = [ZEROS; WINDOW_CLASSES];
            for line in 0..STEPS.len() {
                for ((class, places), reply) in self.patterns.windows(line).zip(&mut replies) {
                    let mut after = ZEROS;
                    for place in places {
                        add(simd, &mut after, 1.0, &slopes[place]);
                    }
                    let before = deactivate(simd, &after, reply, WINDOW_SHIFT, CHANNEL_BITS);
                    add(simd, &mut biases[class], 1.0 / scale(WINDOW_SHIFT), &before);
                    for place in places {
                        add(simd, &mut messages.slopes.0[place], 1.0, &before);
                    }
                }
            }
            let strip = (Table::Windows, self.stage * WINDOW_CLASSES, vector);
            add_strip(simd, &mut self.slopes, strip, &biases);
        }
    }

    #[inline(always)]
    fn embed_backward<S: Simd>(&mut self, simd: S) {
        for (vector, Channels { levels, slopes, .. }) in
            self.channels[..self.embedded].iter().enumerate()
        {
            let mut rows = [ZEROS; 2 * PATTERNS];
            for place in self.patterns.active.iter() {
                let before = deactivate(simd, &slopes.0[place], &levels.0[place], 0, CHANNEL_BITS);
                for row in self.patterns.rows(place) {
                    add(simd, &mut rows[row], 1.0, &before);
                }
            }
            let strip = (Table::Embedding, self.stage * 2 * PATTERNS, vector);
            add_strip(simd, &mut self.slopes, strip, &rows);
        }
    }
}
