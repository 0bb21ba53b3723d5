//! The slow checks behind the figures of `docs/hex.md`.

use sixfold_hdl::hex::constants::{BATCH, BOARD_BUDGET};

use super::*;

#[test]
#[ignore = "minutes of Verilator"]
fn playouts_a_second_through_games_on_14x14() {
    let mut board = board(&fast_link(14));
    let mut rates = Vec::new();
    for (seed, opening) in (0..).zip(["", "a3", "n1", "g2", "c12", "a8"]) {
        let positions = play_out(game(14, opening), |game| cell(&twin(game, seed, 100 * BATCH)));
        for game in positions.iter().step_by(10) {
            let Report { scans, cycles, .. } = agreed(&mut board, game, seed, 20 * BATCH).report;
            if scans == 20 * BATCH {
                rates.push((100.0 * f64::from(scans) / f64::from(cycles), game.to_string()));
            }
        }
    }
    rates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [slowest, median, fastest] = [0, rates.len() / 2, rates.len() - 1].map(|at| rates[at].0);
    println!("{} searches, in millions of playouts a second at 100 MHz:", rates.len());
    println!("slowest {slowest:.1}, median {median:.1}, fastest {fastest:.1}");
    println!("the slowest: {}", rates[0].1);
    assert!(0.9 * slowest * 1e6 >= f64::from(BOARD_BUDGET));
}

#[test]
#[ignore = "minutes of Verilator"]
fn the_gateware_is_the_twin_at_the_boards_budget() {
    let verdict = agreed(&mut board(&fast_link(14)), &game(14, "a3 g8 h6 i6"), 1, BOARD_BUDGET);
    println!("{:?}", verdict.report);
}

#[test]
#[ignore = "a long build in Verilator"]
fn the_gateware_is_the_twin_on_the_greatest_board() {
    let mut board = board(&fast_link(19));
    for game in random_game(19, 1).iter().rev().step_by(40) {
        agreed(&mut board, game, 1, 3 * BATCH);
    }
}
