//! A network in training: it plays a round of games, learns from its recent ones, and plays again.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sixfold_hdl::hex::Weights;
use sixfold_rules::Colour;
use sixfold_rules::hex::Position;

use super::backward::{Model, Trail};
use super::games::{of_record, self_play};
use super::lesson::Lesson;
use super::optimiser::Optimiser;
use super::parameters::Parameters;
use crate::hex::network::Network;
use crate::parallel::{in_parallel, seeds};
use crate::stored::{self, LessonsError};
use crate::train::{Games, Losses};

const HEADING: &[u8] = b"sixfold hex lessons\n";
/// The games that are played between two spells of learning.
const ROUND_GAMES: u32 = 200;
/// The newest lessons, which are all that it learns from.
const REMEMBERED: usize = 250_000;
/// A step of learning has so many shares, which may be worked on at once, of so many lessons.
const SHARES: u32 = 2;
const SHARE: usize = 128;
const BATCH: u64 = SHARES as u64 * SHARE as u64;
/// The steps in which the pace rises at first, and the share of them in which it falls at last.
const WARM_UP: f32 = 100.0;
const COOL_DOWN: f32 = 0.6;
/// The greatest pace of a network that has no blank kernel. At the full pace it forgets more than a
/// generation can teach it.
const TRAINED_PACE: f32 = 0.15;

/// A network in floats, and the lessons that it remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learner {
    parameters: Parameters,
    lessons: VecDeque<Lesson>,
    /// Of the last generation.
    new_lessons: usize,
    losses: Losses,
}

/// A run of steps, with the network as it stands.
struct Schedule {
    weights: Weights,
    optimiser: Optimiser,
    random: ChaCha8Rng,
    jobs: NonZeroUsize,
    taken: u64,
    steps: u64,
    top_pace: f32,
}

impl Schedule {
    fn new(
        weights: Weights,
        base: &Weights,
        positions: u64,
        seed: u64,
        jobs: NonZeroUsize,
    ) -> Schedule {
        let (optimiser, steps) = (Optimiser::new(&weights), positions.div_ceil(BATCH));
        Schedule {
            weights,
            optimiser,
            random: ChaCha8Rng::seed_from_u64(seed),
            jobs,
            taken: 0,
            steps,
            top_pace: top_pace(base),
        }
    }

    /// A ternary weight flips for as long as there are steps, so they must shrink to nothing.
    fn pace(&self) -> f32 {
        let left = 1.0 - self.taken as f32 / self.steps as f32;
        self.top_pace * ((self.taken + 1) as f32 / WARM_UP).min(left / COOL_DOWN).min(1.0)
    }
}

pub(super) fn top_pace(base: &Weights) -> f32 {
    let mut kernels = base.layers().iter().flat_map(|layer| &layer.kernels);
    let has_blank = kernels.any(|kernel| kernel.iter().flatten().all(|&sign| sign == 0));
    if has_blank { 1.0 } else { TRAINED_PACE }
}

impl Learner {
    /// One that goes on from those weights, and has no lessons yet.
    pub fn new(weights: &Weights, seed: u64) -> Learner {
        let parameters = Parameters::near(weights, &mut ChaCha8Rng::seed_from_u64(seed));
        Learner { parameters, lessons: VecDeque::new(), new_lessons: 0, losses: Losses::default() }
    }

    /// If it does not [fit](Learner::fits) those weights, it goes on from them with its lessons.
    pub fn refit(&mut self, weights: &Weights, seed: u64) {
        if !self.fits(weights) {
            self.parameters = Learner::new(weights, seed).parameters;
        }
    }

    /// How many lessons [`Learner::study`] would find in these games.
    pub fn recorded_lessons(records: &[(Position, Colour)]) -> usize {
        records.iter().map(|(game, winner)| of_record(game, *winner).len()).sum()
    }

    /// Learns the stones and the winners of recorded games, meeting each stone about once. It calls
    /// `learnt` with the size of each batch.
    pub fn study(
        &mut self,
        base: &Weights,
        records: &[(Position, Colour)],
        seed: u64,
        jobs: NonZeroUsize,
        learnt: &dyn Fn(u64),
    ) {
        let recorded = records.iter().flat_map(|(game, winner)| of_record(game, *winner));
        let remembered = std::mem::replace(&mut self.lessons, recorded.collect());
        let mut schedule =
            Schedule::new(self.weights(base), base, self.lessons.len() as u64, seed, jobs);
        while schedule.taken < schedule.steps {
            self.step(&mut schedule);
            learnt(BATCH);
        }
        self.lessons = remembered;
    }

