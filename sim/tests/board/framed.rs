//! The framed protocol and its recovery, on the gateware and on its twin.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::link::{LinkConfig, LinkGame};
use sixfold_rules::Colour;
use sixfold_rules::wire::frame::Frame;
use sixfold_rules::wire::layout::kind;
use sixfold_rules::wire::{Refusal, Reply, Request, Search};
use sixfold_sim::board::{SimulatedBoard, TwinBoard, VerilatedBoard};

use crate::host::{Host, on_both, replies, result_of, search};
use crate::stand_in::{self, CONFIG, StandIn};

const IMPOSSIBLE: [Reply; 1] = [Reply::Refusal(Refusal::ImpossiblePosition)];

/// A position of any density, with room for a turn.
pub fn random_search(rng: &mut impl Rng) -> Search {
    let (density, mut stones) = (rng.random::<f64>().powf(0.1), [[0; 19]; 2]);
    let spared = rng.random_range(0..360);
    for cell in (0..361).filter(|&cell| cell != spared && cell != spared + 1) {
        stones[rng.random_range(0..2)][cell / 19] |=
            u32::from(rng.random_bool(density)) << (cell % 19);
    }
    let (to_move, seed) = (Colour::BOTH[rng.random_range(0..2)], rng.random_range(0..4096));
    Search { stones, to_move, one_stone: false, seed, budget: rng.random_range(1..500) }
}

#[test]
fn a_search_carries_the_whole_job_and_its_result() {
    on_both(|board| {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let search = random_search(&mut rng);
            let answer = board.ask(rng.random_range(0..4096), Request::Search(search));
            assert_eq!(answer, [Reply::Ack, result_of(search)]);
        }
        let first = Search { stones: [[0; 19]; 2], one_stone: true, ..search(9) };
        assert_eq!(board.ask(0, Request::Search(first)), [Reply::Ack, result_of(first)]);
        for budget in [0, CONFIG.budget + 1] {
            let granted = result_of(search(CONFIG.budget));
            assert_eq!(board.ask(0, Request::Search(search(budget))), [Reply::Ack, granted]);
        }
    });
}

#[test]
fn a_repeat_is_answered_without_a_new_search() {
    on_both(|board| {
        let (request, result) = (Request::Search(search(30_000)), result_of(search(30_000)));
        let bytes = request.frame(5).encode();
        board.send(&bytes).unwrap();
        let began = board.clock().now();
        let heard = replies(&board.exchange(&bytes));
        assert_eq!(heard, [(5, Reply::Ack), (5, Reply::Ack), (5, result)]);
        assert!(board.clock().now() - began < 450 * board.byte_time());
        assert_eq!(board.ask(5, request), [result]);
        assert_eq!(board.ask(6, request), [Reply::Ack, result]);

        board.say("L");
        assert_eq!(board.ask(6, request), [Reply::Ack, result]);
        board.reset().unwrap();
        assert_eq!(board.ask(6, request), [Reply::Ack, result]);
    });
}

#[test]
fn a_new_search_never_lends_its_result_to_the_old() {
    on_both(|board| {
        // The old search ends before, while and after the new request's last bytes arrive.
        for budget in (8500..12_500).step_by(37) {
            let (old, new) = (search(budget), Search { seed: 99, ..search(1) });
            board.send(&Request::Search(old).frame(1).encode()).unwrap();
            let mut heard = replies(&board.exchange(&Request::Search(new).frame(2).encode()));
            heard.retain(|&reply| reply != (1, result_of(old)));
            assert_eq!(heard, [(1, Reply::Ack), (2, Reply::Ack), (2, result_of(new))]);
        }
    });
}

