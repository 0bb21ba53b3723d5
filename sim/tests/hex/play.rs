use sixfold_hdl::hex::constants::{BATCH, BOARD_BUDGET};
use sixfold_rules::{Colour, Proof};

use super::*;

#[test]
fn on_4x4_it_opens_on_a_winning_cell() {
    for (seed, budget) in [(0, BOARD_BUDGET), (1, 100 * BATCH), (2, 100 * BATCH), (3, BATCH)] {
        let opening = cell(&twin(&game(4, ""), seed, budget)).to_string();
        assert!(["d1", "c2", "b3", "a4"].contains(&opening.as_str()), "{opening}");
    }
}

#[test]
fn dark_finishes_a_column_and_light_a_row() {
    for (moves, winning) in [("a1 d2 a2 c2 a3 b2", "a4"), ("a2 a1 a3 b1 a4 c1 d4", "d1")] {
        let choice = twin(&game(4, moves), 0, BATCH);
        assert_eq!(cell(&choice).to_string(), winning);
        assert_eq!(choice.report.proof, Some(Proof::Win(1)));
    }
}

#[test]
fn it_never_misses_a_win_in_one_or_a_forced_block() {
    let winning = |game: &Position, colour: Colour| -> Vec<Cell> {
        let wins = |&cell: &Cell| {
            let mut board = *game.board();
            board.set(cell, Some(colour));
            board.winner().is_some()
        };
        game.board().empty_cells().filter(wins).collect()
    };
    let mut blocks = 0;
    for cells in 2..=19 {
        for game in (0..4).flat_map(|seed| random_game(cells, seed).into_iter().rev().take(6)) {
            let (wins, threats) =
                (winning(&game, game.to_move()), winning(&game, game.to_move().other()));
            let (urgent, proof) = match (wins.len(), threats.len()) {
                (1.., _) => (wins, Some(Proof::Win(1))),
                (0, 2..) => (threats, Some(Proof::Loss(1))),
                (0, _) => (threats, None),
            };
            let choice = twin(&game, 0, BATCH);
            assert_eq!(choice.report.proof, proof, "\n{}", game.board());
            assert!(urgent.is_empty() || urgent.contains(&cell(&choice)), "\n{}", game.board());
            blocks += usize::from(proof.is_none() && !urgent.is_empty());
        }
    }
    assert!(blocks > 20, "{blocks}");
}

#[test]
fn a_chain_of_bridges_wins_every_playout_and_is_then_filled_in() {
    let choice = twin(&game(5, "d2 a1 c4 e5"), 0, BOARD_BUDGET);
    assert_eq!((choice.report.value, choice.report.scans), (Report::CERTAIN, 2 * BATCH));
    let bridges = ["d1", "e1", "c3", "d3", "b5", "c5"];
    assert!(bridges.contains(&cell(&choice).to_string().as_str()));
}

#[test]
fn it_answers_an_intrusion_into_a_bridge() {
    assert_eq!(cell(&twin(&game(5, "d2 a3 c4 b3 a1 c3"), 0, 50 * BATCH)).to_string(), "d3");
}
