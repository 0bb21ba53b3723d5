//! Seeded simulations of players that repeat their games, whose true strengths are known.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::Setting;
use sixfold_rules::{Colour, hex};

use super::*;
use crate::contest::{Ending, Seating};
use crate::event::{Competitor, Fixture, Plan};
use crate::series::{Elo, Hypothesis, Sprt};

const EVENTS: u64 = 400;

fn plan(game: Setting, format: Format, players: usize, pairs: u32) -> Plan {
    let players = (0..players).map(|player| Competitor::new(&player.to_string(), "house"));
    Plan { pairs, ..Plan::new(game, format, 1, players.collect()) }
}

/// How often each two players' openings come up.
#[derive(Clone, Copy, Debug)]
enum Openings {
    /// Each of this many is as likely as another.
    Even(u32),
    /// Half of all matches have the first, and the others are all new.
    OneFavourite,
}

/// Plays an event among players without chance: an opening and a seating decide a game. With
/// `disguised`, each game is written down differently, so that no repeat can be seen.
fn simulate(plan: &Plan, elo: &[f64], openings: Openings, disguised: bool, seed: u64) -> Standing {
    let mut results = Results::new(Path::new(""), plan.clone(), 0);
    let fixtures: Vec<Fixture> = match plan.format {
        Format::Series => Series::fixtures(plan.pairs).collect(),
        _ => Stages::of(&results).due(),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for fixture in fixtures {
        let number = fixture.bout.number;
        let opening = match openings {
            Openings::Even(count) => rng.random_range(0..count),
            Openings::OneFavourite => number * u32::from(rng.random_bool(0.5)),
        };
        for seating in Seating::BOTH {
            let [dark, light] = seating.by_colour(fixture.players);
            let game = (seed << 40) + (u64::from(opening) << 16) + (dark * 256 + light) as u64;
            let expected = 1.0 / (1.0 + 10_f64.powf((elo[light] - elo[dark]) / 400.0));
            let dark_wins = ChaCha8Rng::seed_from_u64(!game).random_bool(expected);
            let winner = if dark_wins { Colour::Dark } else { Colour::Light };
            let moves = if disguised { number } else { opening }.to_string();
            results.imagine(fixture, seating, Ending::Win { winner }, moves);
        }
    }
    Standing::of(&results)
}

fn hex() -> Setting {
    Setting::Hex { size: hex::Size::CONTEST, swap: false }
}

/// The share of the intervals that hold the truth, which is counted from the last player.
fn coverage(plan: &Plan, elo: &[f64], openings: Openings, disguised: bool) -> f64 {
    let holds = |found: Elo, player: usize| (found.low..=found.high).contains(&elo[player]);
    let verdicts = |seed| match simulate(plan, elo, openings, disguised, seed).table {
        Table::Series(summary) => vec![holds(summary.elo, 0)],
        Table::Tournament(stages) => {
            let rows = stages.ratings.unwrap().rows.into_iter();
            let rated = rows.filter(|row| Some(&row.name) != plan.anchor.as_ref());
            rated.map(|row| holds(row.elo, row.name.parse().unwrap())).collect()
        }
    };
    let verdicts = Vec::from_iter((0..EVENTS).flat_map(verdicts));
    verdicts.iter().filter(|&&held| held).count() as f64 / verdicts.len() as f64
}

#[test]
fn intervals_cover_the_truth_though_players_repeat_their_games() {
    let series = |pairs| (plan(hex(), Format::Series, 2, pairs), vec![100.0, 0.0]);
    let rating = Plan { anchor: Some("3".to_owned()), ..plan(hex(), Format::Rating, 4, 20) };
    for ((plan, elo), openings) in [
        (series(50), Openings::Even(1)),
        (series(50), Openings::Even(3)),
        (series(100), Openings::Even(10)),
        (series(120), Openings::Even(81)),
        (series(100), Openings::OneFavourite),
        ((rating, vec![300.0, 200.0, 100.0, 0.0]), Openings::Even(5)),
    ] {
        let [now, blind] =
            [false, true].map(|disguised| coverage(&plan, &elo, openings, disguised));
        println!(
            "{:?}, {} pairs, {openings:?}: {now:.3}, blind {blind:.3}",
            plan.format, plan.pairs
        );
        assert!(now >= 0.92 && blind < 0.85, "{now}, {blind}");
    }
}

#[test]
fn a_test_is_not_decided_by_repeats() {
    let sprt = Some(Sprt { elo0: 0.0, elo1: 100.0 });
    let plan = Plan { sprt, ..plan(hex(), Format::Series, 2, 100) };
    let is_fooled =
        |disguised, seed| match simulate(&plan, &[0.0; 2], Openings::Even(10), disguised, seed)
            .table
        {
            Table::Series(summary) => summary.sprt.unwrap().accepted == Some(Hypothesis::H1),
            Table::Tournament(_) => unreachable!(),
        };
    let [now, blind] =
        [false, true].map(|it| (0..EVENTS).filter(|&seed| is_fooled(it, seed)).count());
    println!("equal players are called unequal in {now} of {EVENTS} tests, blind {blind}");
    assert!(now <= 20 && blind > 60, "{now}, {blind}");
}

#[test]
fn a_connect6_game_that_is_only_shifted_is_a_repeat() {
    let mut results = Results::new(Path::new(""), plan(Setting::Connect6, Format::Series, 2, 4), 0);
    let games = ["j10 i9k9", "j10 k9i9", "g7 f6h6", "j10 i9k8"];
    for (fixture, moves) in Series::fixtures(4).zip(games) {
        for seating in Seating::BOTH {
            results.imagine(fixture, seating, Ending::Draw, moves.to_owned());
        }
    }
    // One match three times and another once weigh 4² / (3² + 1²).
    let evidence = Evidence { matches: 4, distinct: 2, trials: 1.6 };
    assert_eq!(Standing::of(&results).evidence, Some(evidence));
}
