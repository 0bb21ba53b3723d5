use std::time::Instant;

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

#[test]
#[ignore = "a benchmark"]
fn random_games_a_second() {
    const TURNS: u32 = 10;
    let (game, started) = (game(14, ""), Instant::now());
    (0..TURNS).for_each(|_| drop(choice(&game)));
    let games = TURNS * 14 * 14 * Flat::USUAL_GAMES.get();
    println!("{:.0} random games a second", f64::from(games) / started.elapsed().as_secs_f64());
}
