//! Framed games over a line that hits one byte in 200 are the games of a clean line.

use std::time::Duration;

use sixfold_hdl::connect6::{Design, Profile};
use sixfold_hdl::{Gateware, Timing};
use sixfold_referee::contest::{Entrant, Judge, Seating, first_stone};
use sixfold_referee::house::House;
use sixfold_referee::link::{Connection, Protocol, Settings};
use sixfold_rules::connect6::Position;
use sixfold_rules::{Game, Line, Seat};
use sixfold_sim::Simulable;
use sixfold_sim::board::{SimulatedBoard, TwinBoard, VerilatedBoard};

use super::bad_line::{BadLine, Hits};

const ONE_BYTE_IN: u32 = 200;
const BUDGET: u32 = 500;

fn seat(line: impl Line + 'static, settings: &Settings) -> Seat<Position> {
    let connection = Connection::open(line, settings.clone()).unwrap();
    let (clock, limit) = (connection.clock(), Some(Duration::from_secs(1) + settings.margin));
    Seat { name: "board".into(), player: connection.into_connect6_player().unwrap(), clock, limit }
}

fn compare<B: SimulatedBoard + 'static>(games: u64, line: Settings, board: impl Fn() -> B) {
    let settings = Settings { protocol: Some(Protocol::Framed), budget: Some(BUDGET), ..line };
    let hits = Hits::default();
    let noise = BadLine::new(board(), settings.baud, ONE_BYTE_IN, hits.clone());
    let mut boards = [seat(board(), &settings), seat(noise, &settings)];
    let mut house = Entrant::software("house", House::default).seat().unwrap();
    let mut slowest = Duration::ZERO;
    for (seed, seating) in (0..games).zip(Seating::BOTH.into_iter().cycle()) {
        let [clean, noisy] = boards.each_mut().map(|board| {
            let seats = seating.by_colour([board, &mut house]);
            Judge::default().play(seats, &first_stone(seed), seed, &mut |_| {})
        });
        assert!(noisy.game.outcome().is_some(), "game {seed}: {}", noisy.ending);
        assert_eq!(noisy.game.turns(), clean.game.turns(), "game {seed}");
        let boards_turns = noisy.thoughts.iter().filter(|thought| thought.report.is_some());
        slowest = boards_turns.map(|thought| thought.time).fold(slowest, Duration::max);
    }
    let hits = *hits.lock().unwrap();
    println!("{games} games; the slowest turn took {slowest:.1?}");
    println!("dropped, flipped, repeated, delayed and reset: {hits:?}");
    assert!(hits.iter().all(|&count| count > 0), "too few games to meet every fault: {hits:?}");
}

/// At the contest's baud rate, and with the waits of a USB adapter.
fn on_the_twin(games: u64) {
    let settings = Settings { margin: Settings::USB_MARGIN, ..Settings::default() };
    let design = Design::new(Profile::SMALL);
    compare(games, settings, || TwinBoard::new(design.twin(), design.link()));
}

fn on_the_gateware(games: u64) {
    let design = Design { timing: Timing::FAST, ..Design::new(Profile::SMALL) }.rtl().unwrap();
    let settings = Settings { baud: design.baud, ..Settings::default() };
    compare(games, settings, || VerilatedBoard::new(&design).unwrap());
}

#[test]
fn a_few_games_on_the_twin() {
    on_the_twin(20);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_games_on_the_twin() {
    on_the_twin(1000);
}

#[test]
fn ten_games_on_the_gateware() {
    on_the_gateware(10);
}
