use std::collections::HashSet;

use sixfold_hdl::hex::constants::BATCH;
use sixfold_hdl::job::HURRY_CYCLES;
use sixfold_hdl::link::LinkConfig;
use sixfold_rules::wire::FramedGame;
use sixfold_sim::Gateware;
use sixfold_sim::bench::Bench;
use sixfold_sim::board::run_job;

use super::*;

#[test]
fn the_gateware_is_the_twin_through_whole_games() {
    let mut board = board(&fast_link(5));
    let own_game = play_out(game(5, "a2"), |game| cell(&twin(game, 0, 8 * BATCH)));
    let positions = (0..3).flat_map(|seed| random_game(5, seed)).chain(own_game);
    let mut kinds = HashSet::new();
    for (seed, game) in (4000..).zip(positions) {
        let Report { proof, scans, .. } = agreed(&mut board, &game, seed, 5 * BATCH + 1).report;
        kinds.insert(format!("{proof:?} {}", scans / BATCH));
    }
    // A win, a loss, a forced block, a game that bridges have settled, and a search.
    let expected = ["Some(Win(1)) 0", "Some(Loss(1)) 0", "None 1", "None 2", "None 5"];
    assert_eq!(kinds, expected.map(String::from).into());
}

#[test]
fn the_gateware_is_the_twin_in_a_deep_tree() {
    agreed(&mut board(&fast_link(5)), &game(5, "b1"), 1, 300 * BATCH);
}

#[test]
fn the_gateware_is_the_twin_on_the_least_board_and_on_one_with_two_dice() {
    for (cells, step) in [(2, 1), (9, 12)] {
        let mut board = board(&fast_link(cells));
        for game in random_game(cells, 7).iter().step_by(step) {
            agreed(&mut board, game, 2, 3 * BATCH);
        }
    }
}

#[test]
fn the_gateware_is_the_twin_on_the_board_that_ships() {
    let cells = Size::CONTEST.get();
    let mut board = board(&fast_link(cells));
    // From the end of a game, where a win or a block is at hand, back to its start.
    let positions = random_game(cells, 1);
    for (seed, game) in (0..).zip(positions.iter().rev().step_by(30)) {
        agreed(&mut board, game, seed, 3 * BATCH);
    }
    assert_eq!(agreed(&mut board, &positions[1], 9, 40 * BATCH).report.scans, 40 * BATCH);
}

#[test]
fn at_the_deadline_it_answers_as_with_the_playouts_that_it_made() {
    const DEADLINE: u32 = 60_000;
    let mut board = board(&LinkConfig { deadline_cycles: Some(DEADLINE), ..fast_link(5) });
    let game = game(5, "b1");
    let choice = run_job(&mut board, &game.to_search(3, 0).into()).unwrap();
    assert!(choice.report.deadline_fired);
    assert!(u64::from(choice.report.cycles - DEADLINE) < HURRY_CYCLES);
    let expected = twin(&game, 3, choice.report.scans);
    assert_eq!((choice.first, choice.report.value), (expected.first, expected.report.value));
}

#[test]
fn a_search_that_is_cut_off_leaves_nothing_behind() {
    use sixfold_rules::Line;
    use sixfold_rules::wire::Request;

    let mut board = board(&fast_link(5));
    for microseconds in [5, 30, 150, 400, 777] {
        let endless = Request::Search(game(5, "b1 e5").to_search(microseconds, 0));
        board.send(&endless.frame(1).encode()).unwrap();
        let later = board.clock().now() + std::time::Duration::from_micros(microseconds.into());
        while board.receive(later).unwrap().is_some() {}
        agreed(&mut board, &game(5, "a2"), microseconds, 3 * BATCH);
    }
}

#[test]
fn the_bench_times_whole_searches() {
    let mut bench = Bench::new(&Gateware::hex(size(5)), 3 * BATCH).unwrap();
    let timings = Vec::from_iter(bench.timings().map(Result::unwrap));
    assert!(!timings.is_empty());
    for timing in timings {
        assert_eq!((timing.scans, timing.twin_agrees), (3 * BATCH, true), "{timing:?}");
    }
}

#[test]
#[ignore = "a long build in Verilator"]
fn the_gateware_is_the_twin_on_the_greatest_board() {
    let mut board = board(&fast_link(19));
    for game in random_game(19, 1).iter().rev().step_by(40) {
        agreed(&mut board, game, 1, 3 * BATCH);
    }
}
