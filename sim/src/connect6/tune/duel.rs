//! Tunes the order of quiet stones by results, with simultaneous perturbation (Spall): two sets of
//! weights that differ a little in every number play a match, and the weights move towards the
//! winner's. The stones that help a search most are not the ones that people choose.

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::sizes::WEIGHT_BITS;
use sixfold_hdl::connect6::{QuietWeights, WindowWeights};
use sixfold_rules::Report;

use super::self_play::SelfPlay;
use crate::connect6::train::slips::varied;
use crate::parallel::seeds;
use crate::train::{Ending, Games, Limits};

/// Matches between two steps. It is fixed, so that the result does not depend on the cores.
const BATCH: u32 = 32;
/// Winning both games of a match moves the weights this share of the way to the winner's, at
/// first. The steps shrink to nothing.
const PACE: f32 = 0.08;
/// Games that go on are slow to end, so they are scored by both sides' last values.
const LIMITS: Limits = Limits { turns: 18, decided: Report::CERTAIN };

type Numbers = [f32; 12];

fn numbers(QuietWeights { first, second }: QuietWeights) -> Numbers {
    let triples = [first.own, first.other, second.own, second.other];
    std::array::from_fn(|index| triples[index / 3][index % 3].into())
}

/// With a weight of zero, a lone stone would draw no answer to it.
fn bounded(number: f32) -> f32 {
    number.clamp(1.0, ((1 << WEIGHT_BITS) - 1) as f32)
}

fn rounded(numbers: Numbers) -> QuietWeights {
    let triple = |first: usize| [0, 1, 2].map(|at| bounded(numbers[first + at]).round() as u8);
    let set = |first: usize| WindowWeights { own: triple(first), other: triple(first + 3) };
    QuietWeights { first: set(0), second: set(6) }
}

/// The order after this many matches. `margin` plays one, and is from −1 to 1 for the first order.
fn climb(
    start: QuietWeights,
    games: &Games,
    matches: u32,
    margin: impl Fn([QuietWeights; 2], &mut ChaCha8Rng) -> f32 + Sync,
) -> QuietWeights {
    let mut centre = numbers(start);
    let batches = seeds(games.seed, matches.div_ceil(BATCH));
    for (played, seed) in (0..matches).step_by(BATCH as usize).zip(batches) {
        let pace = PACE * (1.0 - played as f32 / matches as f32);
        let steps = Games { seed, ..*games }.each(BATCH.min(matches - played), |random| {
            let changes = centre
                .map(|number| (number / 4.0).max(1.0) * if random.random() { 1.0 } else { -1.0 });
            let changed = |way: f32| std::array::from_fn(|at| centre[at] + way * changes[at]);
            let margin = margin([1.0, -1.0].map(changed).map(rounded), random);
            changes.map(|change| pace * margin * change)
        });
        for (at, number) in centre.iter_mut().enumerate() {
            *number = bounded(*number + steps.iter().map(|step| step[at]).sum::<f32>());
        }
    }
    rounded(centre)
}

impl SelfPlay<'_> {
    /// A better order of quiet stones, after so many matches.
    pub fn duel(&self, matches: u32) -> QuietWeights {
        climb(self.weights.quiet, &self.games, matches, |[one, two], random| {
            let mut twin = self.twin(self.weights.quiet);
            let opening = varied(self.opening(random), &mut twin, self.games.budget, random);
            // Both games have the same seeds, so that only the orders differ.
            let chance = |orders: [QuietWeights; 2]| {
                let twins = orders.map(|order| self.twin(order));
                match self.games.play_out(&opening, twins, LIMITS, &mut random.clone()) {
                    Ending::Won => 1.0,
                    Ending::Open(chance) => chance,
                    Ending::Lost => 0.0,
                }
            };
            chance([one, two]) - chance([two, one])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_to_the_weights_that_win_through_the_noise() {
        let best = [3.0, 20.0, 8.0, 1.0, 12.0, 28.0, 15.0, 5.0, 25.0, 9.0, 2.0, 18.0];
        let distance = |order: QuietWeights| -> f32 {
            numbers(order).iter().zip(best).map(|(number, best)| (number / best).ln().abs()).sum()
        };
        let start = rounded([10.0; 12]);
        let games = Games { budget: 0, seed: 1, jobs: 2.try_into().unwrap(), played: &|| {} };
        let found = climb(start, &games, 3000, |[one, two], random| {
            (0.2 * (distance(two) - distance(one)) + random.random_range(-0.5..0.5))
                .clamp(-1.0, 1.0)
        });
        assert!(distance(found) < distance(start) / 8.0, "{found:?}");
    }
}
