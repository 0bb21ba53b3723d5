//! Tunes the order of quiet stones by results, with simultaneous perturbation (Spall): two sets of
//! weights that differ a little in every number play a match, and the weights move towards the
//! winner's. The stones that help a search most are not the ones that people choose.

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::sizes::WEIGHT_BITS;
use sixfold_hdl::connect6::{QuietWeights, WindowWeights};
use sixfold_rules::Game;
use sixfold_rules::connect6::Position;

use super::self_play::{SelfPlay, search, slip};
use crate::parallel::{every_core, in_parallel, seeds};

/// Matches between two steps. It is fixed, so that the result does not depend on the cores.
const BATCH: usize = 32;
/// Winning both games of a match moves the weights this share of the way to the winner's, at
/// first. The steps shrink to nothing.
const PACE: f32 = 0.08;
/// Games that go on are slow to end, so they are scored by both sides' last values.
const TURNS: usize = 18;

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
    matches: u32,
    seed: u64,
    margin: impl Fn([QuietWeights; 2], &mut ChaCha8Rng) -> f32 + Sync,
) -> QuietWeights {
    let seeds = seeds(seed, matches);
    let mut centre = numbers(start);
    for (index, seeds) in seeds.chunks(BATCH).enumerate() {
        let pace = PACE * (1.0 - (index * BATCH) as f32 / matches as f32);
        let steps = in_parallel(every_core(), seeds, |random| {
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
    /// A better order of quiet stones. Plays on every core, and calls `played` after each match.
    pub fn duel(&self, matches: u32, seed: u64, played: &(dyn Fn() + Sync)) -> QuietWeights {
        climb(self.weights.quiet, matches, seed, |[one, two], random| {
            let opening = self.varied_opening(random);
            let margin = self.chance(&opening, [one, two]) - self.chance(&opening, [two, one]);
            played();
            margin
        })
    }

    fn varied_opening(&self, random: &mut ChaCha8Rng) -> Position {
        let (mut game, mut twin) = (self.opening(random), self.twin(self.weights.quiet));
        while game.turns().len() < 3 {
            let (turn, _) = search(&mut twin, &game, random.random(), self.budget);
            game.play(slip(&game, turn, random).unwrap_or(turn)).expect("its cells are empty");
        }
        game
    }

    /// How a game ends for the side to move, which has the first order: from 0 to 1.
    fn chance(&self, opening: &Position, orders: [QuietWeights; 2]) -> f32 {
        let (mut game, mut twins) = (opening.clone(), orders.map(|order| self.twin(order)));
        let mut chances = [0.5; 2];
        for mover in (0..TURNS).map(|turn| turn % 2) {
            if game.outcome().is_some() {
                break;
            }
            let (turn, verdict) = search(&mut twins[mover], &game, 0, self.budget);
            chances[mover] = if mover == 0 { verdict.chance } else { 1.0 - verdict.chance };
            if verdict.proven {
                return chances[mover];
            }
            game.play(turn).expect("the twin's turns are legal");
        }
        (chances[0] + chances[1]) / 2.0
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
        let found = climb(start, 3000, 1, |[one, two], random| {
            (0.2 * (distance(two) - distance(one)) + random.random_range(-0.5..0.5))
                .clamp(-1.0, 1.0)
        });
        assert!(distance(found) < distance(start) / 8.0, "{found:?}");
    }
}
