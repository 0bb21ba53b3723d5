//! The candidates that people are shown.

use std::num::NonZeroUsize;

use sixfold_hdl::connect6::{Design, Profile};
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::record::Record;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Outcome, Proof};
use sixfold_sim::Simulable;
use sixfold_sim::analysis::{Analysed, Analyser, Analysis, Candidate, End, Room};
use sixfold_sim::connect6::analysis::priors;

const BUDGET: u32 = 20_000;
/// Light must block both ends of dark's four.
const THREATENED: &str = "j10 a1s1 k10l10 a19s19 m10c3";

fn record(game: &Position, first: Option<&str>) -> Record<Position> {
    let mut record = Record::new(game.clone());
    record.half_turn = first.map(|first| first.parse().unwrap());
    record
}

fn analyser() -> Box<dyn Analyser<Position>> {
    Position::analyser(&Design::default())
}

/// On four threads, in the least memory, until it ends or has run so many scans.
fn go_on(moves: &str, first: Option<&str>, scans: u64) -> Analysis<Turn> {
    let room = Room { threads: NonZeroUsize::new(4).unwrap(), bytes: 0, time: None };
    analyser().go_on(&record(&moves.parse().unwrap(), first), room, 5, &mut |it| it.scans < scans)
}

fn found(moves: &str, first: Option<&str>) -> (Position, Vec<Candidate<Turn>>) {
    let game: Position = moves.parse().unwrap();
    let found = analyser().search(&record(&game, first), BUDGET, 5, &mut || false).candidates;
    for candidate in &found {
        let mut game = game.clone();
        candidate.line.iter().for_each(|&turn| game.play(turn).unwrap());
    }
    (game, found)
}

#[test]
fn the_best_is_the_twins_turn_and_the_others_differ() {
    let (game, found) = found("j10 i9k9", None);
    let job = game.to_search(0, BUDGET).into();
    let choice = Design::default().twin().search(&job, &mut || false);
    assert_eq!(found[0].line[0], game.turn_from(&choice).unwrap());
    assert_eq!(found[0].value, choice.report.value);
    assert!(found[0].line.len() > 1);
    assert!(found.iter().all(|it| it.visits > 0 && it.prior > Some(0.0)));
    assert!(found.iter().filter_map(|it| it.prior).sum::<f32>() <= 1.0);
    let sorted = |turn: Turn| (turn.stones().min(), turn.stones().max());
    let turns: std::collections::BTreeSet<_> = found.iter().map(|c| sorted(c.line[0])).collect();
    assert_eq!(turns.len(), 5);
}

#[test]
fn a_turn_is_given_up_for_a_winning_reply_that_looks_unlikely() {
    // Of the turns with i9, i9j10 looks the best by far. It loses to j5j3, whose prior is 0.1%.
    let record = record(&"j7 l4h9 k4j8".parse().unwrap(), Some("i9"));
    let found = analyser().search(&record, 500_000, 5, &mut || false).candidates;
    let place = found.iter().position(|it| it.line[0].to_string() == "i9j10").unwrap();
    assert_eq!(found[place].line[1].to_string(), "j5j3");
    assert_ne!(place, 0);
}

#[test]
fn after_a_first_stone_every_candidate_begins_with_it() {
    let (_, quiet) = found("j10 i9k9", Some("a1"));
    assert_eq!(quiet.len(), 5);
    assert!(quiet.iter().all(|candidate| candidate.line[0].first().to_string() == "a1"));

    let (_, blocking) = found(THREATENED, Some("i10"));
    assert!(["i10n10", "i10o10"].contains(&blocking[0].line[0].to_string().as_str()));
    assert_eq!(found(THREATENED, Some("b2")).1[0].proof, Some(Proof::Loss(1)));

    let (_, winning) = found(&format!("{THREATENED} b2b3"), Some("o10"));
    assert_eq!(
        (winning[0].line[0].to_string().as_str(), winning[0].proof),
        ("o10n10", Some(Proof::Win(1)))
    );
}

#[test]
fn a_proven_win_has_its_line_to_the_six() {
    for (first, budget) in [(None, BUDGET), (Some("l12"), 500)] {
        let mut game: Position = "j10 a1s1 k10j11 a19s19 k11i9 a10s10".parse().unwrap();
        let found = analyser().search(&record(&game, first), budget, 1, &mut || false).candidates;
        assert!(matches!(found[0].proof, Some(Proof::Win(2..))));
        found[0].line.iter().for_each(|&turn| game.play(turn).unwrap());
        assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Dark)));
    }
}

#[test]
fn a_search_that_is_told_to_stop_does_so_whatever_its_budget() {
    let game: Position = "j10 i9k9".parse().unwrap();
    for first in [None, Some("k10")] {
        let found = analyser().search(&record(&game, first), u32::MAX, 5, &mut || true);
        assert!(!found.candidates.is_empty());
    }
}

#[test]
fn threads_share_a_tree_and_recycle_it() {
    for first in [None, Some("k10")] {
        let found = go_on("j10 i9k9", first, 1_500_000);
        assert_eq!((found.end, found.is_gatewares, found.candidates.len()), (None, false, 5));
        let visits: u64 = found.candidates.iter().map(|it| it.visits).sum();
        assert!(visits > Profile::SMALL.nodes as u64, "{found:?}");
        for Candidate { line, .. } in found.candidates {
            assert!(line[0].to_string().starts_with(first.unwrap_or_default()));
            let mut game: Position = "j10 i9k9".parse().unwrap();
            line.iter().for_each(|&turn| game.play(turn).unwrap());
        }
    }
}

#[test]
fn a_search_that_goes_on_ends_by_itself_at_a_proof() {
    for (moves, first, proof) in [
        (THREATENED, Some("b2"), Proof::Loss(1)),
        ("j10 a1s1 k10l10 a19s19 j11j12 a10s10", None, Proof::Win(2)),
    ] {
        let found = go_on(moves, first, u64::MAX);
        assert_eq!((found.end, found.candidates[0].proof), (Some(End::Proven), Some(proof)));
    }
}

#[test]
fn the_priors_are_shares_of_empty_cells_and_follow_the_first_stone() {
    let game: Position = "j10 i9k9".parse().unwrap();
    let first = priors(&game, None)[0].0;
    for laid in [None, Some(first)] {
        let priors = priors(&game, laid);
        assert!((priors.iter().map(|(_, share)| share).sum::<f32>() - 1.0).abs() < 0.001);
        assert!(
            priors
                .iter()
                .all(|&(point, _)| game.board().stone(point).is_none() && Some(point) != laid)
        );
        assert!(priors[0].0.row().abs_diff(9) <= 3 && priors[0].1 > priors[priors.len() - 1].1);
    }
}
