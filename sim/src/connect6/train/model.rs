//! The network in floats, with its slopes. It rounds and clamps exactly as the gateware does, and
//! passes the slopes straight through each rounding.

use fearless_simd::Simd;
use sixfold_hdl::connect6::network::Table;
use sixfold_hdl::connect6::network::shape::*;
use sixfold_hdl::connect6::sizes::ODDS_STEPS_PER_NAT;

use super::floats::{Tables, activate, add, deactivate, dot, scale};
use crate::connect6::cell::Side;
use crate::connect6::network::{Patterns, ROOM};
use crate::connect6::stones::Stones;
use crate::vectors::vectorised;

/// The mixing layer's inputs.
const INPUTS: usize = EMBEDDED + MESSAGES;
const LEAK: f32 = 0.02;
/// Keys to a nat: two to the power [`KEY_SHIFT`] of them are half an octave.
const KEYS_PER_NAT: f32 = (2 << KEY_SHIFT) as f32 / std::f32::consts::LN_2;

/// One position's way through the network.
pub(super) struct Model {
    pub patterns: Patterns,
    /// For each active cell, the logarithm of its prior.
    pub logits: Vec<f32>,
    stage: usize,
    /// By place: the embedded channels, then the gathered ones. And the same of their slopes.
    inputs: Vec<[f32; INPUTS]>,
    input_slopes: Vec<[f32; INPUTS]>,
    /// By place: the replies of its windows, and later the slopes of its messages.
    sums: Vec<[f32; MESSAGES]>,
    /// For each live window, and each active cell.
    replies: Vec<[f32; MESSAGES]>,
    mixed: Vec<[f32; MIXED]>,
    pools: [f32; CHANNELS],
    hidden: [f32; HIDDEN],
    /// The slopes of the pools, while a position's slopes are on their way back.
    pool_slopes: [f32; CHANNELS],
}

impl Default for Model {
    fn default() -> Self {
        Model {
            patterns: Patterns::default(),
            logits: Vec::new(),
            stage: 0,
            inputs: vec![[0.0; INPUTS]; ROOM],
            input_slopes: vec![[0.0; INPUTS]; ROOM],
            sums: vec![[0.0; MESSAGES]; ROOM],
            replies: Vec::new(),
            mixed: Vec::new(),
            pools: [0.0; CHANNELS],
            hidden: [0.0; HIDDEN],
            pool_slopes: [0.0; CHANNELS],
        }
    }
}

