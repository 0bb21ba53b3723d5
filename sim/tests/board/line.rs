//! What only the gateware can show: levels on the pins, the LEDs, and its netlist.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::link::{led, switch};
use sixfold_rules::Line;
use sixfold_rules::wire::{Reply, Request};
use sixfold_sim::board::{SimulatedBoard, VerilatedBoard};

use crate::framed::random_search;
use crate::host::{Host, result_of, search};
use crate::stand_in::{self, CONFIG};

#[test]
fn works_with_the_host_three_percent_off() {
    let mut board = stand_in::rtl();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (sequence, error) in (0..).zip([-0.03, 0.03].repeat(10)) {
        board.set_baud_error(error);
        let search = random_search(&mut rng);
        assert_eq!(board.ask(sequence, Request::Search(search)), [Reply::Ack, result_of(search)]);
        assert_eq!(board.say("L0101"), "01020103");
    }
    board.set_baud_error(0.1);
    assert_eq!(board.ask(0, Request::Identify), []);
}

#[test]
fn a_break_or_a_framing_error_is_no_byte_and_spoils_a_frame() {
    let mut board = stand_in::rtl();
    board.set_switches(switch::OPENING_2011);
    let unstopped_d = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1].map(|level| level == 1).to_vec();
    for levels in [unstopped_d, [vec![false; 1000], vec![true]].concat()] {
        let frame = Request::Identify.frame(0).encode();
        board.send(&frame[..5]).unwrap();
        board.send_levels(levels.clone()).unwrap();
        assert_eq!(board.exchange(&frame[5..]), b"");
        board.gap();
        board.send_levels(levels).unwrap();
        assert_eq!(board.say("D"), "");
        assert_eq!(board.leds() & led::TROUBLE, led::TROUBLE);
        board.gap();
        assert_eq!(board.say("D"), "0101");
    }
}

#[test]
fn the_leds_tell_the_state() {
    let mut board = stand_in::rtl();
    assert_eq!(board.leds(), led::ALIVE);
    board.send(b"L1010").unwrap();
    board.gap();
    assert_eq!(board.leds(), led::ALIVE | led::GAME | led::BUSY);
    board.say("");
    board.say("1010");
    assert_eq!(board.leds(), led::ALIVE | led::GAME | led::TROUBLE);
    board.ask(0, Request::Search(search(1)));
    assert_eq!(board.leds(), led::ALIVE);
}

#[test]
fn reset_drops_the_search_and_the_game() {
    let mut board = stand_in::rtl();
    board.send(b"L1010").unwrap();
    board.reset().unwrap();
    assert_eq!(board.wait(1000), b"");
    assert_eq!(board.say("01010102"), "");
}

#[test]
fn the_link_s_netlist_does_what_its_verilog_does() {
    let netlist = stand_in::design(&CONFIG).synthesised().unwrap();
    assert!(!netlist.verilog.contains("case (state$q)"), "this is still the source");
    let mut board = VerilatedBoard::new(&netlist).unwrap();
    assert_eq!(board.ask(0, Request::Identify), [Reply::Identity(CONFIG.identity())]);
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for sequence in 0..10 {
        let search = random_search(&mut rng);
        assert_eq!(board.ask(sequence, Request::Search(search)), [Reply::Ack, result_of(search)]);
        assert_eq!(board.ask(sequence, Request::Search(search)), [result_of(search)]);
    }
    assert_eq!(board.say("D0101 0101 0103 1919"), "01020104");
}
