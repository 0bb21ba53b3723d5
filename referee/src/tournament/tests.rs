//! Tournaments of players named a, b, c and so on, with results given as data.

use std::path::Path;

use sixfold_rules::Colour;
use sixfold_rules::Setting;

use super::league::TieBreak::{self, *};
use super::*;
use crate::contest::{Ending, Rank, Seating, Settled};
use crate::event::{Competitor, Plan, Stage};

const ONE_LEAGUE: Format = Format::Fpt { two_leagues: false, verification: false };
const TWO_LEAGUES: Format = Format::Fpt { two_leagues: true, verification: false };
const VERIFIED: Format = Format::Fpt { two_leagues: true, verification: true };

fn letter(player: usize) -> char {
    char::from(b'a' + player as u8)
}

/// One player for each rank.
fn plan(format: Format, ranks: &[u32]) -> Plan {
    let competitor = |(player, &rank)| Competitor {
        rank: Rank::Fpga(rank),
        ..Competitor::new(&letter(player).to_string(), "house")
    };
    Plan::new(Setting::Connect6, format, 1, ranks.iter().enumerate().map(competitor).collect())
}

/// Plays a tournament out. `upsets` lists matches: `("ab", Stage::League, "a9 -")` has a win in
/// 9 turns and a draw, and a replay takes the next two words. In any other match the earlier
/// letter wins both games in 10.
fn run(plan: Plan, upsets: &[(&str, Stage, &str)]) -> Stages {
    let mut results = Results::new(Path::new(""), plan, 0);
    loop {
        let standings = Stages::of(&results);
        assert_eq!(standings.finished, standings.due().is_empty());
        let Some(&fixture) = standings.due().first() else { return standings };
        let Fixture { bout, players, .. } = fixture;
        let letters = players.map(letter);
        let listed = upsets.iter().find(|(pair, stage, _)| {
            *stage == bout.stage && letters.iter().all(|&letter| pair.contains(letter))
        });
        let usual = format!("{0}10 {0}10", letters[0].min(letters[1]));
        let replayed = if bout.stage == Stage::Final { 2 * (bout.number as usize - 1) } else { 0 };
        let games = listed.map_or(&*usual, |upset| upset.2).split(' ').skip(replayed);
        for (seating, game) in Seating::BOTH.into_iter().zip(games) {
            let won = |&colour: &Colour| game.starts_with(letters[seating.player(colour)]);
            let winner = Colour::BOTH.into_iter().find(won);
            let (ending, turns) = match (winner, game[1..].parse::<usize>()) {
                (None, _) => (Ending::Draw, 0),
                (Some(winner), Ok(turns)) => (Ending::Win { winner }, 2 * turns),
                (Some(winner), Err(_)) => (Ending::Forfeit { winner, reason: String::new() }, 0),
            };
            results.imagine(fixture, seating, ending, "x ".repeat(turns));
        }
        assert!(results.pair(bout).is_some(), "no result is given for {bout}");
    }
}

fn league(plan: Plan, upsets: &[(&str, &str)]) -> Vec<Row> {
    let upsets: Vec<_> = upsets.iter().map(|&(pair, games)| (pair, Stage::League, games)).collect();
    run(plan, &upsets).leagues.remove(0).rows
}

fn order(rows: &[Row]) -> (String, Vec<Option<TieBreak>>) {
    rows.iter().map(|row| (row.name.as_str(), row.tie_break)).unzip()
}

fn pairings(matches: &[Match]) -> Vec<String> {
    matches.iter().map(|played| played.names.concat()).collect()
}

