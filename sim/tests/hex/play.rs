//! What the twin and its weights know.

use sixfold_rules::{Colour, Proof};

use super::*;

#[test]
fn on_4x4_it_opens_on_a_winning_cell() {
    for seed in [0, 1, 2730, 4095] {
        let opening = cell(&twin(&game(4, ""), seed, 400_000)).to_string();
        assert!(["d1", "c2", "b3", "a4"].contains(&opening.as_str()), "{opening}");
    }
}

#[test]
fn on_the_largest_board_it_opens_far_from_every_edge() {
    for seed in [0, 2730, 4095] {
        let opening = cell(&twin(&game(19, ""), seed, 500_000));
        assert!(
            [opening.row(), opening.column()].iter().all(|at| (3..16).contains(at)),
            "{opening}"
        );
    }
}

#[test]
fn dark_finishes_a_column_and_light_a_row() {
    for (moves, winning) in [("a1 d2 a2 c2 a3 b2", "a4"), ("a2 a1 a3 b1 a4 c1 d4", "d1")] {
        let choice = twin(&game(4, moves), 0, 1);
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
            let choice = twin(&game, 0, 1);
            assert_eq!(choice.report.proof, proof, "\n{}", game.board());
            assert!(urgent.is_empty() || urgent.contains(&cell(&choice)), "\n{}", game.board());
            blocks += usize::from(proof.is_none() && !urgent.is_empty());
        }
    }
    assert!(blocks > 20, "{blocks}");
}

#[test]
fn a_game_that_bridges_and_templates_have_won_shows_in_the_value() {
    // Dark's bridges run between two templates of the third row, and light's cross them at h8.
    let for_light = |link: &str| {
        let game = game(14, &format!("j3 c9 i5 e8 h7 f9 {link} i9 f11 k8 f12"));
        twin(&game, 1, 1_000_000).report.value
    };
    let [whole, broken] = ["g9", "e13"].map(for_light);
    assert!(whole < -800 && broken > 800, "{whole} {broken}");
}

#[test]
fn it_answers_an_intrusion_into_a_bridge() {
    assert_eq!(cell(&twin(&game(5, "d2 a3 c4 b3 a1 c3"), 0, 200_000)).to_string(), "d3");
}
