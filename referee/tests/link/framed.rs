use std::time::Duration;

use sixfold_referee::link::{Connection, LinkError, Protocol, Settings};
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::frame::{Frame, START};
use sixfold_rules::wire::{Choice, Identity, Refusal, Reply, Request, layout};
use sixfold_rules::{Fault, Report};

use crate::mock::*;

/// A Result that lays a stone in the first two columns of `row`.
pub fn result(sequence: u16, row: u8) -> Vec<u8> {
    let report = Report { value: 0, proof: None, scans: 1, cycles: 1, deadline_fired: false };
    Reply::Result(Choice { first: (row, 0), second: Some((row, 1)), report })
        .frame(sequence)
        .encode()
}

fn ack(frame: &Frame) -> (Duration, Vec<u8>) {
    (AT_ONCE, Reply::Ack.frame(frame.sequence()).encode())
}

fn budget(frame: &Frame) -> u32 {
    match Request::read(frame) {
        Ok(Request::Search(search)) => search.budget,
        other => panic!("{other:?} is not a search"),
    }
}

/// The turns that a board gives when it is asked `count` times, each within the time limit.
fn turns(board: Mock, count: usize) -> Result<Vec<String>, Fault> {
    let mut seat = seat(board, Settings::default());
    let game: Position = "j10".parse().unwrap();
    let mut ask = || {
        let asked = seat.clock.now();
        let answer = seat.player.choose(&game, seat.limit)?;
        assert!(seat.clock.now() - asked <= SECOND);
        Ok(answer.turn.to_string())
    };
    (0..count).map(|_| ask()).collect()
}

#[test]
fn a_lost_request_and_a_damaged_result_are_asked_for_again() {
    let mut sequences = Vec::new();
    let board = Mock::framed(IDENTITY, move |frame| {
        sequences.push(frame.sequence());
        assert!(sequences.iter().all(|&sequence| sequence == frame.sequence()));
        let mut bytes = result(frame.sequence(), 2);
        match sequences.len() {
            ..4 => bytes.clear(),
            4 => bytes[7] ^= 1,
            _ => {}
        }
        vec![(AT_ONCE, bytes)]
    });
    assert_eq!(turns(board, 1).unwrap(), ["a3b3"]);
}

#[test]
fn stale_and_duplicate_replies_are_dropped() {
    let board = Mock::framed(IDENTITY, |frame| {
        let sequence = frame.sequence();
        let own = result(sequence, sequence as u8);
        vec![(AT_ONCE, [result(sequence - 1, 17), own.clone(), own].concat())]
    });
    assert_eq!(turns(board, 3).unwrap(), ["a2b2", "a3b3", "a4b4"]);
}

#[test]
fn a_board_that_forgets_a_search_is_asked_again() {
    let mut forgets = true;
    let board = Mock::framed(IDENTITY, move |frame| {
        assert_eq!(budget(frame), 0);
        let done =
            (!std::mem::take(&mut forgets)).then(|| (SECOND / 50, result(frame.sequence(), 0)));
        [ack(frame)].into_iter().chain(done).collect()
    });
    assert_eq!(turns(board, 1).unwrap(), ["a1b1"]);
}

#[test]
fn a_board_that_would_be_late_is_asked_for_a_quick_search() {
    let board = Mock::framed(IDENTITY, |frame| match budget(frame) {
        0 => vec![ack(frame)],
        10_000 => vec![ack(frame), (SECOND / 100, result(frame.sequence(), 5))],
        other => panic!("a budget of {other}"),
    });
    assert_eq!(turns(board, 1).unwrap(), ["a6b6"]);
}

#[test]
fn a_full_search_is_never_cut_short() {
    let mut first = true;
    let board = Mock::framed(IDENTITY, move |frame| {
        assert_eq!(budget(frame), 0);
        let done =
            std::mem::take(&mut first).then(|| (SECOND * 9 / 10, result(frame.sequence(), 0)));
        [ack(frame)].into_iter().chain(done).collect()
    });
    assert_eq!(turns(board, 1).unwrap(), ["a1b1"]);
}

#[test]
fn silent_slow_and_endless_boards_are_late() {
    let silent = || Mock::framed(IDENTITY, |_| Vec::new());
    let slow = Mock::framed(IDENTITY, |frame| vec![(SECOND, result(frame.sequence(), 0))]);
    let thinking = Mock::framed(IDENTITY, |frame| vec![ack(frame)]);
    for board in [silent(), slow, thinking, silent().babbling(START), silent().babbling(0x80)] {
        assert_eq!(turns(board, 1), Err(Fault::Late));
    }
}

#[test]
fn with_no_time_limit_a_dead_board_is_still_given_up_on() {
    let silent = || Mock::framed(IDENTITY, |_| Vec::new());
    for board in [silent(), silent().babbling(0x80)] {
        let answer = seat(board, Settings::default()).player.choose(&Position::default(), None);
        assert!(matches!(answer, Err(Fault::Gone(_))), "{answer:?}");
    }
}

#[test]
fn illegal_stones_and_refusals_lose_with_their_reasons() {
    let reason = |answer: fn(u16) -> Vec<u8>| {
        let board = Mock::framed(IDENTITY, move |frame| vec![(AT_ONCE, answer(frame.sequence()))]);
        forfeit(&mut seat(board, Settings::default())).unwrap()
    };
    assert!(reason(|sequence| result(sequence, 19)).ends_with("is off the board"));
    assert_eq!(reason(|sequence| result(sequence, 0)), "illegal stone: a1 is already taken");
    let refusal = |sequence| Reply::Refusal(Refusal::ImpossiblePosition).frame(sequence).encode();
    assert!(reason(refusal).ends_with("a refusal (impossible position)"));
}

#[test]
fn a_board_that_cannot_play_is_refused_before_any_game() {
    let open =
        |identity| Connection::open(Mock::framed(identity, |_| Vec::new()), Settings::default());
    assert_eq!(open(IDENTITY).unwrap().protocol(), Protocol::Framed);
    assert!(matches!(open(Identity { version: 2, ..IDENTITY }), Err(LinkError::Version(2))));
    let hex = open(Identity { game: layout::game::HEX, size: 14, ..IDENTITY }).unwrap();
    assert!(matches!(hex.into_connect6_player(), Err(LinkError::Game { .. })));

    let forced = Settings { protocol: Some(Protocol::Framed), ..Settings::default() };
    for settings in [forced, Settings { budget: Some(100), ..plain_only() }] {
        assert!(matches!(Connection::open(Mock::silent(), settings), Err(LinkError::NoFrames(_))));
    }
}

#[test]
fn a_board_swaps_by_naming_the_first_stone() {
    use sixfold_rules::hex;

    let game = hex::Position::with_swap_rule(hex::Size::CONTEST).after("c2").unwrap();
    let board = Mock::framed(Identity { game: layout::game::HEX, size: 14, ..IDENTITY }, |frame| {
        assert!(matches!(Request::read(frame), Ok(Request::Search(search)) if !search.one_stone));
        let report = Report { value: 0, proof: None, scans: 1, cycles: 1, deadline_fired: false };
        let reply = Reply::Result(Choice { first: (1, 2), second: None, report });
        vec![(AT_ONCE, reply.frame(frame.sequence()).encode())]
    });
    let connection = Connection::open(board, Settings::default()).unwrap();
    let answer = connection.into_framed_player().unwrap().choose(&game, Some(SECOND));
    assert_eq!(answer.unwrap().turn, hex::Turn::SwapPieces);
}