#[test]
fn a_league_is_ordered_by_each_rule_in_turn() {
    // The devices, the upsets, the order, and the rule noted on each row.
    type Case<'a> = (&'a [u32], &'a [(&'a str, &'a str)], &'a str, &'a [Option<TieBreak>]);
    let cases: [Case; 7] = [
        // Matches come before games: b wins three games but one match, and c two of each.
        (&[1; 3], &[("ab", "b9 b9"), ("bc", "c9 b10"), ("ac", "c9 -")], "cba", &[None; 3]),
        (
            &[1; 3],
            &[("ac", "c9 a10"), ("bc", "b9 b9")],
            "abc",
            &[Some(GamesWon), Some(GamesWon), None],
        ),
        // b beat a, although a's wins were shorter and its device is the lesser.
        (
            &[1, 2, 3, 4],
            &[("ab", "b90 b90"), ("bd", "d9 d9")],
            "bacd",
            &[Some(TheirMatch), None, Some(TheirMatch), None],
        ),
        (
            &[1; 3],
            &[("ac", "c9 c9"), ("ab", "a11 a11")],
            "cba",
            &[Some(FewerTurns), Some(FewerTurns), None],
        ),
        // A win by forfeit is the longest of all.
        (
            &[1; 3],
            &[("ac", "c9 c"), ("ab", "a90 a90")],
            "bac",
            &[Some(FewerTurns), Some(FewerTurns), None],
        ),
        // Turns leave two of three level, and then the device counts, not their match.
        (&[2, 1, 3], &[("ac", "c9 c9")], "cba", &[Some(FewerTurns), Some(LesserDevice), None]),
        // Two who drew their match pass over the turns.
        (&[1; 3], &[("ab", "- -"), ("ac", "a9 a9")], "??c", &[Some(Lot), None, None]),
    ];
    for (index, (ranks, upsets, names, rules)) in cases.into_iter().enumerate() {
        let (found, found_rules) = order(&league(plan(ONE_LEAGUE, ranks), upsets));
        assert!(
            names.chars().zip(found.chars()).all(|(n, f)| n == '?' || n == f),
            "{index}: {found}"
        );
        assert_eq!(found_rules, rules, "case {index}");
    }
}

#[test]
fn the_lot_follows_the_seed() {
    let top = |seed| {
        let rows = league(Plan { seed, ..plan(ONE_LEAGUE, &[1; 2]) }, &[("ab", "- -")]);
        rows[0].name.clone()
    };
    assert_eq!(top(1), top(1));
    assert!((2..20).any(|seed| top(seed) != top(1)));
}

#[test]
fn a_level_league_match_goes_to_the_lesser_device() {
    let rows = league(plan(ONE_LEAGUE, &[2, 1]), &[("ab", "a9 b9")]);
    assert_eq!((&*rows[0].name, rows[0].matches_won), ("b", 1));
}

#[test]
fn one_league_leads_to_semi_finals_and_a_level_one_goes_by_device_then_place() {
    let upsets = [("ad", Stage::SemiFinal, "- -"), ("bc", Stage::SemiFinal, "b9 c9")];
    let standings = run(plan(ONE_LEAGUE, &[1, 2, 1, 1, 1]), &upsets);
    assert_eq!(standings.leagues[0].matches.len(), 10);
    assert_eq!(pairings(&standings.semi_finals), ["ad", "bc"]);
    let settled: Vec<_> = standings.semi_finals.iter().filter_map(|m| m.settled).collect();
    assert_eq!(settled, [Settled::LeaguePlace(0), Settled::LesserDevice(1)]);
    assert_eq!(pairings(&standings.finals), ["ac"]);
}

#[test]
fn two_leagues_are_drawn_by_lot_and_crossed() {
    let names = |league: &League| league.rows.iter().map(|row| row.name.clone()).collect();
    let drawn = |seed| -> Vec<Vec<String>> {
        run(Plan { seed, ..plan(TWO_LEAGUES, &[1; 7]) }, &[]).leagues.iter().map(names).collect()
    };
    let [a, b] = &drawn(1)[..] else { panic!("there are two leagues") };
    assert_eq!((a.len(), b.len()), (4, 3));
    assert_ne!(drawn(1), drawn(2));

    // B's third beats A's runner-up; B's runner-up draws with A's third and stays.
    let pair = |first: &str, second: &str| format!("{first}{second}");
    let (upset, draw) = (pair(&a[1], &b[2]), pair(&b[1], &a[2]));
    let games = format!("{0}9 {0}9", b[2]);
    let upsets = [(&*upset, Stage::PlayOff, &*games), (&*draw, Stage::PlayOff, "- -")];
    let standings = run(plan(TWO_LEAGUES, &[1; 7]), &upsets);
    assert_eq!(pairings(&standings.play_offs), [upset, draw]);
    assert_eq!(pairings(&standings.semi_finals), [pair(&a[0], &b[1]), pair(&b[0], &b[2])]);
}

