use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::connect6::{Board, Point, Position, Turn};
use sixfold_rules::{Colour, Game, Outcome, Player};

use super::{House, Random};
use crate::contest::{Ending, Entrant, Judge, first_stone};

/// Crowded positions lie within this many rows and columns of a corner.
const CORNER: usize = 7;

fn answer(game: &Position) -> Position {
    let mut after = game.clone();
    after.play(House::default().choose(game, None).unwrap().turn).unwrap();
    after
}

/// Every turn that wins for `colour`, found by trial.
fn winning_turns(board: &Board, colour: Colour, points: &[Point]) -> Vec<[Point; 2]> {
    let mut wins = Vec::new();
    for &first in points.iter().filter(|&&point| board.stone(point).is_none()) {
        let mut board = *board;
        board.set(first, Some(colour));
        let open = points.iter().filter(|&&point| board.stone(point).is_none());
        wins.extend(open.filter(|&&p| board.makes_six(p, colour)).map(|&second| [first, second]));
    }
    wins
}

#[test]
fn it_takes_every_win_and_blocks_whatever_can_be_blocked() {
    let within = |reach| Point::all().filter(move |p| p.row() < reach && p.column() < reach);
    let near: Vec<Point> = within(CORNER + 2).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut wins, mut blocks) = (0, 0);
    for _ in 0..400 {
        let mut game: Position = "d4".parse().unwrap();
        for _ in 0..rng.random_range(6..18) {
            let empty: Vec<_> =
                within(CORNER).filter(|&p| game.board().stone(p).is_none()).collect();
            let [first, second] = empty.choose_multiple_array(&mut rng).unwrap();
            game.play(Turn::Two(first, second)).ok();
        }
        if game.outcome().is_some() {
            continue;
        }
        let (side, after) = (game.to_move(), answer(&game));
        let threats = winning_turns(game.board(), side.other(), &near);
        let stopped = |a, b| threats.iter().all(|turn| turn.contains(a) || turn.contains(b));
        if !winning_turns(game.board(), side, &near).is_empty() {
            assert_eq!(after.outcome(), Some(Outcome::Win(side)), "{game}");
            wins += 1;
        } else if !threats.is_empty() && near.iter().any(|a| near.iter().any(|b| stopped(a, b))) {
            assert!(winning_turns(after.board(), side.other(), &near).is_empty(), "{after}");
            blocks += 1;
        }
    }
    assert!(wins >= 30 && blocks >= 30, "{wins} wins and {blocks} blocks were tried");
}

#[test]
fn it_makes_more_threats_than_can_be_blocked() {
    // Dark has two open threes, far apart.
    let game = "e5 a1a19 f5g5 s1s19 n12n13 a10s10 n14j1 c19e17".parse().unwrap();
    let lost = answer(&answer(&answer(&game)));
    assert_eq!(lost.outcome(), Some(Outcome::Win(Colour::Dark)));
}

#[test]
fn its_games_follow_the_seed() {
    let house = Entrant::software("house", House::default);
    let random = Entrant::software("random", Random::default);
    let game = |light: &Entrant<Position>, seed| {
        let mut seats = [house.seat().unwrap(), light.seat().unwrap()];
        Judge::default().play(seats.each_mut(), &first_stone(0), seed, &mut |_| {})
    };
    assert_eq!(game(&house, 1).game, game(&house, 1).game);
    assert_ne!(game(&house, 1).game, game(&house, 2).game);
    assert_eq!(game(&random, 1).ending, Ending::Win { winner: Colour::Dark });
}
