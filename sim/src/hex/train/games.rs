//! The lessons of a game, which the network has played against itself or which is on record.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::hex::Position;
use sixfold_rules::{Colour, Game, SetUp};

use super::lesson::Lesson;
use super::search::Searcher;
use crate::hex::board::{Board, Sight};
use crate::hex::network::Network;

/// A small board teaches the bridges, ladders and templates for a fraction of the work, and only a
/// large one teaches where to play far from every edge. Half of the games are on the contest's.
const SIZES: [usize; 20] =
    [5, 7, 8, 9, 11, 11, 13, 13, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 16, 19];
/// How many stones a game may start with, laid at random.
const RANDOM_STONES: [usize; 12] = [0, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5];
/// The share of stones that are drawn carelessly, and the heat of that draw. A search asks about
/// bad positions too.
const SLIPS: f64 = 0.04;
const SLIP_HEAT: f32 = 1.3;
/// Most games stop when so many searches in a row give one side so great a chance.
const DECIDED_STONES: i32 = 3;
const DECIDED: f32 = 0.96;
/// The share of games that go on all the same, to teach how to finish.
const PLAYED_OUT: f64 = 0.12;
/// How much of the next position's surprise goes into a position's lesson.
const HINDSIGHT: f32 = 0.92;
/// The chance that a record teaches for its winner. Its players make mistakes.
const RECORDED_CHANCE: f32 = 0.75;

fn planes(view: &[Sight]) -> Box<[u8]> {
    view.iter().map(|sight| sight.planes).collect()
}

pub(super) fn self_play(network: &Network, random: &mut ChaCha8Rng) -> Vec<Lesson> {
    let size = *SIZES.choose(random).expect("there are sizes");
    let stones = *RANDOM_STONES.choose(random).expect("there are counts");
    let mut board = Board::empty(size);
    for cell in (0..size * size).choose_multiple(random, stones) {
        board.lay(((cell / size) as u8, (cell % size) as u8));
    }
    let may_stop = !random.random_bool(PLAYED_OUT);
    let mut searcher = Searcher { network, maps: network.maps(size), random };
    let (mut node, mut decided) = (searcher.evaluate(board), 0_i32);

    // Each lesson, with what the search expected of the stone that was then laid, if it chose it.
    let mut story: Vec<(Lesson, Option<f32>)> = Vec::new();
    while !(node.is_over() || may_stop && decided.abs() == DECIDED_STONES) {
        let race = searcher.race(&mut node);
        let slips = searcher.random.random_bool(SLIPS);
        let cell = if slips { searcher.draw(&node, SLIP_HEAT)[0].0 } else { race.winner };
        let lesson =
            Lesson { planes: planes(&node.view), choices: race.choices, chance: race.chance };
        story.push((lesson, (!slips).then(|| node.worth(cell))));
        // `decided` counts up for the side that searched first, and down for the other.
        let first_chance = if story.len() % 2 == 1 { race.chance } else { 1.0 - race.chance };
        decided = match first_chance {
            chance if chance > DECIDED => decided.max(0) + 1,
            chance if chance < 1.0 - DECIDED => decided.min(0) - 1,
            _ => 0,
        };
        node = searcher.after(&mut node, cell);
    }

    let mut next = node.chance;
    for (lesson, expected) in story.iter_mut().rev() {
        let surprise = expected.map_or(0.0, |expected| 1.0 - next - expected);
        lesson.chance = (lesson.chance + HINDSIGHT * surprise).clamp(0.0, 1.0);
        next = lesson.chance;
    }
    story.into_iter().map(|(lesson, _)| lesson).collect()
}

/// A record's lessons. It has none if the game was set up or has a swap.
pub(super) fn of_record(game: &Position, winner: Colour) -> Vec<Lesson> {
    let cells: Option<Vec<_>> = game.turns().iter().map(|turn| turn.cell()).collect();
    let is_plain = game.setup().is_none();
    let mut board = Board::empty(game.size().get());
    let movers = Colour::BOTH.into_iter().cycle();
    let lessons =
        cells.filter(|_| is_plain).into_iter().flatten().zip(movers).map(|(cell, mover)| {
            let (view, place) = (board.view(false), (cell.row() as u8, cell.column() as u8));
            let chosen =
                view.iter().position(|sight| sight.place == place).expect("it is on the board");
            board.lay(place);
            let chance = if mover == winner { RECORDED_CHANCE } else { 1.0 - RECORDED_CHANCE };
            Lesson { planes: planes(&view), choices: [(chosen as u16, 1.0)].into(), chance }
        });
    lessons.collect()
}
