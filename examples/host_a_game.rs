//! Hosts a game of Connect6 between a player of one's own and the referee's `house`.
//!
//! Run it with `cargo run --example host_a_game`.

use std::time::Duration;

use sixfold_referee::contest::{Entrant, Event, Judge, SeatError, first_stone};
use sixfold_referee::house::House;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Answer, Fault, Game, Player};

/// Lays its stones as near to the centre as it can.
struct Huddler;

impl Player<Position> for Huddler {
    fn choose(&mut self, game: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let mut points: Vec<Point> = game.board().empty_points().collect();
        points.sort_by_key(|point| {
            point.row().abs_diff(Point::CENTRE.row())
                + point.column().abs_diff(Point::CENTRE.column())
        });
        Ok(Turn::Two(points[0], points[1]).into())
    }
}

fn main() -> Result<(), SeatError> {
    const SEED: u64 = 1;
    let mut dark = Entrant::software("huddler", || Huddler).seat()?;
    let mut light = Entrant::software("house", House::default).seat()?;

    let mut show = |event: Event<'_, Position>| {
        if let Event::Turn { game, colour, .. } = event
            && let Some(turn) = game.turns().last()
        {
            println!("{colour} plays {turn}");
        }
    };
    let played =
        Judge::default().play([&mut dark, &mut light], &first_stone(SEED), SEED, &mut show);

    match played.ending.winner() {
        Some(colour) => println!("{} wins", played.names[colour.index()]),
        None => println!("a draw"),
    }
    Ok(())
}
