use sixfold_hdl::connect6::Weights;
use sixfold_hdl::connect6::network::shape::PAGE;
use sixfold_hdl::connect6::network::{NetworkWeights, Table};

use super::floats::Tables;
use super::model::Model;
use super::*;
use crate::connect6::cell::Side;
use crate::connect6::network::Network;
use crate::connect6::stones::CELLS;
use crate::train::Games;

fn games(jobs: usize) -> Games<'static> {
    Games { budget: 6000, seed: 5, jobs: jobs.try_into().unwrap(), played: &|| {} }
}

#[test]
fn the_trainer_gives_the_twins_odds_and_its_candidates() {
    let weights = Weights::default();
    let lessons = games(1).self_play(&weights, 4);
    let weights = weights.network.unwrap();
    let floats = Tables::new(|table, at| weights.numbers(table)[at].into());
    let (mut model, mut network) = (Model::default(), Network::new(&weights, 0));
    assert!(lessons.count() > 20);
    for lesson in &lessons.0 {
        model.forward(&floats, &lesson.board(), lesson.second);
        let pass = network.pass(&lesson.board(), Side::Us, lesson.second);
        assert_eq!((model.odds(&floats, 3) * 32.0 + 128.0) as u8, pass.odds(3));
        let top = model.logits.iter().copied().fold(f32::MIN, f32::max);
        for candidate in (0..PAGE).filter_map(|rank| pass.page(0).candidate(rank)) {
            let index = model.patterns.active.iter().position(|at| CELLS[at] == candidate.cell);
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
        [1, 60_000].map(|positions| fit(None, &[&lessons], positions, 1, &|_| {}));
    let [before, after] = [&untrained, &trained].map(|weights| losses(weights, &lessons));
    assert!(
        after.priors < before.priors - 0.5 && after.value < before.value,
        "{before:?} {after:?}"
    );
    for &table in Table::ALL {
        assert_ne!(trained.numbers(table), untrained.numbers(table), "{table:?}");
    }
}

#[test]
fn a_duel_is_won_by_the_side_that_knows_something() {
    let mut ignorant = Weights::default();
    ignorant.network = Some(NetworkWeights::nearest(|_, _| 0.0));
    assert_eq!(games(2).duel(&Weights::default(), &ignorant, 3), [0, 0, 0, 0, 3]);
    assert_eq!(games(2).duel(&ignorant, &Weights::default(), 3), [3, 0, 0, 0, 0]);
}