    /// Plays `count` games, and on the way learns from `positions` lessons. Its searches are of one
    /// length, so the games' budget has no say.
    pub fn play(&mut self, base: &Weights, games: &Games, count: u32, positions: u64) {
        let mut schedule =
            Schedule::new(self.weights(base), base, positions, games.seed, games.jobs);
        let rounds = (0..count).step_by(ROUND_GAMES as usize);
        let last = rounds.len();
        self.new_lessons = 0;
        for (round, played) in (1..).zip(rounds) {
            let network = Network::new(schedule.weights.clone());
            let games = Games { seed: schedule.random.random(), ..*games };
            let lessons =
                games.each(ROUND_GAMES.min(count - played), |random| self_play(&network, random));
            let lessons = lessons.concat();
            if round == last {
                let mut slopes = Parameters::zeros(base);
                let model = Model::new(schedule.weights.clone());
                self.losses = learn(&model, &lessons, &mut slopes, &mut schedule.random).0;
            }
            self.new_lessons += lessons.len();
            self.lessons.extend(lessons);
            self.lessons.drain(..self.lessons.len().saturating_sub(REMEMBERED));
            while schedule.taken * (last as u64) < schedule.steps * round as u64 {
                self.step(&mut schedule);
            }
        }
    }

    fn step(&mut self, schedule: &mut Schedule) {
        let model = Model::new(schedule.weights.clone());
        let shares =
            in_parallel(schedule.jobs, &seeds(schedule.random.random(), SHARES), |random| {
                let mut drawn = || {
                    let lesson = &self.lessons[random.random_range(0..self.lessons.len())];
                    if random.random() { lesson.rotated() } else { lesson.clone() }
                };
                let lessons = Vec::from_iter((0..SHARE).map(|_| drawn()));
                let mut slopes = Parameters::zeros(model.network.weights());
                let trail = learn(&model, &lessons, &mut slopes, random).1;
                (slopes, trail)
            });
        let mut total = Parameters::zeros(model.network.weights());
        for (slopes, trail) in shares {
            total.add(&slopes);
            trail.inspect(|trail| schedule.optimiser.observe(&trail.maps));
        }
        let pace = schedule.pace();
        schedule.optimiser.step(&mut self.parameters, total, pace);
        schedule.weights = self.weights(&schedule.weights);
        schedule.taken += 1;
    }

    /// Its network as the gateware takes it. The tree's settings come from `base`.
    ///
    /// # Panics
    ///
    /// If it does not [fit](Learner::fits) `base`.
    pub fn weights(&self, base: &Weights) -> Weights {
        assert!(self.fits(base), "the weights have another shape");
        self.parameters.rounded(base)
    }

    /// Whether it has the shape and the layers of those weights.
    pub fn fits(&self, weights: &Weights) -> bool {
        self.parameters.fits(weights)
    }

    /// How many lessons its last [`play`](Learner::play) gave, and its losses on the last round's,
    /// before it learnt from them.
    pub fn report(&self) -> (usize, Losses) {
        (self.new_lessons, self.losses)
    }

    /// The stored form, which ends in a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::to_bytes(HEADING, self)
    }

    /// Reads what [`Learner::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Learner, LessonsError> {
        stored::from_bytes(HEADING, bytes)
    }
}

/// Adds the lessons' slopes. It gives their mean losses, and the trail of one on the largest board.
fn learn(
    model: &Model,
    lessons: &[Lesson],
    slopes: &mut Parameters,
    random: &mut ChaCha8Rng,
) -> (Losses, Option<Trail>) {
    let mut lessons = Vec::from_iter(lessons);
    lessons.sort_by_key(|lesson| lesson.size());
    let (mut mean, mut last) = (Losses::default(), None);
    for alike in lessons.chunk_by(|first, second| first.size() == second.size()) {
        let trail = last.insert(model.trail(alike[0].size(), random));
        for lesson in alike {
            let losses = model.learn(trail, lesson, slopes);
            mean.priors += losses.priors / lessons.len() as f32;
            mean.value += losses.value / lessons.len() as f32;
        }
    }
    (mean, last)
}
