//! The two protocols: fixed bytes that must never change, and properties of the codecs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sixfold_rules::connect6::{Point, Position};
use sixfold_rules::wire::frame::{Decoder, Frame, SEQUENCES};
use sixfold_rules::wire::layout::{MAX_COUNT, ROWS, SEARCH_LENGTH, SEARCH_ROWS_AT, kind};
use sixfold_rules::wire::plain::{self, BadStone};
use sixfold_rules::wire::{Choice, FramedGame, Identity, Refusal, Reply, Request, Search};
use sixfold_rules::{Colour, Fault, Proof, Report};

fn decode(bytes: &[u8]) -> Vec<Frame> {
    let mut decoder = Decoder::default();
    bytes.iter().filter_map(|&byte| decoder.push(byte)).collect()
}

fn hex(frame: Frame) -> String {
    frame.encode().iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

fn lost_in_three() -> Choice {
    let proof = Some(Proof::Loss(3));
    let report = Report { value: -1000, proof, scans: 2000, cycles: 40_000, deadline_fired: false };
    Choice { first: (8, 9), second: Some((18, 0)), report }
}

#[test]
fn version_1_frames_keep_their_bytes() {
    assert_eq!(hex(Request::Identify.frame(0)), "c6 80 80 81 80 80 93 bc af 8f");
    assert_eq!(
        hex(Request::SetBudget(20_000).frame(65)),
        "c6 81 81 82 85 80 a0 b8 84 80 80 ba a0 93 ba"
    );
    assert_eq!(
        hex(Reply::Result(lost_in_three()).frame(2)),
        "c6 82 80 a3 92 80 84 88 89 92 80 98 b0 83 90 9f 80 80 80 80 b1 89 80 80 93 a3 80 8a"
    );
}

#[test]
fn a_search_holds_three_cells_a_symbol_from_the_lowest_column() {
    let game: Position = "a1 b1s1 c2s19".parse().unwrap();
    let frame = Request::Search(game.to_search(65, 4096)).frame(0);
    let (head, rows) = frame.payload().split_at(SEARCH_ROWS_AT);
    assert_eq!(head, [1, 1, 1, 0, 0, 1, 0, 0]);
    assert_eq!(rows[..8], [0b10_01, 0, 0, 0, 0, 0, 0b10, 0b01_00_00]);
    assert_eq!(rows.last(), Some(&0b01));
}

#[test]
fn senseless_requests_are_refused_with_their_reason() {
    let read = |kind, payload: &[u8]| Request::read(&Frame::new(0, kind, payload));
    assert_eq!(read(9, &[]), Err(Refusal::UnknownType));
    assert_eq!(read(kind::IDENTIFY, &[0]), Err(Refusal::WrongLength));
    assert_eq!(read(kind::SEARCH, &[0; SEARCH_LENGTH - 1]), Err(Refusal::WrongLength));
    for (both_colours_or_spare_cell, at) in [(0b11, SEARCH_ROWS_AT), (0b01_00, SEARCH_LENGTH - 1)] {
        let mut payload = [0; SEARCH_LENGTH];
        payload[at] = both_colours_or_spare_cell;
        assert_eq!(read(kind::SEARCH, &payload), Err(Refusal::ImpossiblePosition));
    }
}

#[test]
fn a_result_off_the_board_is_illegal() {
    let choice = Choice { second: Some((19, 0)), ..lost_in_three() };
    assert!(matches!(Position::default().turn_from(&choice), Err(Fault::Illegal(_))));
}

#[test]
fn a_plain_stone_is_its_row_then_its_column_from_one() {
    assert_eq!(plain::encode_turn("c12s1".parse().unwrap()), b"12030119");
    assert!(Point::all().all(|point| plain::decode_stone(plain::encode_stone(point)) == Ok(point)));
    assert_eq!(plain::decode_stone(*b"0010"), Err(BadStone::OffBoard { row: 0, column: 10 }));
    assert_eq!(plain::decode_stone(*b"1020"), Err(BadStone::OffBoard { row: 10, column: 20 }));
    assert_eq!(plain::decode_stone(*b"1 10"), Err(BadStone::NotDigits));
}

fn frames() -> impl Strategy<Value = Frame> {
    let payload = prop::collection::vec(any::<u8>(), 0..160);
    (any::<u16>(), any::<u8>(), payload)
        .prop_map(|(n, kind, payload)| Frame::new(n, kind, &payload))
}

fn requests() -> impl Strategy<Value = Request> {
    let rows = || prop::array::uniform(0..1u32 << ROWS);
    let search = (rows(), rows(), 0..2usize, any::<bool>(), 0..4096u16, 0..=MAX_COUNT).prop_map(
        |(dark, light, side, one_stone, seed, budget): ([u32; ROWS], [u32; ROWS], _, _, _, _)| {
            let stones = [dark, std::array::from_fn(|row| light[row] & !dark[row])];
            Request::Search(Search { stones, to_move: Colour::BOTH[side], one_stone, seed, budget })
        },
    );
    prop_oneof![Just(Request::Identify), (0..=MAX_COUNT).prop_map(Request::SetBudget), search]
}

fn replies() -> impl Strategy<Value = Reply> {
    let (symbol, count) = (|| 0..64u8, || 0..=MAX_COUNT);
    let identity = (symbol(), symbol(), symbol(), 0..1u32 << 24, count(), count()).prop_map(
        |(version, game, size, clock_khz, budget, design_hash)| {
            Reply::Identity(Identity { version, game, size, clock_khz, budget, design_hash })
        },
    );
    let proof = prop_oneof![symbol().prop_map(Proof::Win), symbol().prop_map(Proof::Loss)];
    let report = (-2048..2048i16, prop::option::of(proof), count(), count(), any::<bool>())
        .prop_map(|(value, proof, scans, cycles, deadline_fired)| Report {
            value,
            proof,
            scans,
            cycles,
            deadline_fired,
        });
    let result = ((symbol(), symbol()), prop::option::of((symbol(), symbol())), report)
        .prop_map(|(first, second, report)| Reply::Result(Choice { first, second, report }));
    let reasons = [Refusal::UnknownType, Refusal::WrongLength, Refusal::ImpossiblePosition];
    let refusal = prop::sample::select(reasons.to_vec()).prop_map(Reply::Refusal);
    prop_oneof![Just(Reply::Ack), identity, result, refusal]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_request_crosses_the_line(request in requests(), sequence in 0..SEQUENCES) {
        let frames = decode(&request.frame(sequence).encode());
        prop_assert_eq!(frames[0].sequence(), sequence);
        prop_assert_eq!(Request::read(&frames[0]), Ok(request));
        prop_assert_eq!(Reply::read(&frames[0]), None);
    }

    #[test]
    fn a_reply_crosses_the_line(reply in replies(), sequence in 0..SEQUENCES) {
        let frames = decode(&reply.frame(sequence).encode());
        prop_assert_eq!(Reply::read(&frames[0]), Some(reply));
    }

    #[test]
    fn a_frame_is_found_after_any_noise(
        noise in prop::collection::vec(any::<u8>(), 0..64),
        (broken, cut) in (frames(), any::<prop::sample::Index>()),
        frame in frames(),
    ) {
        let broken = broken.encode();
        let line = [&noise, &broken[..cut.index(broken.len())], &frame.encode()].concat();
        prop_assert_eq!(decode(&line), [frame]);
    }

    #[test]
    fn one_bad_byte_never_makes_another_frame(
        frame in frames(),
        at in any::<prop::sample::Index>(),
        error in 1..=u8::MAX,
    ) {
        let clean = frame.encode();
        let at = at.index(clean.len());
        let [mut changed, mut dropped, mut repeated] = [(); 3].map(|()| clean.clone());
        changed[at] ^= error;
        dropped.remove(at);
        repeated.insert(at, clean[at]);
        prop_assert_eq!(decode(&changed), []);
        prop_assert_eq!(decode(&dropped), []);
        prop_assert!(decode(&repeated).iter().all(|found| *found == frame));
    }

    #[test]
    fn no_flipped_bit_in_a_frame_begins_a_plain_game(frame in frames(), bit in 0..u8::BITS) {
        for byte in frame.encode() {
            prop_assert!(!byte.is_ascii());
            prop_assert!(![plain::DARK, plain::LIGHT].contains(&(byte ^ 1u8 << bit)));
        }
    }
}