#[test]
fn a_level_final_is_replayed_once_whatever_the_devices() {
    for (games, finals, gold) in
        [("b9 a10", 1, vec!["b"]), ("a9 b9 b9 -", 2, vec!["b"]), ("a9 b9 - -", 2, vec!["a", "b"])]
    {
        let standings = run(plan(ONE_LEAGUE, &[1, 2, 3]), &[("ab", Stage::Final, games)]);
        assert!(standings.semi_finals.is_empty());
        assert_eq!(standings.finals.len(), finals);
        assert_eq!(standings.gold, gold);
    }
}

#[test]
fn only_two_wins_pass_verification() {
    // Six enter and g examines. Five pass, too few for two leagues.
    let standings = run(plan(VERIFIED, &[1; 7]), &[("ag", Stage::Verification, "a9 -")]);
    assert_eq!(standings.failed_verification, ["a"]);
    assert_eq!(standings.leagues.len(), 1);
    assert_eq!(order(&standings.leagues[0].rows).0, "bcdef");

    let failures = [("ac", Stage::Verification, "a9 c90"), ("bc", Stage::Verification, "c9 c9")];
    assert_eq!(run(plan(VERIFIED, &[1; 3]), &failures[..1]).gold, ["b"]);
    assert!(run(plan(VERIFIED, &[1; 3]), &failures).gold.is_empty());
}

#[test]
fn ai_wars_goes_by_games_then_the_games_between_those_level() {
    let rows = league(plan(Format::AiWars, &[1; 4]), &[("ab", "b90 b90"), ("bd", "d9 d9")]);
    let rules = vec![Some(GamesBetweenThem), None, Some(GamesBetweenThem), None];
    assert_eq!(order(&rows), ("bacd".to_owned(), rules));

    let standings = run(plan(Format::AiWars, &[1, 2, 3]), &[("ab", Stage::League, "a9 b90")]);
    let rows = &standings.leagues[0].rows;
    assert_eq!(rows.iter().map(|row| row.place).collect::<Vec<_>>(), [1, 1, 3]);
    assert_eq!((rows[0].matches_won, rows[0].tie_break), (1, Some(Shared)));
    assert_eq!(standings.gold, ["a", "b"]);
    assert!(standings.finals.is_empty());
}

#[test]
fn the_tables_line_up_and_name_each_rule() {
    let mut plan = plan(ONE_LEAGUE, &[2, 1, 3]);
    plan.players[0].name = "六子棋".to_owned();
    let standings = run(plan, &[("ac", Stage::League, "c9 c9")]);
    let text = "   League  played  matches  games  turns    1    2    3  tie-break
1  c            2        1      2     18    .  0-2  2-0  fewer turns
2  b            2        1      2     20  2-0    .  0-2  the lesser device
3  六子棋       2        1      2     20  0-2  2-0    .

final 1: c 0-2 b: b, by more games won

Gold: b";
    assert_eq!(standings.to_string(), text);
}

#[test]
fn forfeits_are_shown_apart_from_turns_and_ai_wars_shows_neither() {
    let upsets = [("ac", Stage::League, "c9 c")];
    let fpt = run(plan(ONE_LEAGUE, &[1, 2, 3]), &upsets).leagues.remove(0);
    assert_eq!((fpt.rows[2].name.as_str(), fpt.rows[1].tie_break), ("c", Some(FewerTurns)));
    assert!(fpt.to_string().contains(" 9+1F "), "{fpt}");
    let wars = run(plan(Format::AiWars, &[1; 3]), &upsets).to_string();
    assert!(!wars.contains("turns") && !wars.contains("1F"), "{wars}");
}