#[test]
fn what_cannot_be_served_is_refused() {
    on_both(|board| {
        let sound = Request::Search(search(1)).frame(0).payload().to_vec();
        let with = |place: usize, symbol| {
            let mut payload = sound.clone();
            payload[place] = symbol;
            payload
        };
        for (kind, payload, reason) in [
            (0, vec![], Refusal::UnknownType),
            (kind::RESULT, vec![0; 18], Refusal::UnknownType),
            (kind::IDENTIFY, vec![0], Refusal::WrongLength),
            (kind::SEARCH, vec![0; 4095], Refusal::WrongLength),
            (kind::SEARCH, with(100, 0b1100), Refusal::ImpossiblePosition),
            (kind::SEARCH, with(140, 0b0100), Refusal::ImpossiblePosition),
            (kind::SEARCH, with(0, 0b10), Refusal::ImpossiblePosition),
        ] {
            let heard = replies(&board.exchange(&Frame::new(3, kind, &payload).encode()));
            assert_eq!(heard, [(3, Reply::Refusal(reason))]);
        }
        let mut crowded = Search { stones: [[(1 << 19) - 1; 19], [0; 19]], ..search(1) };
        crowded.stones[0][18] >>= 1;
        assert_eq!(board.ask(4, Request::Search(crowded)), IMPOSSIBLE);
        crowded.stones[0][0] -= 1;
        assert_eq!(board.ask(4, Request::Search(crowded)), [Reply::Ack, result_of(crowded)]);
    });
}

#[test]
fn no_damaged_frame_is_answered_or_begins_a_game() {
    on_both(|board| {
        board.set_switches(sixfold_hdl::link::switch::OPENING_2011);
        let frame = Request::SetBudget(0x0430_C104).frame(0x304).encode();
        for place in 0..frame.len() {
            let (head, tail) = (&frame[..place], &frame[place + 1..]);
            let flips = (0..8).map(|bit| vec![frame[place] ^ 1 << bit]);
            for damage in flips.chain([vec![]]).chain((place > 0).then(|| b"D".to_vec())) {
                assert_eq!(board.exchange(&[head, &damage, tail].concat()), b"");
                assert_eq!(board.gap(), b"");
            }
        }
    });
}

#[test]
fn half_a_frame_gives_way_to_a_gap_or_to_the_next_frame() {
    on_both(|board| {
        let frame = Request::Identify.frame(8).encode();
        let endless = &Frame::new(0, kind::SEARCH, &[0; 4095]).encode()[..20];
        let heard = replies(&board.exchange(&[endless, &frame].concat()));
        assert_eq!(heard, [(8, Reply::Identity(CONFIG.identity()))]);
        board.send(&frame[..7]).unwrap();
        board.gap();
        assert_eq!(board.exchange(&frame[7..]), b"");
        board.send(endless).unwrap();
        board.gap();
        assert_eq!(board.say("L0101"), "01020103");
    });
}

#[test]
fn a_hex_link_keeps_to_its_corner_and_ignores_ascii() {
    let config = LinkConfig { game: LinkGame::Hex(5), ..CONFIG };
    let rtl = VerilatedBoard::new(&stand_in::design(&config)).unwrap();
    let twin = TwinBoard::new(Box::new(StandIn), config);
    for board in &mut [Box::new(rtl) as Box<dyn SimulatedBoard>, Box::new(twin)] {
        assert_eq!(board.ask(0, Request::Identify), [Reply::Identity(config.identity())]);
        assert_eq!(board.say("L1010"), "");
        let turn = Search { one_stone: true, ..search(1) };
        assert_eq!(board.ask(1, Request::Search(turn)), [Reply::Ack, result_of(turn)]);
        let mut under_swap_rule = search(1);
        assert_eq!(board.ask(2, Request::Search(under_swap_rule)), [Reply::Ack, result_of(turn)]);
        under_swap_rule.stones[1][4] = 1;
        assert_eq!(board.ask(4, Request::Search(under_swap_rule)), IMPOSSIBLE);
        for rows in [&[1 << 5][..], &[0, 0, 0, 0, 0, 1], &[31; 5]] {
            let mut outside = turn;
            outside.stones[0][..rows.len()].copy_from_slice(rows);
            assert_eq!(board.ask(3, Request::Search(outside)), IMPOSSIBLE);
        }
    }
}