impl Model {
    pub fn forward(&mut self, weights: &Tables, stones: &Stones, second: bool) {
        for place in self.patterns.active.iter() {
            (self.inputs[place], self.input_slopes[place]) = ([0.0; INPUTS], [0.0; INPUTS]);
        }
        self.patterns.read(stones, Side::Us);
        (self.stage, self.pool_slopes) = (second.into(), [0.0; CHANNELS]);
        vectorised!(simd => self.embed(simd, weights));
        vectorised!(simd => self.exchange(simd, weights));
        vectorised!(simd => self.mix(simd, weights));
    }

    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S, weights: &Tables) {
        let rows = &weights.rows::<EMBEDDED>(Table::Embedding)[self.stage * 2 * PATTERNS..];
        for place in self.patterns.active.iter() {
            let mut sums = [0.0; EMBEDDED];
            for row in self.patterns.rows(place) {
                add(simd, &mut sums, 1.0, &rows[row]);
            }
            self.inputs[place][..EMBEDDED].copy_from_slice(&activate(simd, sums, 0, CHANNEL_BITS));
            self.sums[place] = [0.0; MESSAGES];
        }
    }

    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S, weights: &Tables) {
        let biases = &weights.rows::<MESSAGES>(Table::Windows)[self.stage * WINDOW_CLASSES..];
        self.replies.clear();
        for line in 0..STEPS.len() {
            for (class, places) in self.patterns.windows(line) {
                let mut sums = [0.0; MESSAGES];
                add(simd, &mut sums, 1.0 / scale(WINDOW_SHIFT), &biases[class]);
                for place in places {
                    add(simd, &mut sums, 1.0, &self.inputs[place]);
                }
                let reply = activate(simd, sums, WINDOW_SHIFT, CHANNEL_BITS);
                for place in places {
                    add(simd, &mut self.sums[place], 1.0, &reply);
                }
                self.replies.push(reply);
            }
        }
        for place in self.patterns.active.iter() {
            let gathered = activate(simd, self.sums[place], GATHER_SHIFT, CHANNEL_BITS);
            self.inputs[place][EMBEDDED..].copy_from_slice(&gathered);
        }
    }

    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S, weights: &Tables) {
        let mixing = &weights.rows::<MIXED>(Table::Mixing)[..INPUTS];
        let biases = weights.rows::<MIXED>(Table::MixingBiases)[self.stage];
        let priors = weights.rows(Table::Priors)[self.stage];
        let mut pools = ([0.0; INPUTS], [0.0; MIXED]);
        self.mixed.clear();
        self.logits.clear();
        for place in self.patterns.active.iter() {
            // Two sums, so that one need not wait for the other.
            let (mut even, mut odd) = (biases, [0.0; MIXED]);
            for at in (0..INPUTS).step_by(2) {
                add(simd, &mut even, self.inputs[place][at], &mixing[at]);
                add(simd, &mut odd, self.inputs[place][at + 1], &mixing[at + 1]);
            }
            add(simd, &mut even, 1.0, &odd);
            let mixed = activate(simd, even, MIX_SHIFT, CHANNEL_BITS);
            add(simd, &mut pools.0, 1.0, &self.inputs[place]);
            add(simd, &mut pools.1, 1.0, &mixed);
            self.mixed.push(mixed);
            self.logits.push(dot(simd, mixed, &priors) * (scale(PRIOR_SHIFT) / KEYS_PER_NAT));
        }
        for (pool, sum) in self.pools.iter_mut().zip(pools.0.into_iter().chain(pools.1)) {
            *pool = (sum * scale(POOL_SHIFT)).floor();
        }
    }

    /// The log-odds of the last position, in nats.
    pub fn odds(&mut self, weights: &Tables, tension: usize) -> f32 {
        vectorised!(simd => {
            let mut sums = [0.0; HIDDEN];
            let biases = &weights.rows::<HIDDEN>(Table::HiddenBiases)[tension];
            add(simd, &mut sums, 1.0 / scale(HIDDEN_SHIFT), biases);
            for (&pool, row) in self.pools.iter().zip(weights.rows::<HIDDEN>(Table::Hidden)) {
                add(simd, &mut sums, pool, row);
            }
            self.hidden = activate(simd, sums, HIDDEN_SHIFT, HIDDEN_BITS);
        let total = dot(simd, self.hidden, &weights.rows(Table::Gains)[0]) * scale(GAIN_SHIFT);
        (total.floor() + weights.of(Table::Bias)[0]) / ODDS_STEPS_PER_NAT as f32
        })
    }

    /// Takes a `slope` of those odds back as far as the pools. It comes before [`Model::backward`].
    pub fn odds_backward(
        &mut self,
        weights: &Tables,
        tension: usize,
        slope: f32,
        slopes: &mut Tables,
    ) {
        let slope = slope / ODDS_STEPS_PER_NAT as f32;
        slopes.of_mut(Table::Bias)[0] += slope;
        vectorised!(simd => {
            let slope = slope * scale(GAIN_SHIFT);
            add(simd, &mut slopes.rows_mut::<HIDDEN>(Table::Gains)[0], slope, &self.hidden);
            let mut units = [0.0; HIDDEN];
            add(simd, &mut units, slope, weights.of(Table::Gains));
            let after = units;
            let mut units = deactivate(simd, after, &self.hidden, HIDDEN_SHIFT, HIDDEN_BITS);
            // The pools are never negative, so a unit easily falls silent for good. A little of the
            // slope gets through to such a one, if it would wake it.
            for ((unit, after), level) in units.iter_mut().zip(after).zip(self.hidden) {
                if level == 0.0 && after < 0.0 {
                    *unit = after * scale(HIDDEN_SHIFT) * LEAK;
                }
            }
            let biases = &mut slopes.rows_mut::<HIDDEN>(Table::HiddenBiases)[tension];
            add(simd, biases, 1.0 / scale(HIDDEN_SHIFT), &units);
            for channel in 0..CHANNELS {
                let row = &mut slopes.rows_mut::<HIDDEN>(Table::Hidden)[channel];
                add(simd, row, self.pools[channel], &units);
                self.pool_slopes[channel] =
                    dot(simd, units, &weights.rows(Table::Hidden)[channel]) * scale(POOL_SHIFT);
            }
        });
    }

    /// Adds the slope of every weight, once `logits` has been overwritten with the slopes of the logits.
    pub fn backward(&mut self, weights: &Tables, slopes: &mut Tables) {
        vectorised!(simd => self.mix_backward(simd, weights, slopes));
        vectorised!(simd => self.exchange_backward(simd, slopes));
        vectorised!(simd => self.embed_backward(simd, slopes));
    }

    #[inline(always)]
    fn mix_backward<S: Simd>(&mut self, simd: S, weights: &Tables, slopes: &mut Tables) {
        let mut transposed = [[0.0; INPUTS]; MIXED];
        for (at, &weight) in weights.of(Table::Mixing).iter().enumerate() {
            transposed[at % MIXED][at / MIXED] = weight;
        }
        let priors = weights.rows::<MIXED>(Table::Priors)[self.stage];
        let (mut prior_slopes, mut bias_slopes) = ([0.0; MIXED], [0.0; MIXED]);
        let mut mixing_slopes = [[0.0; MIXED]; INPUTS];
        let cells = self.patterns.active.iter().zip(&self.mixed).zip(&self.logits);
        for ((place, mixed), &logit) in cells {
            let logit = logit * (scale(PRIOR_SHIFT) / KEYS_PER_NAT);
            add(simd, &mut prior_slopes, logit, mixed);
            let mut after = *self.pool_slopes.last_chunk::<MIXED>().expect("the last pools");
            add(simd, &mut after, logit, &priors);
            let before = deactivate(simd, after, mixed, MIX_SHIFT, CHANNEL_BITS);
            add(simd, &mut bias_slopes, 1.0, &before);
            for (row, &input) in mixing_slopes.iter_mut().zip(&self.inputs[place]) {
                add(simd, row, input, &before);
            }
            let mut inputs = *self.pool_slopes.first_chunk::<INPUTS>().expect("the first pools");
            for (&slope, column) in before.iter().zip(&transposed) {
                add(simd, &mut inputs, slope, column);
            }
            let gathered = *inputs.last_chunk::<MESSAGES>().expect("the gathered channels");
            let outputs = &self.inputs[place][EMBEDDED..];
            inputs[EMBEDDED..].copy_from_slice(&deactivate(
                simd,
                gathered,
                outputs,
                GATHER_SHIFT,
                CHANNEL_BITS,
            ));
            (self.input_slopes[place], self.sums[place]) = (inputs, [0.0; MESSAGES]);
        }
        add(simd, &mut slopes.rows_mut::<MIXED>(Table::Priors)[self.stage], 1.0, &prior_slopes);
        add(
            simd,
            &mut slopes.rows_mut::<MIXED>(Table::MixingBiases)[self.stage],
            1.0,
            &bias_slopes,
        );
        for (row, more) in slopes.rows_mut::<MIXED>(Table::Mixing).iter_mut().zip(&mixing_slopes) {
            add(simd, row, 1.0, more);
        }
    }

    #[inline(always)]
    fn exchange_backward<S: Simd>(&mut self, simd: S, slopes: &mut Tables) {
        let biases =
            &mut slopes.rows_mut::<MESSAGES>(Table::Windows)[self.stage * WINDOW_CLASSES..];
        let mut replies = self.replies.iter();
        for line in 0..STEPS.len() {
            for ((class, places), reply) in self.patterns.windows(line).zip(&mut replies) {
                let mut after = [0.0; MESSAGES];
                for place in places {
                    add(simd, &mut after, 1.0, &self.input_slopes[place][EMBEDDED..]);
                }
                let before = deactivate(simd, after, reply, WINDOW_SHIFT, CHANNEL_BITS);
                add(simd, &mut biases[class], 1.0 / scale(WINDOW_SHIFT), &before);
                for place in places {
                    add(simd, &mut self.sums[place], 1.0, &before);
                }
            }
        }
    }

    #[inline(always)]
    fn embed_backward<S: Simd>(&mut self, simd: S, slopes: &mut Tables) {
        let rows = &mut slopes.rows_mut::<EMBEDDED>(Table::Embedding)[self.stage * 2 * PATTERNS..];
        for place in self.patterns.active.iter() {
            let mut after = *self.input_slopes[place].first_chunk::<EMBEDDED>().expect("its first");
            add(
                simd,
                after.first_chunk_mut::<MESSAGES>().expect("its first"),
                1.0,
                &self.sums[place],
            );
            let before = deactivate(simd, after, &self.inputs[place], 0, CHANNEL_BITS);
            for row in self.patterns.rows(place) {
                add(simd, &mut rows[row], 1.0, &before);
            }
        }
    }
}
