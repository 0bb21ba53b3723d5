//! The plain protocol and its recovery, on the gateware and on its twin.

use sixfold_hdl::link::switch;
use sixfold_rules::wire::{Reply, Request};
use sixfold_sim::board::SimulatedBoard;

use crate::host::{Host, on_both, result_of, search};
use crate::stand_in::CONFIG;

#[test]
fn plays_light_and_dark_with_both_openings_and_no_reset() {
    on_both(|board| {
        assert_eq!(board.say("L0102"), "01010103");
        assert_eq!(board.say("01050104"), "01060107");
        assert_eq!(board.say("D0101"), "");
        assert_eq!(board.say("0103"), "");
        assert_eq!(board.say("1919"), "01020104");
        board.set_switches(switch::OPENING_2011);
        assert_eq!(board.say("D"), "0101");
        assert_eq!(board.say("01021010"), "01030104");
        assert_eq!(board.say("L1010"), "01010102");
    });
}

#[test]
fn a_person_can_play_from_a_terminal() {
    on_both(|board| {
        for key in "L\r\n01 0".split_inclusive(|_| true) {
            assert_eq!(board.say(key), "");
            board.gap();
        }
        assert_eq!(board.say("2\r\n"), "01010103");
        assert_eq!(board.say("19\r0104 \n0106\r"), "01050107");
    });
}

#[test]
fn a_bad_stone_is_dropped_and_another_awaited() {
    on_both(|board| {
        assert_eq!(board.say("1010"), "");
        assert_eq!(board.say("L2001 0100 0101"), "01020103");
        assert_eq!(board.say("0101 0103 0104 0104"), "");
        assert_eq!(board.say("0106"), "01050107");
    });
}

#[test]
fn a_new_game_may_come_at_any_point() {
    on_both(|board| {
        assert_eq!(board.say("D010101L0102"), "01010103");
        assert_eq!(board.say("01040105L0103"), "01010102");
        board.send(b"01040105").unwrap();
        while board.wait(1).is_empty() {}
        let answer = board.say("L0101");
        assert!(answer.ends_with("01020103") && answer.len() < 8 + 7, "{answer}");
    });
}

#[test]
fn a_digit_too_many_silences_the_game_but_later_noise_does_not() {
    on_both(|board| {
        assert_eq!(board.say("L10101"), "");
        assert_eq!(board.say("02020303"), "");
        board.send(b"L1010").unwrap();
        board.gap();
        assert_eq!(board.say("0101x"), "01010102");
        assert_eq!(board.say("01030104"), "01050106");
    });
}

#[test]
fn noise_mutes_the_line_until_a_gap_and_drops_half_a_stone() {
    on_both(|board| {
        assert_eq!(board.exchange(b"L01\xFF0102L1010"), b"");
        board.wait(30);
        assert_eq!(board.say("L1010"), "");
        board.gap();
        assert_eq!(board.say("0101"), "01020103");
    });
}

#[test]
fn only_a_search_takes_the_engine_from_a_game() {
    on_both(|board| {
        assert_eq!(board.say("L0101"), "01020103");
        assert_eq!(board.ask(1, Request::Identify), [Reply::Identity(CONFIG.identity())]);
        assert_eq!(board.say("01040105"), "01060107");
        assert_eq!(board.ask(2, Request::Search(search(5))), [Reply::Ack, result_of(search(5))]);
        assert_eq!(board.say("02020303"), "");
    });
}

#[test]
fn falls_silent_when_the_board_is_full() {
    on_both(|board| {
        board.ask(0, Request::SetBudget(1));
        let stone = |cell: usize| format!("{:02}{:02}", cell / 19 + 1, cell % 19 + 1);
        let turn = |first: usize| stone(first) + &stone(first + 1);
        let mut answer = board.say("L0101");
        for first in (1..360).step_by(4) {
            assert_eq!(answer, turn(first));
            answer = board.say(&turn(first + 2));
        }
        assert_eq!(answer, "");
    });
}

/// The stand-in takes a cycle a scan, so the time of an answer tells its budget.
fn assert_budget(board: &mut dyn SimulatedBoard, budget: u32) {
    board.send(b"L1010").unwrap();
    let asked = board.clock().now();
    board.receive(asked + 1000 * board.byte_time()).unwrap().expect("an answer");
    let cycles = (board.clock().now() - asked).as_secs_f64() * CONFIG.clock_hz as f64;
    let overhead = cycles - f64::from(budget);
    assert!((680.0..760.0).contains(&overhead), "{cycles} cycles for a budget of {budget}");
    board.say("");
}

#[test]
fn switches_and_set_budget_choose_the_budget() {
    on_both(|board| {
        for (switches, budget) in [(0, 50_000), (2, 3125), (6, 12), (4, 195)] {
            board.set_switches(switches);
            assert_budget(board, budget);
        }
        for (set, budget) in [(1000, 1000), (0, 195), (1 << 20, 50_000)] {
            assert_eq!(board.ask(0, Request::SetBudget(set)), [Reply::Ack]);
            assert_budget(board, budget);
        }
        board.reset().unwrap();
        assert_budget(board, 195);
    });
}
