//! The gateware, through its pins, gives the twin's stone, value, proof and scans.

use std::collections::HashSet;

use rand::Rng;
use sixfold_hdl::Timing;
use sixfold_hdl::hex::Weights;
use sixfold_hdl::hex::network::shape::Shape;
use sixfold_hdl::hex::search::limits::CLOCKS_A_SCAN;
use sixfold_hdl::job::HURRY_CYCLES;
use sixfold_rules::Line;
use sixfold_rules::wire::{Request, Search};
use sixfold_sim::Twin;
use sixfold_sim::bench::{Bench, Benched};
use sixfold_sim::board::{VerilatedBoard, run_job};

use super::*;

/// Numbers that are large enough to reach every limit, and yet leave the outputs varied.
fn random_weights(shape: Shape, blocks: usize, seed: u64) -> Weights {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let usual = Weights::default().reshaped(shape).unwrap();
    let (mut value, mut layers) =
        (usual.value().clone(), usual.layers()[..2 + 2 * blocks].to_vec());
    for (unit, weights) in value.hidden.iter_mut().chain([&mut value.odds]).enumerate() {
        let most = if unit == 0 { 2047 } else { 150 };
        weights.fill_with(|| random.random_range(-most..=most));
    }
    for layer in &mut layers {
        layer.gains.fill_with(|| random.random_range(-120..=120));
        layer.gains[shape.channels - 4..].fill_with(|| random.random_range(-2047..=2047));
        layer.biases.fill_with(|| random.random_range(-6000..=6000));
        let signs = layer.kernels.as_flattened_mut().iter_mut().flatten();
        signs.for_each(|sign| *sign = random.random_range(-1..=1));
    }
    usual.with_network(value, layers).unwrap()
}

struct Pair {
    board: VerilatedBoard,
    twin: Box<dyn Twin>,
    cost: u32,
}

fn design(profile: Profile, cells: usize, weights: Weights) -> Design {
    Design { profile, weights, size: size(cells), timing: Timing::FAST }
}

impl Pair {
    fn new(design: &Design) -> Pair {
        let board = VerilatedBoard::new(&design.rtl().unwrap()).unwrap();
        Pair { board, twin: design.twin(), cost: design.visit_scans() }
    }

    fn agreed_on(&mut self, search: Search) -> Choice {
        let choice = run_job(&mut self.board, &search.into()).unwrap();
        let expected = self.twin.search(&search.into(), &mut || false);
        assert_eq!(choice.untimed(), expected.untimed(), "{search:?}");
        choice
    }

    fn agreed(&mut self, game: &Position, seed: u16, visits: u32) -> Choice {
        self.agreed_on(game.to_search(seed, visits * self.cost + 1))
    }
}

fn small_pair() -> Pair {
    Pair::new(&design(Profile::SMALL, 5, random_weights(Shape::USUAL, 1, 1)))
}

#[test]
fn the_gateware_is_the_twin_through_whole_games() {
    let (mut pair, mut kinds, mut values) = (small_pair(), HashSet::new(), HashSet::new());
    let lost = game(5, "c1 a1 c2 a2 c3 a3 c4");
    for (seed, game) in (2700..).zip((0..3).flat_map(|seed| random_game(5, seed)).chain([lost])) {
        let Report { proof, scans, value, .. } = pair.agreed(&game, seed, 5).report;
        kinds.insert(format!("{proof:?} {}", scans / pair.cost));
        values.insert(value);
    }
    // A win, a loss, a forced block, and a search.
    for kind in ["Some(Win(1)) 1", "Some(Loss(1)) 1", "None 1", "None 4"] {
        assert!(kinds.contains(kind), "{kinds:?}");
    }
    assert!(values.len() > 20, "{values:?}");
}

#[test]
fn the_gateware_is_the_twin_in_a_deep_tree_that_reaches_the_end_of_the_game() {
    let mut pair = small_pair();
    let Report { scans, cycles, .. } = pair.agreed(&game(5, "b1"), 0xA5A, 150).report;
    assert!(cycles <= scans * CLOCKS_A_SCAN, "{cycles} for {scans}");
    for game in random_game(5, 4).iter().rev().skip(3).take(3) {
        pair.agreed(game, 0x3C7, 80);
    }
    let Report { scans, value, .. } = pair.agreed(&game(5, "c2 a1 c3 a2 b5 e5"), 1, 2000).report;
    assert!(scans < 1000 * pair.cost && value > 950, "a convincing stone ends the search");
}

