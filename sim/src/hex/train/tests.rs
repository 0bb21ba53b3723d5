use std::array::from_fn;
use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::{CHANNELS, TAPS};
use sixfold_rules::hex::{Cell, Position, Size};
use sixfold_rules::{Colour, Game};

use super::Learner;
use super::backward::{Model, VALUE_WEIGHT};
use super::correlation;
use super::games::{of_record, self_play};
use super::lesson::Lesson;
use super::parameters::Parameters;
use super::search::Searcher;
use crate::hex::board::Board;
use crate::hex::network::Network;
use crate::hex::network::convolution::{QUAD, Quads, Sums};
use crate::train::Games;

fn random() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

/// The first layer, so many blocks, and the last layer of the built-in weights.
fn shortened(blocks: usize) -> Weights {
    let weights = Weights::default();
    let mut layers = weights.layers().to_vec();
    layers.drain(1 + 2 * blocks..layers.len() - 1);
    weights.with_network(weights.value().clone(), layers).unwrap()
}

/// Every weight is zero, so it knows nothing.
fn blank(blocks: usize) -> Weights {
    let weights = shortened(blocks);
    let mut layers = weights.layers().to_vec();
    for (index, layer) in layers.iter_mut().enumerate() {
        layer.kernels.fill([[0; CHANNELS]; TAPS]);
        layer.gains.fill(if index == 0 { 500 } else { 50 });
        layer.biases.fill(0);
    }
    let mut value = weights.value().clone();
    value.hidden.iter_mut().chain([&mut value.odds]).for_each(|unit| unit.fill(0));
    weights.with_network(value, layers).unwrap()
}

fn board(size: usize, stones: &[(u8, u8)]) -> Board {
    let mut board = Board::empty(size);
    stones.iter().for_each(|&place| board.lay(place));
    board
}

/// Those of a network's games on small boards.
fn lessons(weights: Weights, count: usize) -> Vec<Lesson> {
    let (network, mut random) = (Network::new(weights), random());
    let games = std::iter::repeat_with(|| self_play(&network, &mut random));
    games.flatten().filter(|lesson| lesson.size() < 10).take(count).collect()
}

/// The sum of the lessons' losses, and its slopes.
fn loss(weights: Weights, lessons: &[Lesson]) -> (f32, Parameters) {
    let mut slopes = Parameters::zeros(weights.layers().len());
    let (model, mut random) = (Model::new(weights), random());
    let losses = lessons.iter().map(|lesson| {
        let losses = model.learn(&mut model.trail(lesson.size(), &mut random), lesson, &mut slopes);
        losses.priors + VALUE_WEIGHT * losses.value
    });
    (losses.sum(), slopes)
}

#[test]
fn every_way_to_correlate_gives_the_sums_of_the_definition() {
    let mut random = random();
    let levels =
        Vec::from_iter((0..9).map(|_| Quads(from_fn(|_| from_fn(|_| random.random_range(0..16))))));
    let slopes = Vec::from_iter((0..7).map(|_| Quads(random.random())));
    let sum = |input: usize, output: usize| {
        let pairs =
            levels.iter().zip(&slopes).map(|(level, slope)| (level.0[input], slope.0[output]));
        let products = |(levels, slopes): ([u8; QUAD], [i8; QUAD])| {
            (0..QUAD).map(move |at| i32::from(levels[at]) * i32::from(slopes[at]))
        };
        pairs.flat_map(products).sum()
    };
    let expected: [Sums; CHANNELS] = from_fn(|input| from_fn(|output| sum(input, output)));
    assert_eq!(correlation::correlate(&levels, &slopes), expected);
    assert_eq!(correlation::portably(&levels, &slopes), expected);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        assert_eq!(correlation::with_avx2(avx2, &levels, &slopes), expected);
    }
}

#[test]
fn the_slopes_foretell_what_a_change_of_a_weight_does_to_the_loss() {
    let (weights, lessons) = (shortened(2), lessons(shortened(2), 100));
    let slopes = loss(weights.clone(), &lessons).1;
    for (index, layer) in slopes.layers.iter().enumerate() {
        let (inputs, mut agreement, mut size) = (layer.kernels.len() / TAPS, 0.0, 0.0);
        let mut places = Vec::from_iter(
            (0..layer.kernels.len()).flat_map(|row| (0..CHANNELS).map(move |output| (row, output))),
        );
        places.retain(|&(row, output)| {
            weights.layers()[index].kernels[output][row / inputs][row % inputs] == 0
        });
        places.sort_by(|a, b| {
            layer.kernels[b.0][b.1].abs().total_cmp(&layer.kernels[a.0][a.1].abs())
        });
        for &(row, output) in places.iter().step_by(5).take(10) {
            let [less, more] = [-1, 1].map(|sign| {
                let mut layers = weights.layers().to_vec();
                layers[index].kernels[output][row / inputs][row % inputs] = sign;
                loss(weights.with_network(weights.value().clone(), layers).unwrap(), &lessons).0
            });
            agreement += layer.kernels[row][output] * (more - less) / 2.0;
            size += layer.kernels[row][output].powi(2);
        }
        assert!((0.6..1.5).contains(&(agreement / size)), "layer {index}: {}", agreement / size);
    }
}

