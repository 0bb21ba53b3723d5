//! Testbenches for single blocks. The whole engine is held to its twin in Verilator.

use std::cmp::Reverse;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rust_hdl::prelude::*;
use sixfold_rules::Colour;
use sixfold_rules::hex::{Board, Position, Size};

use super::bridges::Bridges;
use super::constants::CHILDREN;
use super::flood::Flood;
use super::tally::Tally;
use super::unit::Unit;
use super::visit::Visit;
use super::words::{Candidate, Node, Plan};
use crate::hex::ranking::Ranking;
use crate::link::bench::{on_bench, pulse};

fn size(cells: usize) -> Size {
    Size::new(cells).unwrap()
}

/// The plans of a 5×5 position's rows.
fn plans(moves: &str) -> Vec<Plan> {
    let board = *Position::new(size(5)).after(moves).unwrap().board();
    let mut bench = on_bench!(Bridges::new(size(5)));
    (0..2).for_each(|_| bench.tick());
    let step = |row: usize| {
        bench.on_board.next = row < 5;
        bench.dark_row.next = board.rows(Colour::Dark)[row].to_bits();
        bench.light_row.next = board.rows(Colour::Light)[row].to_bits();
        bench.tick();
        bench.plan.val()
    };
    let plans: Vec<Plan> = (0..4 + Bridges::LATENCY).map(step).collect();
    plans[Bridges::LATENCY - 1..].to_vec()
}

/// The two cells of each bridge in the plans.
fn bridges(plans: &[Plan]) -> Vec<String> {
    let name = |row: usize, column: usize| format!("{}{}", b"abcde"[column] as char, row + 1);
    let mut found = Vec::new();
    for cell in size(5).cells() {
        let (row, column) = (cell.row(), cell.column());
        let Plan { opposes_left, opposes_above, opposes_above_right, .. } = plans[row];
        for (marks, up, right) in
            [(opposes_left, 0, -1), (opposes_above, 1, 0), (opposes_above_right, 1, 1)]
        {
            if marks.get_bit(column) {
                found.push(name(row - up, column.wrapping_add_signed(right)) + &name(row, column));
            }
        }
    }
    found
}

#[test]
fn bridges_are_found_between_stones_and_to_a_sides_own_edges() {
    for (moves, expected) in [
        ("c2", vec!["c1d1"]),
        ("c4", vec!["b5c5"]),
        ("b3", vec![]),
        ("pass b3", vec!["a3a4"]),
        ("pass d3", vec!["e2e3"]),
        ("pass c2", vec![]),
        ("b3 pass d2", vec!["d1e1", "c2c3"]),
        ("c2 pass d3", vec!["c1d1", "d2c3"]),
        ("c3 pass b5", vec!["b4c4"]),
        ("c3 b5", vec![]),
        ("c3 b4 b5", vec!["a4a5"]),
    ] {
        assert_eq!(bridges(&plans(moves)), expected, "{moves}");
    }
}

#[test]
fn no_cell_serves_two_bridges() {
    assert_eq!(bridges(&plans("b2 pass c2")), ["b1c1"]);
    assert_eq!(bridges(&plans("c2 pass d3 pass b4")), ["c1d1", "d2c3", "a5b5"]);
}

#[test]
fn the_flood_finds_the_winner_of_a_full_board() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut bench = on_bench!(Flood::new(size(6)));
    let mut dark_wins = 0;
    for _ in 0..60 {
        let mut board = Board::new(size(6));
        for cell in size(6).cells() {
            board.set(cell, Some(Colour::BOTH[random.random_range(0..2)]));
        }
        for row in &board.rows(Colour::Dark)[..6] {
            bench.entering.next = row.to_bits();
            pulse!(bench.shift);
        }
        for _ in 0..6 * 6 {
            if bench.busy.val() {
                bench.tick();
            }
        }
        assert!(!bench.busy.val());
        assert_eq!(bench.dark_won.val(), board.winner() == Some(Colour::Dark), "\n{board}");
        dark_wins += usize::from(bench.dark_won.val());
    }
    assert!((15..45).contains(&dark_wins));
}

#[test]
fn a_unit_keeps_a_chain_of_bridges_whatever_the_dice_say() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut bench = on_bench!(Unit::new(size(5)));
    let plans = plans("b2 pass d1 pass c3 pass b5");
    let mut wins = |keep: bool| {
        let playout = |_: &u32| {
            for &plan in &plans {
                let loose = Plan { dark: plan.dark, empty: plan.empty, ..Plan::default() };
                bench.plan.next = if keep { plan } else { loose };
                bench.random.next = random.random_range(0..32_u32).to_bits();
                pulse!(bench.shift);
            }
            (0..25).for_each(|_| bench.tick());
            bench.dark_won.val()
        };
        (0..30).filter(playout).count()
    };
    assert_eq!(wins(true), 30);
    assert!(wins(false) < 30);
}

#[test]
fn a_tally_counts_each_row_by_itself() {
    let mut bench = on_bench!(Tally::default());
    for (clear, votes) in [(false, [7, 7]), (true, [7, 7]), (false, [0xff, 1]), (false, [0xa5, 0])]
    {
        bench.clear.next = clear;
        for (row, votes) in (0..).zip(votes) {
            (bench.row.next, bench.votes.next) = (bits(row), bits(votes));
            pulse!(bench.add);
        }
    }
    for (row, count) in [(0, 12), (1, 1)] {
        bench.row.next = bits(row);
        bench.tick();
        assert_eq!(bench.count.val(), count);
    }
}

#[test]
fn the_ranking_is_a_stable_sort_of_the_cells_that_are_present() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut bench = on_bench!(Ranking::new(CHILDREN));
    for offers in [31, 5] {
        pulse!(bench.clear);
        let offer = |row| Candidate {
            present: random.random_bool(0.8),
            row: bits(row),
            column: bits(1),
            merit: bits(random.random_range(0..8)),
        };
        let mut offered: Vec<_> = (0..offers).map(offer).collect();
        for &offer in &offered {
            bench.offer.next = offer;
            bench.tick();
        }
        bench.offer.next = Candidate::default();
        offered.retain(|offer| offer.present);
        offered.sort_by_key(|offer| Reverse(offer.merit.index()));
        offered.resize(CHILDREN, Candidate::default());
        for expected in offered {
            assert_eq!(bench.best.val(), expected);
            pulse!(bench.pop);
        }
    }
}

#[test]
fn a_visit_moves_the_mean_by_less_as_the_visits_grow_and_they_do_not_wrap() {
    let mut bench = on_bench!(Visit::new());
    for (visits, after, mean) in [(0, 1, 8192), (1, 2, 12288), (6, 7, 14336), (4095, 4095, 16256)] {
        bench.node.next = Node { visits: bits(visits), mean: bits(16384), ..Node::default() };
        bench.value.next = bits(1024);
        (0..Visit::LATENCY).for_each(|_| bench.tick());
        assert_eq!(bench.visited.val().visits, after);
        assert_eq!(bench.visited.val().mean, mean);
    }
}
