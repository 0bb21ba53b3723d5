//! The gateware, through its pins, gives the twin's turn, value, proof and scan count.

use std::collections::HashMap;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::network::{NetworkWeights, Table, Tables};
use sixfold_hdl::connect6::sizes::MAX_ATTACK_TURNS;
use sixfold_hdl::connect6::{Design, Effort, Profile, Weights};
use sixfold_hdl::job::HURRY_CYCLES;
use sixfold_hdl::{Gateware, Timing};
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::{FramedGame, Request};
use sixfold_rules::{Game, Line, Proof, Report};
use sixfold_sim::bench::Benched;
use sixfold_sim::board::{Testbench, TwinBoard, VerilatedBoard, run_job};
use sixfold_sim::{Simulable, Twin};

use crate::game;
use crate::positions::{
    RARE_WINS, at_the_edges, in_the_middle, nearly_full, played_from, scattered,
};

struct Pair {
    board: VerilatedBoard,
    twin: Box<dyn Twin>,
}

fn design(profile: Profile, weights: &Weights) -> Design {
    Design { profile, weights: weights.clone(), timing: Timing::FAST }
}

/// The built-in weights as a file of version 1 has them.
fn without_network() -> Weights {
    Weights { network: None, ..Weights::default() }
}

/// The built-in weights with the least efforts, so that a tree soon fills.
fn hasty() -> Weights {
    let least = Effort { first: 1, second: 1, turns: 1, exact: 0, scans: 2 };
    let mut weights = Weights::default();
    (weights.tree.efforts, weights.tree.root_efforts) = ([least; 4], [least; 4]);
    weights
}

impl Pair {
    fn new(profile: Profile, weights: Weights) -> Pair {
        let board = VerilatedBoard::new(&design(profile, &weights).rtl().unwrap()).unwrap();
        Pair { board, twin: design(profile, &weights).twin() }
    }

    fn of_netlist(profile: Profile) -> Pair {
        let rtl = design(profile, &Weights::default()).rtl().unwrap();
        let board = VerilatedBoard::new(&rtl.synthesised().unwrap()).unwrap();
        Pair { board, twin: Design::new(profile).twin() }
    }

    /// The gateware's report, once its choice has been found equal to the twin's in all but time.
    fn agreed(&mut self, game: &Position, seed: u16, budget: u32) -> Report {
        let job = game.to_search(seed, budget).into();
        let choice = run_job(&mut self.board, &job).unwrap();
        let expected = self.twin.search(&job, &mut || false);
        assert_eq!(choice.untimed(), expected.untimed(), "seed {seed}: {game}");
        choice.report
    }

    /// Agrees on positions from play, from the edges and from crowded boards, 34, 10 and 5 for each
    /// of `shares`, and on ten that are nearly full. Each kind of result must come `least` times.
    fn agreed_widely(&mut self, shares: usize, budget: u32, least: usize) {
        let play = (0..).flat_map(|seed| played_from(in_the_middle(seed), 1000, 25));
        let edges = (0..).flat_map(|seed| played_from(at_the_edges(seed, 15), 500, 10));
        let crowded = (0..50).step_by(10 / shares);
        let games = (play.take(34 * shares).chain(edges.take(10 * shares)))
            .chain(crowded.map(|seed| scattered(seed, 40 + 2 * seed as usize, |_| true)))
            .chain((1..=10).map(nearly_full));
        let mut kinds = HashMap::new();
        for (seed, game) in (0..).zip(games) {
            let kind = match self.agreed(&game, seed, budget).proof {
                Some(Proof::Win(1)) => "six",
                Some(Proof::Win(_)) => "proof",
                Some(Proof::Loss(_)) => "refuted",
                None => "open",
            };
            *kinds.entry(kind).or_insert(0) += 1;
        }
        assert!(kinds.len() == 4 && kinds.values().all(|&count| count >= least), "{kinds:?}");
    }

    /// Agrees on a search that fills its tree, recycles, and goes on to the end of its budget.
    fn agreed_after_recycling(&mut self, mut roomy: Box<dyn Twin>, seed: u64, budget: u32) {
        let game = in_the_middle(seed);
        let unhindered = roomy.search(&game.to_search(1, budget).into(), &mut || false).report;
        let report = self.agreed(&game, 1, budget);
        // Room makes no difference to a search until there is none left.
        let why = "with these weights the tree may not fill: raise the budget";
        assert_ne!((report.value, report.scans), (unhindered.value, unhindered.scans), "{why}");
        assert!(report.scans >= budget, "the search ended after {} scans", report.scans);
    }

