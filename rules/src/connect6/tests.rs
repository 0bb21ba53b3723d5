use super::{Point, Position, Turn};
use crate::Colour::{Dark, Light};
use crate::MoveListError;
use crate::{Game, IllegalTurn, Outcome};

#[test]
fn six_or_more_in_any_line_wins() {
    for (what, moves, winner) in [
        ("row", "a1 a9c9 b1c1 e9g9 d1e1 i9k9 f1", Some(Dark)),
        ("column, at the far corner", "j10 s19s18 a1a3 s17s16 a5a7 s15s14", Some(Light)),
        ("diagonal", "n14 a9c9 o15p16 e9g9 q17r18 i9k9 a1s19", Some(Dark)),
        ("other diagonal", "j10 s1r2 a1a3 q3p4 a5a7 o5n6", Some(Light)),
        ("seven", "a1 a9c9 b1c1 e9g9 e1f1 i9k9 g1d1", Some(Dark)),
        ("five", "a1 a9c9 b1c1 e9g9 d1e1", None),
        ("six with a gap", "j10 a1b1 a9c9 c1d1 e9g9 e1g1", None),
        ("six round the edge", "j10 q1r1 a9c9 s1a2 e9g9 b2c2", None),
        ("six of two colours", "c1 a1b1 a9c9 d1e1 e9g9 f1g1", None),
    ] {
        let game: Position = moves.parse().unwrap();
        assert_eq!(game.outcome(), winner.map(Outcome::Win), "{what}");
        assert_eq!(game.to_string(), moves);
    }
}

#[test]
fn a_stone_after_the_winning_one_is_not_laid_or_judged() {
    for last in ["f1s19", "f1a1"] {
        let game: Position = format!("a1 a9c9 b1c1 e9g9 d1e1 i9k9 {last}").parse().unwrap();
        assert_eq!(game.turns().last().unwrap().to_string(), "f1");
        assert_eq!(game.board().stone_count(), 12);
    }
}

#[test]
fn an_illegal_turn_is_refused_and_changes_nothing() {
    for (moves, turn, why) in [
        ("", "j10k10", IllegalTurn::StoneCount { expected: 1 }),
        ("j10", "k10", IllegalTurn::StoneCount { expected: 2 }),
        ("j10", "j10k10", IllegalTurn::Occupied("j10".into())),
        ("j10", "k10j10", IllegalTurn::Occupied("j10".into())),
        ("j10", "k10k10", IllegalTurn::Occupied("k10".into())),
        ("j10 s1r2 a1a3 q3p4 a5a7 o5n6", "b1b2", IllegalTurn::GameOver),
    ] {
        let before: Position = moves.parse().unwrap();
        let mut game = before.clone();
        assert_eq!(game.play(turn.parse().unwrap()), Err(why));
        assert_eq!(game, before);
    }
}

#[test]
fn a_full_board_without_six_is_a_draw() {
    // Pairs along each row, shifted by two from one row to the next: no line is longer than two.
    let is_dark = |point: &Point| (point.column() + 2 * point.row()) % 4 < 2;
    let (mut dark, mut light): (Vec<_>, Vec<_>) = Point::all().partition(is_dark);
    let mut game = Position::default();
    game.play(Turn::One(dark.pop().unwrap())).unwrap();
    while game.outcome().is_none() {
        let stones = if game.to_move() == Dark { &mut dark } else { &mut light };
        game.play(Turn::Two(stones.pop().unwrap(), stones.pop().unwrap())).unwrap();
    }
    assert_eq!((game.outcome(), game.board().stone_count()), (Some(Outcome::Draw), 361));
}

#[test]
fn taking_back_a_win_reopens_the_game() {
    let mut game: Position = "j10 s1r2 a1a3 q3p4 a5a7 o5n6".parse().unwrap();
    assert_eq!(game.take_back(), "o5n6".parse().ok());
    assert_eq!(Ok(game), "j10 s1r2 a1a3 q3p4 a5a7".parse());
    assert_eq!(Position::default().take_back(), None);
}

#[test]
fn points_are_a_column_letter_and_a_row() {
    for (text, row, column) in [("a1", 0, 0), ("I2", 1, 8), ("j10", 9, 9), ("a19", 18, 0)] {
        assert_eq!(text.parse().ok(), Point::new(row, column));
    }
    for text in ["", "a", "a0", "a20", "t1", "10", "a100", "é1", "a1b", "a1b2c3"] {
        assert!(text.parse::<Turn>().is_err(), "{text:?}");
    }
    assert!(matches!("j10 k10l20".parse::<Position>(), Err(MoveListError::Unreadable(2, _))));
}
