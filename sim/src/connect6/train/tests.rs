use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::Weights;
use sixfold_hdl::connect6::network::shape::{PAGE, Shape};
use sixfold_hdl::connect6::network::{NetworkWeights, Table, Tables};

use super::fit::reshaped;
use super::model::Model;
use super::*;
use crate::connect6::cell::Side;
use crate::connect6::network::Network;
use crate::train::Games;

fn games(jobs: usize) -> Games<'static> {
    Games { budget: 6000, seed: 5, jobs: jobs.try_into().unwrap(), played: &|| {} }
}

#[test]
fn the_trainer_gives_the_twins_odds_and_its_candidates() {
    let lessons = games(1).self_play(&Weights::default(), 4);
    assert!(lessons.count() > 20);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    // Its mixing sums are far too great for sixteen bits.
    let wide = Tables::new("250,90,37,21".parse().unwrap(), |table, row, _| match table {
        Table::Embedding => 31.0,
        Table::Mixing if row < 200 => 8.0,
        _ => random.random_range(-1.0..1.0),
    });
    for weights in [Weights::default().network.unwrap(), NetworkWeights::nearest(&wide)] {
        agree_on(&weights, &lessons);
    }
}

#[test]
fn a_teacher_draws_the_lessons_towards_its_own_opinions() {
    let teacher = Weights::default();
    let mut lessons = games(1).self_play(&teacher, 12);
    let verdicts = |lessons: &Lessons| lessons.0.iter().filter(|it| it.verdict.is_some()).count();
    let (searched, firsts) = (verdicts(&lessons), lessons.0.iter().filter(|it| !it.second).count());
    let likeliest = |lessons: &Lessons| {
        let mut model = Model::new(teacher.network.as_ref().unwrap());
        let has_it = |lesson: &&super::lessons::Lesson| {
            model.forward(&lesson.board(), lesson.second);
            let both = model.patterns.active.iter().zip(&model.logits);
            let place = both.max_by(|one, other| one.1.total_cmp(other.1)).unwrap().0;
            lesson.choices.iter().any(|choice| choice.0 == model.patterns.cell(place).0)
        };
        lessons.0.iter().filter(has_it).count()
    };
    assert!(searched < firsts && likeliest(&lessons) < lessons.count());

    lessons.revise(&teacher);
    assert_eq!((verdicts(&lessons), likeliest(&lessons)), (firsts, lessons.count()));
}

fn agree_on(weights: &NetworkWeights, lessons: &Lessons) {
    let (mut model, mut network) = (Model::new(weights), Network::new(weights, 0));
    for lesson in &lessons.0 {
        model.forward(&lesson.board(), lesson.second);
        let pass = network.pass(&lesson.board(), Side::Us, lesson.second);
        assert_eq!((model.odds(3) * 32.0 + 128.0) as u8, pass.odds(3));
        let top = model.logits.iter().copied().fold(f32::MIN, f32::max);
        for candidate in (0..PAGE).filter_map(|rank| pass.page(0).candidate(rank)) {
            let index = model
                .patterns
                .active
                .iter()
                .position(|at| model.patterns.cell(at) == candidate.cell);
            // A surprisal is rounded down, after the dither has moved both keys.
            let surprisal = (top - model.logits[index.unwrap()]) * 2.0 / std::f32::consts::LN_2;
            assert!((-0.5..1.5).contains(&(surprisal.min(15.0) - f32::from(candidate.surprisal))));
        }
    }
}

#[test]
fn the_lessons_depend_on_the_seed_alone_and_are_stored_whole() {
    let lessons = games(1).self_play(&Weights::default(), 3);
    assert_eq!(lessons, games(2).self_play(&Weights::default(), 3));
    assert_ne!(lessons, Games { seed: 6, ..games(2) }.self_play(&Weights::default(), 3));
    let bytes = lessons.to_bytes();
    assert_eq!(Lessons::from_bytes(&bytes).unwrap(), lessons);
    assert!(Lessons::from_bytes(&bytes[..bytes.len() - 1]).is_err());
}

#[test]
fn a_fit_from_nothing_learns_every_table() {
    let lessons = games(2).self_play(&Weights::default(), 60);
    let [untrained, trained] =
        [1, 60_000].map(|positions| fit(None, None, &[&lessons], positions, 1, &|_| {}));
    let [before, after] = [&untrained, &trained].map(|weights| losses(weights, &lessons));
    assert!(
        after.priors < before.priors - 0.5 && after.value < before.value,
        "{before:?} {after:?}"
    );
    for &table in Table::ALL {
        assert_ne!(trained.of(table), untrained.of(table), "{table:?}");
    }
}

#[test]
fn a_widened_network_plays_as_it_did_until_its_new_channels_learn() {
    let (old, shape) = (Weights::default().network.unwrap(), "27,19,21,40,5".parse().unwrap());
    let mut widened = Weights::default();
    let start = reshaped(&old, shape, &mut ChaCha8Rng::seed_from_u64(1));
    widened.network = Some(NetworkWeights::nearest(&start));
    let lessons = games(2).self_play(&widened, 8);
    assert_eq!(lessons, games(2).self_play(&Weights::default(), 8));

    let trained = fit(Some(&old), Some(shape), &[&lessons], 30_000, 1, &|_| {});
    let says = |numbers: &[i16]| numbers.iter().any(|&number| number != 0);
    // The last of each kind of channel is heard by an old one, or by the priors or the odds.
    assert!(
        says(&trained.row(Table::Mixing, 26)[..16]) && says(&trained.row(Table::Mixing, 45)[..16])
    );
    assert!(says(&trained.row(Table::Priors, 0)[16..]) && says(&trained.of(Table::Gains)[32..]));
}

#[test]
fn a_duel_is_won_by_the_side_that_knows_something() {
    let network = Some(NetworkWeights::nearest(&Tables::zeros(Shape::USUAL)));
    let ignorant = Weights { network, ..Weights::default() };
    assert_eq!(games(2).duel(&Weights::default(), &ignorant, 3), [0, 0, 0, 0, 3]);
    assert_eq!(games(2).duel(&ignorant, &Weights::default(), 3), [3, 0, 0, 0, 0]);
}