    fn agreed_after_searches_cut_off(&mut self, budget: u32) {
        for microseconds in [5, 130, 170, 203, 400, 777] {
            let endless = Request::Search(in_the_middle(1).to_search(microseconds, 0));
            self.board.send(&endless.frame(1).encode()).unwrap();
            let later = self.board.clock().now() + Duration::from_micros(microseconds.into());
            while self.board.receive(later).unwrap().is_some() {}
            self.agreed(&in_the_middle(2), microseconds, budget);
        }
    }

    fn agreed_through_a_game(&mut self, budget: u32) {
        let game = played_from(in_the_middle(2), 1000, 40);
        for (seed, game) in (0..).zip(game.iter().rev().step_by(3).take(6)) {
            self.agreed(game, seed, budget);
        }
    }
}

/// The twin of the same design with the largest tree that there can be.
fn roomy(mut profile: Profile, weights: &Weights) -> Box<dyn Twin> {
    profile.nodes = 32_768;
    design(profile, weights).twin()
}

#[test]
fn on_five_hundred_positions_from_play_from_crowded_boards_and_from_edges() {
    let mut pair = Pair::new(Profile::SMALL, Weights::default());
    pair.agreed_widely(10, 1000, 15);
    pair.agreed(&Position::default(), 3, 1000);
    pair.agreed(&game("a1"), 6, 1);
}

#[test]
fn the_full_design_on_positions_of_every_kind() {
    assert!(Profile::FULL.network(&Weights::default()).is_some());
    let mut pair = Pair::new(Profile::FULL, Weights::default());
    pair.agreed_widely(2, 2000, 2);
    pair.agreed(&game("a1"), 4095, 1);
    // Long enough for the later pages of candidates, and for the greater efforts.
    pair.agreed(&game("j10"), 2730, 60_000);
}

#[test]
fn the_full_design_after_searches_that_are_cut_off() {
    Pair::new(Profile::FULL, Weights::default()).agreed_after_searches_cut_off(3000);
}

#[test]
fn the_full_design_with_weights_that_have_no_network() {
    let mut pair = Pair::new(Profile::FULL, without_network());
    pair.agreed_through_a_game(3000);
    // Long enough to reach a second bank of the tree's memory.
    pair.agreed(&game("j10"), 0, 100_000);
}

#[test]
fn the_full_design_with_every_bank_filled_and_recycled() {
    // The tree fills at about 570,000 scans.
    let roomy = roomy(Profile::FULL, &hasty());
    Pair::new(Profile::FULL, hasty()).agreed_after_recycling(roomy, 0, 640_000);
}

#[test]
#[ignore = "one more design to compile, which differs from the others only in its sizes"]
fn the_medium_design_with_every_bank_filled_and_recycled() {
    let roomy = roomy(Profile::MEDIUM, &hasty());
    Pair::new(Profile::MEDIUM, hasty()).agreed_after_recycling(roomy, 0, 800_000);
}

#[test]
#[ignore = "one more design to compile, and the largest"]
fn the_full_design_with_a_network_of_another_shape_and_random_numbers() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut weights = Weights::default();
    let number = |table: Table, _, _| random.random_range(table.range()).into();
    weights.network =
        Some(NetworkWeights::nearest(&Tables::new("12,5,20,45".parse().unwrap(), number)));
    Pair::new(Profile::FULL, weights).agreed_through_a_game(5000);
}

#[test]
fn on_the_wins_that_need_a_thorough_search() {
    let mut pair = Pair::new(Profile::SMALL, Weights::default());
    for turns in RARE_WINS {
        assert!(matches!(pair.agreed(&game(turns), 0, 80_000).proof, Some(Proof::Win(_))));
    }
}

#[test]
fn with_nine_lanes_and_a_tree_that_fills_again_and_again() {
    let mut profile = Profile::SMALL;
    (profile.lanes, profile.nodes) = (9, 256);
    let mut pair = Pair::new(profile, Weights::default());
    for seed in 0..3 {
        pair.agreed_after_recycling(roomy(profile, &Weights::default()), seed, 30_000);
    }
}

#[test]
fn with_a_network_and_a_tree_that_fills_again_and_again() {
    let mut profile = Profile::FULL;
    profile.nodes = 256;
    let mut pair = Pair::new(profile, Weights::default());
    for seed in 0..3 {
        pair.agreed_after_recycling(roomy(profile, &Weights::default()), seed, 40_000);
    }
}

