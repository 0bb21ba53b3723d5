//! Recovery from anything at all on the line.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::link::LinkConfig;
use sixfold_rules::Line;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::wire::plain::{LIGHT, encode_stone, encode_turn};
use sixfold_rules::wire::{FramedGame, Reply, Request};
use sixfold_rules::{Colour, Game};
use sixfold_sim::board::{SimulatedBoard, VerilatedBoard};
use sixfold_sim::{Job, Twin};

use crate::host::{Host, replies};
use crate::stand_in::{self, StandIn};

const BUDGET: u32 = 20;

/// Random bytes, bytes that look like either protocol, part of a true frame, or raw levels.
fn send_burst(board: &mut VerilatedBoard, rng: &mut impl Rng) {
    for _ in 0..rng.random_range(1..4) {
        let length = rng.random_range(1..30);
        let bytes: Vec<u8> = match rng.random_range(0..5) {
            0 => (0..length).map(|_| rng.random()).collect(),
            1 => (0..length).map(|_| *b"DL0001111259 \r".choose(rng).unwrap()).collect(),
            2 => (0..length).map(|_| *b"\xC6\x80\x80\x81\x83\xBF".choose(rng).unwrap()).collect(),
            3 => Request::Search(Position::default().to_search(0, 0)).frame(0).encode()[..length]
                .to_vec(),
            _ => {
                let low = rng.random();
                board.send_levels((0..10 * length).map(|_| !rng.random_bool(low))).unwrap();
                continue;
            }
        };
        board.send(&bytes).unwrap();
    }
}

/// After each burst the board must answer a Search, sent with hardly a pause, or else a new game
/// after a gap, exactly as `twin` does.
pub fn recovers(board: &mut VerilatedBoard, twin: &mut dyn Twin, config: &LinkConfig, bursts: u16) {
    board.ask(0, Request::SetBudget(BUDGET));
    for burst in 0..bursts {
        let mut rng = ChaCha8Rng::seed_from_u64(burst.into());
        send_burst(board, &mut rng);

        let stone = Point::new(rng.random_range(0..19), rng.random_range(0..19)).unwrap();
        let mut game = Position::default();
        game.play(Turn::One(stone)).unwrap();
        assert_eq!(game.to_move(), Colour::Light);
        let search = game.to_search(0, config.granted(BUDGET));
        let expected = twin.search(&Job::from(search), &mut || false);

        if burst % 2 == 0 {
            // A byte that the burst left half-sent must end before a start bit can be seen.
            board.run(config.clocks_a_byte()).unwrap();
            let heard = replies(&board.exchange(&Request::Search(search).frame(burst).encode()));
            let [(_, Reply::Ack), (sequence, Reply::Result(choice))] = heard[..] else {
                panic!("burst {burst}: {heard:?}");
            };
            let answer = (sequence, choice.first, choice.second, choice.report.value);
            assert_eq!(answer, (burst, expected.first, expected.second, expected.report.value));
        } else {
            board.gap();
            // Whatever game the burst began may answer until the colour byte has come.
            board.send(&[LIGHT]).unwrap();
            board.wait(2);
            let turn = game.turn_from(&expected).unwrap();
            assert_eq!(board.exchange(&encode_stone(stone)), encode_turn(turn), "burst {burst}");
        }
        board.set_switches(burst as u8 / 2 % 2);
    }
}

#[test]
fn the_link_recovers_from_a_thousand_bursts() {
    recovers(&mut stand_in::rtl(), &mut StandIn, &stand_in::CONFIG, 1000);
}
