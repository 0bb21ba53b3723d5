//! Games of the twin against itself, kept as positions with a label each.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::connect6::{Board, Point, Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Report};

use crate::connect6::Engine;
use crate::{Job, Twin};

/// A game this long has run out of room to win in, and teaches no more.
const MAX_TURNS: usize = 50;
/// How much of a label comes from the next turn's label, and not from this turn's search.
const HINDSIGHT: f32 = 0.75;

/// A position, and the chance that the side to move goes on to win it.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub board: Board,
    pub to_move: Colour,
    pub chance: f32,
}

/// Plays on from `opening` at `budget` scans a turn until a win is proven.
pub fn self_play(engine: &mut Engine, opening: &Position, budget: u32, seed: u64) -> Vec<Lesson> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut game = opening.clone();
    let mut lessons = Vec::new();
    while game.outcome().is_none() && lessons.len() < MAX_TURNS {
        let verdict =
            engine.search(&Job::from(game.to_search(random.random(), budget)), &mut || false);
        let chance = 0.5 + f32::from(verdict.report.value) / f32::from(2 * Report::CERTAIN);
        lessons.push(Lesson { board: *game.board(), to_move: game.to_move(), chance });
        let point = |(row, column): (u8, u8)| Point::new(row.into(), column.into());
        let turn = point(verdict.first).map(|first| match verdict.second.and_then(point) {
            Some(second) => Turn::Two(first, second),
            None => Turn::One(first),
        });
        if verdict.report.proof.is_some() || turn.is_none_or(|turn| game.play(turn).is_err()) {
            break;
        }
    }
    for index in (1..lessons.len()).rev() {
        let later = 1.0 - lessons[index].chance;
        lessons[index - 1].chance += HINDSIGHT * (later - lessons[index - 1].chance);
    }
    lessons
}
