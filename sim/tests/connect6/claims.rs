//! What the engine says it has proven is true.

use sixfold_hdl::Gateware;
use sixfold_hdl::connect6::Design;
use sixfold_rules::Proof;
use sixfold_rules::connect6::{Position, Turn};

use crate::checker::{loses, wins};
use crate::positions::{RARE_WINS, in_the_middle, played_from};
use crate::{game, search};

/// The engine's winning turn. A proof from deep in one search may need a larger one to find again.
fn winning_turn(game: &Position) -> Option<Turn> {
    [20_000, 1_000_000, Design::default().link().budget].into_iter().enumerate().find_map(
        |(seed, budget)| {
            let (turn, report) = search(game, seed as u16, budget);
            matches!(report.proof, Some(Proof::Win(_))).then_some(turn)
        },
    )
}

#[test]
fn every_claim_in_ordinary_games_holds_against_every_defence() {
    let (mut long_wins, mut losses) = (0, 0);
    for game in (0..30).flat_map(|seed| played_from(in_the_middle(seed), 3000, 40)) {
        let (turn, report) = search(&game, 0, 10_000);
        match report.proof {
            Some(Proof::Win(turns)) => {
                assert!(wins(&game, turn, &winning_turn), "{game}: {turn}");
                long_wins += usize::from(turns >= 4);
            }
            Some(Proof::Loss(_)) => {
                assert!(loses(&game, &winning_turn), "{game}");
                losses += 1;
            }
            None => {}
        }
    }
    assert!(long_wins >= 10 && losses >= 10, "{long_wins} long wins, {losses} losses");
}

#[test]
fn it_proves_the_wins_that_need_a_thorough_search() {
    for game in RARE_WINS.map(game) {
        let (turn, report) = search(&game, 0, 80_000);
        assert!(matches!(report.proof, Some(Proof::Win(_))), "{game}");
        assert!(wins(&game, turn, &winning_turn), "{game}");
    }
}

#[test]
fn a_wall_proves_a_long_win_in_few_scans() {
    let game = game("j10 j9i11 i9h11 h8f10 k10g9 h10g8 k11f9 g10e9 k12l12 n14c10");
    let (turn, report) = search(&game, 0, 20_000);
    assert!(matches!(report.proof, Some(Proof::Win(5))) && report.scans < 600, "{report:?}");
    assert!(wins(&game, turn, &winning_turn));
}

#[test]
fn a_loss_is_measured_by_the_shortest_wins_and_not_the_first_found() {
    let lost = game(
        "i10 i13g10 k7g12 h11i12 j11j13 e8h9 f9h10 e12f11 d13j7 g11e11 d11e10 h12j14 f10k15 g8g7 \
         g6j8 i9j10 k9h8 i14i15 i16k13 h14g14",
    );
    assert_eq!(search(&lost, 0, 6000).1.proof, Some(Proof::Loss(3)));
}

#[test]
fn the_checker_refuses_what_is_not_a_win() {
    // Four in a row with both ends open takes two stones to stop, and leads nowhere.
    let two = game("j10 a1a3 k10s19 a5a7");
    assert!(!wins(&two, "l10m10".parse().unwrap(), &|game| Some(search(game, 0, 100).0)
        .filter(|_| game.board().stone_count() < 12)));
    // Two such fours cannot be stopped, unless the defender makes six first.
    let crossing = "j10 a1s1 k10l10 a19s19 j11j12 a10s10";
    assert!(wins(&game(crossing), "i10j9".parse().unwrap(), &winning_turn));
    let too_late = "j10 a1a2 k10l10 a3s19 j11j12 a4s10";
    assert!(!wins(&game(too_late), "i10j9".parse().unwrap(), &winning_turn));
}

/// `SIXFOLD_PUZZLES` names a file with a position a line: anything, a colon, and a move list.
#[test]
#[ignore = "needs a file of puzzles"]
fn puzzles() {
    let file = std::env::var("SIXFOLD_PUZZLES").expect("SIXFOLD_PUZZLES names the file");
    let text = std::fs::read_to_string(file).unwrap();
    let mut proven = 0;
    for line in text.lines() {
        let game = game(line.split_once(':').unwrap().1);
        let (turn, report) = search(&game, 0, Design::default().link().budget);
        if let Some(Proof::Win(_)) = report.proof {
            assert!(wins(&game, turn, &winning_turn), "{line}");
            proven += 1;
        } else {
            println!("not proven, with value {}: {line}", report.value);
        }
    }
    println!("{proven} of {} are proven, and the checker confirms each", text.lines().count());
}
