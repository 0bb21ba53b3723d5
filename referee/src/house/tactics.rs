use std::time::Duration;

use rand::Rng;
use sixfold_rules::connect6::{Board, Point, Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player};

use super::lines::{Gaps, Lines, blockable, unblocked};
use super::random::turn_rng;

/// Up to this much is added to a point's worth by chance, so that games vary.
const WHIM: u32 = 4;

/// The referee's opponent. It takes a win, blocks every threat that it can, makes more threats
/// than a turn can block when it sees how, and otherwise builds lines. It does not search.
#[derive(Clone, Debug, Default)]
pub struct House {
    seed: u64,
}

impl Player<Position> for House {
    fn start(&mut self, _opening: &Position, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, game: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        if game.stones_to_lay() == 1 {
            return Ok(Turn::One(Point::CENTRE).into());
        }
        let (side, mut board) = (game.to_move(), *game.board());
        let mut rng = turn_rng(self.seed, game);
        let lines = Lines::new(&board, side);
        let planned = winning_stones(&lines).or_else(|| overwhelming_stones(&lines));
        let mut planned = planned.unwrap_or_default().into_iter();
        let first = planned.next().or_else(|| best_stone(&board, &lines, 2, &mut rng));
        let first = first.ok_or(Fault::Resigned)?;
        board.set(first, Some(side));
        let second =
            planned.next().or_else(|| best_stone(&board, &Lines::new(&board, side), 1, &mut rng));
        Ok(Turn::Two(first, second.ok_or(Fault::Resigned)?).into())
    }
}

fn winning_stones(lines: &Lines) -> Option<Gaps> {
    lines.own_threats.iter().min_by_key(|gaps| gaps.len()).cloned()
}

/// Two stones that leave no threat against this side, and more than the other side can block.
fn overwhelming_stones(lines: &Lines) -> Option<Gaps> {
    let mut points = lines.prospects.concat();
    points.sort();
    points.dedup();
    let mut pairs =
        (0..points.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.find_map(|(first, second)| {
        let stones = [points[first], points[second]];
        let laid = |gaps: &Gaps| gaps.iter().filter(|gap| stones.contains(gap)).count();
        if lines.opposing_threats.iter().any(|gaps| laid(gaps) == 0) {
            return None;
        }
        let made: Vec<Gaps> = (lines.prospects.iter())
            .filter(|gaps| gaps.len() - laid(gaps) <= 2)
            .map(|gaps| gaps.iter().copied().filter(|gap| !stones.contains(gap)).collect())
            .collect();
        (!blockable(&made, 2)).then(|| stones.to_vec())
    })
}

/// The worthiest point among those that block the threats in the fewest stones.
fn best_stone(board: &Board, lines: &Lines, stones: usize, rng: &mut impl Rng) -> Option<Point> {
    let threats = &lines.opposing_threats;
    let candidates =
        if threats.is_empty() { board.empty_points().collect() } else { threats.concat() };
    candidates.into_iter().max_by_key(|&point| {
        let left = unblocked(threats, point);
        let worth = lines.worth(point) + rng.random_range(0..=WHIM);
        (left.is_empty(), blockable(&left, stones - 1), worth)
    })
}
