use std::array::from_fn;
use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::{Shape, TAPS};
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
use crate::hex::network::convolution::{QUAD, Quads, Sums, TILE};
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

/// It has a whole tile and a part of one.
const WIDE: Shape = Shape { channels: 48, hidden: 20 };

/// A narrower network starts from nothing.
fn blank(blocks: usize) -> Weights {
    shortened(blocks).reshaped(WIDE).unwrap().reshaped(Shape::USUAL).unwrap()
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
    let mut slopes = Parameters::zeros(&weights);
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
    let expected: [Sums; TILE] = from_fn(|input| from_fn(|output| sum(input, output)));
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
    for (index, layer) in loss(weights.clone(), &lessons).1.tiles.iter().enumerate() {
        let (inputs, mut agreement, mut size) = (layer.kernels.len() / TAPS, 0.0, 0.0);
        let mut places = Vec::from_iter(
            (0..layer.kernels.len()).flat_map(|row| (0..TILE).map(move |output| (row, output))),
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
        // A whole step of a weight is no small change, but a slope that is out by two must show.
        assert!(
            (0.6..1.0 / 0.6).contains(&(agreement / size)),
            "layer {index}: {}",
            agreement / size
        );
    }
}

#[test]
fn channels_that_move_to_another_tile_keep_their_loss_and_their_slopes() {
    fn moved<T>(channels: &mut [T]) {
        channels[TILE / 2..WIDE.channels].rotate_right(TILE / 2);
    }
    let (weights, lessons) = (shortened(1), lessons(shortened(1), 50));
    let wide = weights.reshaped(WIDE).unwrap();
    let (mut value, mut layers) = (wide.value().clone(), wide.layers().to_vec());
    value.hidden.iter_mut().for_each(|unit| moved(unit));
    for (index, layer) in layers.iter_mut().enumerate() {
        moved(&mut layer.gains);
        moved(&mut layer.biases);
        moved(&mut layer.kernels);
        layer.kernels.iter_mut().flatten().filter(|_| index > 0).for_each(|tap| moved(tap));
    }
    let [before, after] =
        [weights, wide.with_network(value, layers).unwrap()].map(|weights| loss(weights, &lessons));
    assert_eq!(before.0, after.0);
    for (index, (before, after)) in before.1.tiles.iter().zip(after.1.tiles.chunks(2)).enumerate() {
        let (mut error, mut size) = (0.0, 0.0);
        let used = |row: &usize| index == 0 || row % WIDE.channels / (TILE / 2) != 1;
        for (slopes, row) in before.kernels.iter().zip((0..).filter(used)) {
            let again = after.iter().flat_map(|tile| &tile.kernels[row][..TILE / 2]);
            error += slopes.iter().zip(again).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
            size += slopes.iter().map(|slope| slope * slope).sum::<f32>();
        }
        // Only the dither differs.
        assert!(error < 0.02 * size, "layer {index}: {}", error / size);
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
    layers[1].kernels.iter_mut().for_each(|kernel| kernel[2..].fill(vec![0; TILE]));
    let weights = weights.with_network(weights.value().clone(), layers).unwrap();
    let again = Learner::new(&weights, 1).weights(&weights);
    assert_eq!(again.value(), weights.value());
    for (index, (before, after)) in weights.layers().iter().zip(again.layers()).enumerate() {
        assert_eq!((&before.gains, &before.biases), (&after.gains, &after.biases));
        let signs = before.kernels.iter().flatten().flatten();
        let changed = signs.zip(after.kernels.iter().flatten().flatten()).filter(|(a, b)| a != b);
        assert!(changed.count() < 200, "layer {index}");
    }
}

#[test]
fn a_learner_starts_about_as_good_as_its_weights_though_they_are_widened() {
    let (weights, lessons) = (Weights::default(), lessons(Weights::default(), 100));
    let before = loss(weights.clone(), &lessons).0;
    for weights in [weights.reshaped(WIDE).unwrap(), weights] {
        let after = loss(Learner::new(&weights, 1).weights(&weights), &lessons).0;
        assert!(after < 1.1 * before, "the loss was {before}, and is {after}");
    }
}

#[test]
fn only_a_network_with_new_kernels_learns_at_the_full_pace() {
    let wider = Weights::default().reshaped(Shape { channels: 48, ..Shape::USUAL }).unwrap();
    assert_eq!([Weights::default(), wider].each_ref().map(super::learner::top_pace), [0.15, 1.0]);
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