#[test]
fn the_gateware_is_the_twin_under_the_swap_rule() {
    let (mut pair, mut swaps) =
        (Pair::new(&design(Profile::SMALL, 5, Weights::default())), HashSet::new());
    let empty = Position::with_swap_rule(size(5));
    let budget = 6 * pair.cost;
    for seed in [0, 4095] {
        let (_, column) = pair.agreed_on(empty.to_search(seed, 3 * budget)).first;
        assert!(column == 0 || column == 4);
    }
    for (seed, cell) in (0..).zip(size(5).cells().step_by(3)) {
        let game = empty.clone().after(&cell.to_string()).unwrap();
        let choice = pair.agreed_on(game.to_search(seed, budget));
        assert!(choice.report.value >= 0);
        swaps.insert(game.turn_from(&choice).unwrap().cell().is_none());
    }
    assert_eq!(swaps.len(), 2, "some stones are swapped and some are not");
}

#[test]
fn a_search_that_is_cut_off_leaves_nothing_behind() {
    let mut pair = small_pair();
    for microseconds in [1, 5, 19, 23, 26, 28, 150, 777] {
        let endless = Request::Search(game(5, "b1 e5").to_search(microseconds, 0));
        pair.board.send(&endless.frame(1).encode()).unwrap();
        let later =
            pair.board.clock().now() + std::time::Duration::from_micros(microseconds.into());
        while pair.board.receive(later).unwrap().is_some() {}
        pair.agreed(&game(5, "a2"), microseconds, 4);
    }
}

#[test]
fn the_gateware_is_the_twin_as_it_ships_and_keeps_to_its_budget_and_its_deadline() {
    const DEADLINE: u32 = 300_000;
    let timing = Timing { deadline_cycles: Some(DEADLINE), ..Timing::FAST };
    let mut pair = Pair::new(&Design { timing, ..Design::default() });
    for (seed, game) in (0x555..).zip(random_game(14, 1).iter().rev().step_by(45)) {
        let Report { scans, cycles, .. } = pair.agreed(game, seed, 4).report;
        assert!(cycles <= scans * CLOCKS_A_SCAN, "{cycles} for {scans}");
    }
    let game = game(14, "a3 g8");
    let choice = run_job(&mut pair.board, &game.to_search(3, 0).into()).unwrap();
    assert!(
        choice.report.deadline_fired && u64::from(choice.report.cycles - DEADLINE) < HURRY_CYCLES
    );
    let mut visits = 1..;
    let mut hurry = || visits.next() == Some(choice.report.scans / pair.cost);
    let expected = pair.twin.search(&game.to_search(3, u32::MAX).into(), &mut hurry);
    assert_eq!(choice.untimed(), expected.untimed());
}

#[test]
#[ignore = "long builds in Verilator"]
fn the_gateware_is_the_twin_on_the_least_and_the_greatest_board() {
    for (cells, step) in [(2, 1), (19, 60)] {
        let mut pair = Pair::new(&design(Profile::FULL, cells, random_weights(Shape::USUAL, 2, 2)));
        for game in random_game(cells, 1).iter().rev().step_by(step) {
            pair.agreed(game, 0x5A5, 6);
        }
    }
}

#[test]
fn the_gateware_is_the_twin_when_the_tree_is_full_and_the_network_narrow() {
    // On so large a board, so few weights wait for their sweep.
    let narrow = random_weights(Shape { channels: 16, hidden: 8 }, 0, 3);
    let mut design = design(Profile::SMALL, 15, narrow);
    design.profile.nodes = 50;
    let mut pair = Pair::new(&design);
    assert_eq!(pair.agreed(&game(15, "c3"), 0x123, 1000).report.scans, 50 * pair.cost);
}

#[test]
fn the_bench_times_whole_searches() {
    let design = design(Profile::SMALL, 5, random_weights(Shape::USUAL, 1, 1));
    let scans = design.visit_scans();
    let searches = design.searches(2 * scans).into_iter();
    let mut bench = Bench::new(design, 2 * scans).unwrap();
    let timings = (searches.map(|search| bench.time(&search.into()).unwrap()))
        .map(|it| (it.scans, it.spent.passes, it.simulated.unwrap().twin_agrees));
    assert_eq!(Vec::from_iter(timings), [(2 * scans, 2, true); 2]);
}

#[test]
#[ignore = "a long synthesis"]
fn the_netlist_is_the_twin() {
    let design = design(Profile::FULL, 14, Weights::default());
    let board = VerilatedBoard::new(&design.rtl().unwrap().synthesised().unwrap()).unwrap();
    let mut pair = Pair { board, twin: design.twin(), cost: design.visit_scans() };
    pair.agreed(&game(14, "a3 g8 e9"), 0x6B3, 8);
    for game in random_game(14, 1).iter().rev().step_by(70) {
        pair.agreed(game, 2, 3);
    }
}
