use sixfold_referee::hex::Flat;
use sixfold_rules::Player;

use super::*;

fn choice(game: &Position) -> String {
    Flat::new(Flat::USUAL_GAMES).choose(game, None).unwrap().turn.to_string()
}

#[test]
fn it_wins_and_blocks_along_each_sides_own_direction() {
    assert_eq!(choice(&game(4, "a1 d2 a2 c2 a3 b2")), "a4");
    assert_eq!(choice(&game(4, "a2 a1 a3 b1 a4 c1 d4")), "d1");
    assert_eq!(choice(&game(4, "a1 d1 a2 d2 a3")), "a4");
}

#[test]
fn it_swaps_a_strong_first_stone_and_not_a_weak_one() {
    assert_eq!(choice(&swap_game(4, "c2")), "swap-pieces");
    assert_ne!(choice(&swap_game(4, "a1")), "swap-pieces");
}
