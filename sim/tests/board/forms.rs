//! The forms of a design that have no board, driven through their ports.

use std::time::Duration;

use sixfold_hdl::connect6::Profile;
use sixfold_hdl::{Form, Gateware, Reset, Timing};
use sixfold_rules::wire::{Choice, FramedGame, Reply, Request};
use sixfold_rules::{Colour, Line, Proof, connect6, hex};
use sixfold_sim::board::{Design, Pins, ResetPin, SimulatedBoard, VerilatedBoard};
use sixfold_sim::{Job, Simulable};

use crate::host::Host;

fn hex_design() -> sixfold_hdl::hex::Design {
    use sixfold_hdl::hex::{Design, Profile};
    Design { profile: Profile::SMALL, timing: Timing::FAST, ..Design::new(hex_size()) }
}

fn hex_size() -> hex::Size {
    hex::Size::new(4).unwrap()
}

#[test]
fn the_portable_form_is_reset_by_the_level_that_was_asked_for() {
    let gateware = hex_design();
    let verilog = gateware.verilog(Form::Portable(Reset::ActiveHigh)).unwrap();
    let pins = Pins { reset: Some(ResetPin::ActiveHigh("reset".into())), ..Pins::default() };
    let design = Design { top: "sixfold".into(), pins, ..Design::new(verilog, &gateware.link()) };
    let mut board = VerilatedBoard::new(&design).unwrap();

    let endless = Request::Search(hex::Position::new(hex_size()).to_search(1, 0));
    board.send(&endless.frame(1).encode()).unwrap();
    board.wait(50);
    assert!(board.is_busy());
    board.reset().unwrap();
    assert!(!board.is_busy());
    assert_eq!(board.ask(2, Request::Identify), [Reply::Identity(gateware.link().identity())]);
}

/// Runs a job on the core, through `core_driver.v`, and holds its outputs to the twin's choice.
fn drive_core(gateware: impl Simulable, reset: Reset, job: Job) {
    let rows =
        job.other.iter().zip(job.own).rev().map(|(other, own)| format!("{other:019b}{own:019b}"));
    let Job { to_move, one_stone, seed, budget, .. } = job;
    let (light, one_stone) = (u8::from(to_move == Colour::Light), u8::from(one_stone));
    let verilog = format!(
        "`define POSITION 722'b{}\n`define REQUEST 44'b{light}{one_stone}{seed:012b}{budget:030b}\n\
         `define RESET {}\n{}{}",
        String::from_iter(rows),
        if reset == Reset::ActiveHigh { ".reset(dropping)" } else { ".reset_n(!dropping)" },
        include_str!("core_driver.v"),
        gateware.verilog(Form::Core(reset)).unwrap()
    );
    let pins = Pins { panel: false, ..Pins::default() };
    let mut board =
        VerilatedBoard::new(&Design { pins, ..Design::new(verilog, &gateware.link()) }).unwrap();
    board.send(&[0xff]).unwrap();
    let deadline = board.clock().now() + Duration::from_millis(5);
    let mut results = (0..9).fold(0, |results, place| {
        results
            | u128::from(board.receive(deadline).unwrap().expect("`done` never came"))
                << (8 * place)
    });
    let mut take = |bits: u32| {
        let field = results % (1 << bits);
        results >>= bits;
        field as u32
    };

    let Choice { first, second, report } = gateware.twin().search(&job, &mut || false);
    let stones = [(); 2].map(|()| (take(5) as u8, take(5) as u8));
    assert_eq!((stones[0], second.map(|_| stones[1])), (first, second));
    assert_eq!((take(30), take(12)), (report.scans, report.value as u32 % (1 << 12)));
    let proof = match report.proof {
        Some(Proof::Win(turns)) => (turns.into(), 0, 1),
        Some(Proof::Loss(turns)) => (turns.into(), 1, 0),
        None => (0, 0, 0),
    };
    assert_eq!((take(6), take(1), take(1)), proof);
    assert_eq!(take(1), 0, "the deadline fired");
    assert_eq!(take(1), 0, "`busy` or `done` broke the handshake");
}

#[test]
fn the_hex_core_keeps_its_handshake_and_plays_as_the_twin_does() {
    let game = hex::Position::new(hex_size()).after("a2").unwrap();
    let job = game.to_search(5, 12_000).into();
    drive_core(hex_design(), Reset::ActiveHigh, job);
}

#[test]
fn the_connect6_core_keeps_its_handshake_and_plays_as_the_twin_does() {
    let game: connect6::Position = "j10 i9k9".parse().unwrap();
    let job = game.to_search(5, 500).into();
    let small = sixfold_hdl::connect6::Design::new(Profile::SMALL);
    drive_core(
        sixfold_hdl::connect6::Design { timing: Timing::FAST, ..small },
        Reset::ActiveLow,
        job,
    );
}
