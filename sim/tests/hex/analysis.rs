//! The candidates that people are shown.

use std::num::NonZeroUsize;

use sixfold_rules::Proof;
use sixfold_rules::hex::Turn;
use sixfold_rules::record::Record;
use sixfold_sim::analysis::{Analysed, Analysis, End, Room};

use super::*;

fn search(game: &Position, budget: u32) -> Analysis<Turn> {
    let analyser = Position::analyser(&Design::new(game.size()));
    analyser.search(&Record::new(game.clone()), budget, 5, &mut || false)
}

/// Until the tree is full.
fn go_on(game: &Position, threads: usize, bytes: usize) -> Analysis<Turn> {
    let room = Room { threads: NonZeroUsize::new(threads).unwrap(), bytes, time: None };
    let analyser = Position::analyser(&Design::new(game.size()));
    analyser.go_on(&Record::new(game.clone()), room, 5, &mut |_| true)
}

#[test]
fn the_best_is_the_twins_stone_and_the_priors_are_the_networks() {
    let game = game(7, "d4 c3");
    let (found, choice) = (search(&game, 100_000), twin(&game, 0, 100_000));
    let best = &found.candidates[0];
    assert_eq!((best.line[0], best.value), (cell(&choice).into(), choice.report.value));
    assert_eq!((found.scans, found.is_gatewares), (choice.report.scans.into(), true));
    assert!(best.visits > 0 && found.candidates.iter().all(|other| other.visits <= best.visits));
    let priors: Option<f32> = found.candidates.iter().map(|it| it.prior).sum();
    assert!(priors.is_some_and(|sum| (0.5..=1.001).contains(&sum)), "{priors:?}");
}

#[test]
fn threads_fill_a_tree_larger_than_the_chips_and_value_every_candidate() {
    let game = game(7, "");
    let found = go_on(&game, 4, 2 << 20);
    assert_eq!(
        (found.end, found.is_gatewares, found.candidates.len()),
        (Some(End::Full), false, 5)
    );
    let visits: u64 = found.candidates.iter().map(|it| it.visits).sum();
    assert!(visits > Profile::FULL.nodes as u64 && found.candidates[4].visits >= 40, "{found:?}");
    // The centre and its neighbours win on this board.
    let best = found.candidates[0].line[0].cell().unwrap();
    assert!(best.row().abs_diff(3) <= 1 && found.candidates[0].value > 0, "{found:?}");
    for candidate in found.candidates {
        let mut game = game.clone();
        candidate.line.iter().for_each(|&turn| game.play(turn).unwrap());
    }
}

#[test]
fn under_the_swap_rule_no_first_stone_is_better_than_even() {
    let game = Position::with_swap_rule(size(7));
    for found in [search(&game, 200_000), go_on(&game, 2, 1 << 17)] {
        assert!(found.candidates.iter().all(|it| it.value <= 0), "{found:?}");
        assert!(found.candidates.iter().all(|it| it.prior.is_none()), "{found:?}");
        assert_eq!(found.candidates[0].line[0].cell().unwrap().column(), 0);
    }
    // On 2×2 the first stone a2 wins, so it is swapped, and that wins.
    let game = Position::with_swap_rule(size(2)).after("a2").unwrap();
    let best = search(&game, 8000).candidates.remove(0);
    assert_eq!((best.line, best.proof), (vec![Turn::SwapPieces], Some(Proof::Win(2))));
}

#[test]
fn a_search_that_needs_no_tree_says_why_it_ends() {
    assert_eq!(go_on(&game(4, "a1 d2 a2 c2 a3 b2"), 2, 1 << 20).end, Some(End::Proven));
}
