//! A plain check of a claimed win. It knows only the rules, and tries every defence. The winner's
//! turns come from an adviser, who is not trusted.

use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Colour, Game, Outcome};

/// For each line of six that `colour` could complete in one turn, its empty cells.
fn ways_to_six(game: &Position, colour: Colour) -> Vec<Vec<Point>> {
    let mut ways = Vec::new();
    for start in Point::all() {
        for direction in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let line: Option<Vec<_>> = (0..6).map(|count| start.step(direction, count)).collect();
            let Some(mut line) = line else { continue };
            line.retain(|&point| game.board().stone(point) != Some(colour));
            if line.len() <= 2 && line.iter().all(|&point| game.board().stone(point).is_none()) {
                ways.push(line);
            }
        }
    }
    ways
}

/// Whether the side to move wins by this turn and those that `advise` goes on to give.
pub fn wins(game: &Position, turn: Turn, advise: &impl Fn(&Position) -> Option<Turn>) -> bool {
    let mut after = game.clone();
    after.play(turn).is_ok()
        && match after.outcome() {
            Some(outcome) => outcome == Outcome::Win(game.to_move()),
            None => loses(&after, advise),
        }
}

/// Whether the side to move loses whichever two stones it lays.
pub fn loses(game: &Position, advise: &impl Fn(&Position) -> Option<Turn>) -> bool {
    let threats = ways_to_six(game, game.to_move().other());
    let empty: Vec<_> = game.board().empty_points().collect();
    let mut pairs =
        (0..empty.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    ways_to_six(game, game.to_move()).is_empty()
        && pairs.all(|(first, second)| {
            let stones = [empty[first], empty[second]];
            if threats.iter().any(|way| stones.iter().all(|stone| !way.contains(stone))) {
                return true;
            }
            let mut after = game.clone();
            after.play(Turn::Two(stones[0], stones[1])).unwrap();
            after.outcome().is_none()
                && advise(&after).is_some_and(|turn| wins(&after, turn, advise))
        })
}