#[test]
fn a_rotated_lesson_is_the_rotated_view() {
    let board = board(4, &[(0, 1), (2, 0), (3, 3), (1, 3), (1, 1), (2, 1)]);
    let lesson = |rotated| {
        let view = board.view(rotated);
        let chosen = view.iter().position(|sight| sight.place == (0, 2)).unwrap() as u16;
        let planes = view.iter().map(|sight| sight.planes).collect();
        Lesson { planes, choices: [(chosen, 1.0)].into(), chance: 0.5 }
    };
    assert_eq!(lesson(false).rotated(), lesson(true));
    let empty = board.view(false).into_iter().map(|sight| sight.empty);
    assert!(empty.eq((0..16).map(|cell| lesson(false).is_empty(cell))));
}

#[test]
fn a_race_finds_the_wins_that_its_network_does_not_know() {
    // Of the five empty cells, the centre and the two below it give dark two ways to win.
    let (network, mut random) = (Network::new(blank(0)), random());
    let mut searcher = Searcher { network: &network, maps: network.maps(3), random: &mut random };
    let mut root = searcher.evaluate(board(3, &[(0, 1), (0, 0), (0, 2), (2, 2)]));
    let race = searcher.race(&mut root);
    let favoured = race.choices.iter().filter(|choice| choice.1 > 0.01);
    let mut places = Vec::from_iter(favoured.map(|choice| root.view[usize::from(choice.0)].place));
    places.sort();
    assert_eq!(places, [(1, 1), (2, 0), (2, 1)]);
    assert!(race.chance > 0.95, "{}", race.chance);
}

#[test]
fn a_record_teaches_each_stone_as_its_player_saw_it() {
    let mut game = Position::new(Size::new(3).unwrap());
    for (row, column) in [(0, 1), (0, 2)] {
        game.play(Cell::new(row, column).unwrap().into()).unwrap();
    }
    let taught = of_record(&game, Colour::Light).into_iter().map(|it| (it.choices[0].0, it.chance));
    assert_eq!(Vec::from_iter(taught), [(1, 0.25), (6, 0.75)]);
}

#[test]
fn the_floats_of_some_weights_round_to_nearly_those_weights() {
    let weights = Weights::default();
    let mut layers = weights.layers().to_vec();
    layers[1].kernels.iter_mut().for_each(|kernel| kernel[2..].fill([0; CHANNELS]));
    let weights = weights.with_network(weights.value().clone(), layers).unwrap();
    let again = Learner::new(&weights, 1).weights(&weights);
    assert_eq!(again.value(), weights.value());
    for (index, (before, after)) in weights.layers().iter().zip(again.layers()).enumerate() {
        assert_eq!((before.gains, before.biases), (after.gains, after.biases));
        let signs = before.kernels.as_flattened().as_flattened().iter();
        let changed =
            signs.zip(after.kernels.as_flattened().as_flattened()).filter(|(a, b)| a != b);
        // In the first layer four signs make a weight, so a change of one may flip them all.
        assert!(changed.count() < if index == 0 { 800 } else { 200 }, "layer {index}");
    }
}

#[test]
fn a_learner_starts_about_as_good_as_its_weights() {
    let (weights, lessons) = (Weights::default(), lessons(Weights::default(), 100));
    let again = Learner::new(&weights, 1).weights(&weights);
    let [before, after] = [weights, again].map(|weights| loss(weights, &lessons).0);
    assert!(after < 1.1 * before, "the loss was {before}, and is {after}");
}

#[test]
fn a_blank_network_learns_from_its_own_games_to_beat_what_it_was() {
    let games = Games { budget: 5000, seed: 1, jobs: NonZeroUsize::MIN, played: &|| {} };
    let (base, mut learner) = (blank(1), Learner::new(&blank(1), 1));
    let before = learner.weights(&base);
    learner.play(&base, &games, 400, 80_000);
    let matches = games.duel(&learner.weights(&base), &before, 15);
    assert!(matches[4] >= 8 && matches[0] <= 1, "{matches:?}");
}
