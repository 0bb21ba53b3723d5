//! Stones laid at random, which take games to where good play would not go.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_rules::Game;
use sixfold_rules::connect6::{Point, Position, Turn};

use crate::Twin;
use crate::train::search;

/// The turn with its second stone moved to a cell nearby.
pub fn slip(game: &Position, turn: Turn, random: &mut ChaCha8Rng) -> Option<Turn> {
    let second = turn.second()?;
    let near = |point: &Point| {
        point.row().abs_diff(second.row()).max(point.column().abs_diff(second.column())) <= 2
    };
    let others = game.board().empty_points().filter(|&point| point != turn.first());
    Some(Turn::Two(turn.first(), others.filter(near).choose(random)?))
}

/// Plays on to the third turn, with a slip in each.
pub fn varied(
    mut game: Position,
    twin: &mut impl Twin,
    budget: u32,
    random: &mut ChaCha8Rng,
) -> Position {
    while game.turns().len() < 3 {
        let (turn, _) = search(twin, &game, budget, random);
        game.play(slip(&game, turn, random).unwrap_or(turn)).expect("its cells are empty");
    }
    game
}