#[test]
fn with_the_threat_search_at_the_top_of_its_stack() {
    let with_turns = |turns: u8| {
        let mut weights = Weights::default();
        weights.tree.root_efforts[0] = Effort { first: 1, second: 1, turns, exact: 0, scans: 256 };
        weights
    };
    // Light must take f1 and f19, and then dark has a long run of double threats.
    let game = game(
        "p16 p3c14 o17g3 c12g2 b12p11 j1m10 l16s11 o5l8 r14a3 d12k3 e16c5 c18b17 j12g18 h17f13 s4r3 \
         p6o11 b3s3 j19p4 l14c4 q11h14 q5e2 k18f17 a1b1 s17g1 c1d1 i2f18 e1a19 q7a16 b19c19 a15d11 d19e19",
    );
    let twin = |turns: u8| {
        let mut twin = design(Profile::SMALL, &with_turns(turns)).twin();
        twin.search(&game.to_search(0, 100).into(), &mut || false)
    };
    // Two searches that differ by a turn of depth part ways only where a line needs that turn.
    let why =
        "with these attack weights, the search does not fill the stack: find another position";
    assert_ne!(twin(MAX_ATTACK_TURNS), twin(MAX_ATTACK_TURNS - 1), "{why}");
    Pair::new(Profile::SMALL, with_turns(MAX_ATTACK_TURNS)).agreed(&game, 0, 100);
}

#[test]
fn the_netlist_plays_as_the_twin_does() {
    Pair::of_netlist(Profile::SMALL).agreed_through_a_game(600);
}

#[test]
#[ignore = "it synthesises the full design, and simulates every cell of it"]
fn the_netlist_of_the_full_design_plays_as_the_twin_does() {
    Pair::of_netlist(Profile::FULL).agreed_through_a_game(2000);
}

#[test]
fn at_the_deadline_it_answers_in_time_and_legally() {
    let mut profile = Profile::SMALL;
    profile.nodes = 256;
    let timing = Timing { deadline_cycles: Some(20_000), ..Timing::FAST };
    let design = Design { timing, ..Design::new(profile) };
    let mut board = VerilatedBoard::new(&design.rtl().unwrap()).unwrap();
    let mut fired = 0;
    for mut game in (0..).flat_map(|seed| played_from(in_the_middle(seed), 1000, 4)).take(12) {
        let began = board.cycles();
        let choice = run_job(&mut board, &game.to_search(0, 0).into()).unwrap();
        assert!(u64::from(choice.report.cycles) < 20_000 + HURRY_CYCLES);
        assert!(board.cycles() - began < design.link().worst_case_cycles());
        game.play(game.turn_from(&choice).unwrap()).unwrap();
        fired += usize::from(choice.report.deadline_fired);
    }
    assert!(fired >= 6, "{fired}");
}

#[test]
fn a_search_that_is_cut_off_leaves_nothing_behind() {
    Pair::new(Profile::SMALL, Weights::default()).agreed_after_searches_cut_off(500);
}

#[test]
fn each_plain_game_has_the_next_seed() {
    let timing = Timing { budget: Some(2000), ..Timing::FAST };
    let design = Design { timing, ..Design::new(Profile::SMALL) };
    let answers = |board: &mut dyn Line| {
        Vec::from_iter((0..6).map(|_| {
            board.send(b"L1010").unwrap();
            let deadline = board.clock().now() + Duration::from_secs(1);
            [(); 8].map(|()| board.receive(deadline).unwrap().unwrap())
        }))
    };
    let played = answers(&mut VerilatedBoard::new(&design.rtl().unwrap()).unwrap());
    assert_eq!(played, answers(&mut TwinBoard::new(design.twin(), design.link())));
    assert!(played.iter().any(|answer| *answer != played[0]));
}

#[test]
fn the_budget_ends_the_slowest_searches_before_the_deadline() {
    // Where the scanner and the walker are both busy, a scan of the budget takes up to 19.4 clocks.
    let link = Design::default().link();
    assert!(f64::from(link.budget) * 19.5 < f64::from(link.deadline()));
}

#[test]
fn the_timing_model_and_the_charges_follow_the_gatewares_cycles() {
    const SCANS: u32 = 20_000;
    let (design, mut testbench) = (Design::default(), Testbench::new(Design::default()).unwrap());
    for game in [game("j10"), in_the_middle(0)] {
        let report = testbench.search(&game, SCANS).unwrap().1;
        let (scans, model) = design.model(&game.to_search(0, SCANS).into());
        assert_eq!(scans, report.scans);
        let cycles = f64::from(report.cycles);
        assert!((0.97..1.03).contains(&(model.cycles as f64 / cycles)), "{model:?} {report:?}");
        assert!((17.0..20.0).contains(&(cycles / f64::from(scans))), "{report:?}");
    }
}
