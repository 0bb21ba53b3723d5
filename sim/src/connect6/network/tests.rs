//! Each layer of the gateware against the twin's, so that a mismatch names the layer.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::sizes::TENSIONS;
use sixfold_rules::connect6::SIZE;

use super::taps::{Question, Rows, tapped};
use super::*;
use crate::connect6::stones::CELLS;

const SEED: u16 = 0x5a3;

/// Any numbers, but the tables that sum many rows lean to small ones, or every sum would be cut off.
fn random_weights(shape: Shape, random: &mut ChaCha8Rng) -> NetworkWeights {
    NetworkWeights::nearest(&Tables::new(shape, |table, _, _| {
        let lean = match table {
            Table::Hidden | Table::Gains => 8,
            Table::Embedding | Table::Windows | Table::Mixing | Table::Priors => 2,
            _ => 1,
        };
        f32::from(random.random_range(table.range())) * random.random::<f32>().powi(lean)
    }))
}

/// The twin's rows for one pass, as [`tapped`] gives the gateware's.
fn twins_rows(weights: &NetworkWeights, question: &Question) -> [Rows; 8] {
    let side = |us: bool| if us { Side::Us } else { Side::Them };
    let mut stones = Stones::default();
    question.stones.iter().for_each(|&(place, us)| stones.set(CELLS[place], Some(side(us))));
    let mut network = Network::new(weights, SEED);
    // Nothing of an earlier pass may be left over.
    let mut earlier = stones.clone();
    (0..SIZE).for_each(|at| earlier.set(CELLS[at * STRIDE + at], Some(Side::Us)));
    network.pass(&earlier, Side::Us, false);
    let pass = network.pass(&stones, side(!question.them), question.second);
    let (Network { patterns, embedded, gathered, mixed, ranks, pools, .. }, shape) =
        (pass.0, weights.shape());

    let places = patterns.view.len() * STRIDE;
    let stream = |idle: Vec<usize>, row: &dyn Fn(usize) -> Vec<usize>| {
        let mut rows = vec![idle; places];
        patterns.active.iter().for_each(|place| rows[place] = row(place));
        rows
    };
    let numbers = |levels: &[i16]| Vec::from_iter(levels.iter().map(|&level| level as usize));
    let layer = |width: usize, levels: &dyn Fn(usize) -> Vec<i16>| {
        stream(vec![0; width], &|place| numbers(&levels(place)[..width]))
    };
    let mut keys = vec![vec![0]; places];
    for rank in patterns.idle().map(|place| rank_of(IDLE_KEY, place)).chain(ranks.clone()) {
        keys.get_mut(usize::from(!rank as u16))
            .into_iter()
            .for_each(|key| key[0] = rank as usize >> 16);
    }
    let Page { cells, surprisals, .. } = pass.page(question.page);
    let candidate = |at: usize| {
        usize::from(surprisals[at]) * (usize::from(Page::NONE.0) + 1) + usize::from(cells[at].0)
    };
    let (gathered_pools, mixed_pools) =
        pools[embedded.len() * LANES..].split_at(gathered.len() * HALF);
    let pools =
        [&pools[..shape.embedded], &gathered_pools[..shape.messages], &mixed_pools[..shape.mixed]];
    [
        stream(vec![0; 8], &|place| patterns.rows(place).map(|row| row % PATTERNS).collect()),
        layer(shape.embedded, &|place| embedded.iter().flat_map(|it| it.levels.0[place]).collect()),
        layer(shape.messages, &|place| gathered.iter().flat_map(|it| it.levels.0[place]).collect()),
        layer(shape.mixed, &|place| mixed.iter().flat_map(|it| it.levels.0[place]).collect()),
        keys,
        vec![(0..PAGE).map(candidate).collect()],
        vec![numbers(&pools.concat())],
        vec![vec![pass.odds(question.tension).into()]],
    ]
}

/// On sparse, crowded and nearly full boards, whose stones lie in a few rows or in all.
fn each_layer_agrees(shape: &str) {
    let boards = [
        (40, 0..19),
        (350, 0..19),
        (1, 18..19),
        (12, 7..11),
        (100, 4..14),
        (0, 0..19),
        (25, 0..3),
        (7, 9..17),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let weights = random_weights(shape.parse().unwrap(), &mut random);
    let questions = Vec::from_iter(boards.iter().enumerate().map(|(turn, (count, rows))| {
        let cells = rand::seq::index::sample(&mut random, rows.len() * SIZE, *count).into_iter();
        let places = cells.map(|at| (rows.start + at / SIZE) * STRIDE + at % SIZE);
        let stones = places.map(|place| (place, random.random())).collect();
        let (page, tension) = (turn % PAGES, random.random_range(0..TENSIONS));
        Question { stones, them: turn % 3 == 1, second: turn % 2 == 1, page, tension }
    }));
    let twin = Vec::from_iter(questions.iter().map(|question| twins_rows(&weights, question)));
    for (layer, (name, passes)) in tapped(&weights, SEED, &questions).iter().enumerate() {
        for (pass, twin) in twin.iter().enumerate() {
            for (place, row) in twin[layer].iter().enumerate() {
                assert_eq!(
                    passes[pass].get(place),
                    Some(row),
                    "the {name} layer of {shape}, pass {pass}, row {place}"
                );
            }
        }
    }
}

#[test]
fn each_layer_of_the_usual_shape_gives_what_the_twins_does() {
    each_layer_agrees("16,8,16,32,5");
}

#[test]
fn each_layer_of_other_shapes_gives_what_the_twins_does() {
    ["2,2,2,2,2", "4,2,2,256,3", "19,10,18,130,18"].into_iter().for_each(each_layer_agrees);
}
