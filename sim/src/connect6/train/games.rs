//! The games of training: self-play for lessons, and duels between generations.

use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Game, Proof};

use super::harvest::{chance_of, harvest, turns};
use super::lessons::{Lesson, Lessons, Verdict};
use crate::connect6::cell::Cell;
use crate::connect6::grid::Grid;
use crate::connect6::node::ROOT;
use crate::connect6::scheduler::{Searched, search};
use crate::connect6::tune::slip;
use crate::parallel::{in_parallel, seeds};
use crate::train::Games;

/// A game this long has run out of room to win in. It is stopped as a draw.
const MOST_TURNS: usize = 44;
/// Up to this turn, half of the turns have a stone laid at random.
const OPENING_TURNS: usize = 4;
/// After that, one turn in this many is any that the search looked at.
const TURNS_A_DETOUR: u32 = 10;
/// How much of a position's label comes from the next turn's label, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// The budget of the turns that only make a duel's opening.
const OPENING_BUDGET: u32 = 3000;

/// One turn of self-play.
struct Played {
    lessons: Vec<Lesson>,
    chance: f32,
    /// It was the search's own choice.
    best: bool,
}

fn think(weights: &Weights, game: &Position, budget: u32, seed: u16) -> (Grid, Searched) {
    // The full design, with few lanes since its searches are short.
    let mut profile = Profile::FULL;
    profile.lanes_per_scanner = 2;
    let grid = Grid::of(game.board(), game.to_move());
    let searched = search(&grid, weights, &profile, seed, budget, &mut || false);
    (grid, searched)
}

fn turn_of([first, second]: [Cell; 2]) -> Turn {
    Turn::Two(first.into(), second.into())
}

fn first_stone() -> Position {
    let mut game = Position::default();
    game.play(Turn::One(Point::CENTRE)).expect("the board is empty");
    game
}

/// A turn that the search looked at, whatever it thought of it.
fn detour(Searched { tree, .. }: &Searched, random: &mut ChaCha8Rng) -> Option<Turn> {
    let open = turns(tree, ROOT).filter(|&(_, end)| tree[end].winner.is_none());
    open.choose(random).map(|(stones, _)| turn_of(stones))
}

/// What is played in place of the search's choice, if anything.
fn variation(game: &Position, searched: &Searched, random: &mut ChaCha8Rng) -> Option<Turn> {
    let opening = game.turns().len() < OPENING_TURNS;
    if opening && random.random() {
        let turn = detour(searched, random)?;
        return slip(game, turn, random);
    }
    let varies = game.turns().len() == 1 || random.random_ratio(1, TURNS_A_DETOUR);
    varies.then(|| detour(searched, random))?
}

impl Games<'_> {
    /// Plays `weights` against itself.
    pub fn self_play(&self, weights: &Weights, games: u32) -> Lessons {
        let games = in_parallel(self.jobs, &seeds(self.seed, games), |random| {
            let lessons = self.game(weights, random);
            (self.played)();
            lessons
        });
        Lessons(games.into_iter().flatten().collect())
    }

    /// Plays until a win is proven.
    fn game(&self, weights: &Weights, random: &mut ChaCha8Rng) -> Vec<Lesson> {
        let (mut game, mut turns, mut asides) = (first_stone(), Vec::new(), Vec::new());
        while game.outcome().is_none() && turns.len() < MOST_TURNS {
            // The first turn is always a variation, and teaches the same in every game.
            let skim = turns.is_empty() && !random.random_ratio(1, 16);
            let budget = if skim { self.budget.min(OPENING_BUDGET) } else { self.budget };
            let (grid, searched) = think(weights, &game, budget, random.random());
            let conclusion = &searched.conclusion;
            let chance = chance_of(conclusion);
            let proven = conclusion.proof.is_some();
            let variation = variation(&game, &searched, random).filter(|_| !proven);
            let lessons = if skim { Vec::new() } else { harvest(&grid, weights, &searched) };
            turns.push(Played { lessons, chance, best: variation.is_none() });
            if !proven && !skim {
                asides.extend(self.aside(weights, &game, &searched, random).unwrap_or_default());
            }
            if proven {
                break;
            }
            game.play(variation.unwrap_or(turn_of(conclusion.stones)))
                .expect("its cells are empty");
        }
        [with_hindsight(turns), asides].concat()
    }

    /// The lessons of a short search after a turn that was not played. The value is asked about
    /// bad positions far more often than good play reaches them.
    fn aside(
        &self,
        weights: &Weights,
        game: &Position,
        searched: &Searched,
        random: &mut ChaCha8Rng,
    ) -> Option<Vec<Lesson>> {
        let (mut game, turn) = (game.clone(), detour(searched, random)?);
        let slipped = slip(&game, turn, random).filter(|_| random.random_ratio(1, 4));
        game.play(slipped.unwrap_or(turn)).ok().filter(|()| game.outcome().is_none())?;
        let (grid, searched) = think(weights, &game, self.budget.div_ceil(2), random.random());
        Some(harvest(&grid, weights, &searched))
    }

    /// Plays matches from openings that the `champion` varies. The result counts the matches in which
    /// the `challenger` took 0, ½, 1, 1½ and 2 points.
    pub fn duel(&self, challenger: &Weights, champion: &Weights, matches: u32) -> [u32; 5] {
        self.matches(matches, |random| {
            let opening = opening(champion, random);
            self.half_points(&opening, [challenger, champion], random) + 2
                - self.half_points(&opening, [champion, challenger], random)
        })
    }

    /// What the first player, which is to move, takes from one game: 0, 1 or 2.
    fn half_points(
        &self,
        opening: &Position,
        players: [&Weights; 2],
        random: &mut ChaCha8Rng,
    ) -> usize {
        let mut game = opening.clone();
        let winner = (0..MOST_TURNS).map(|turn| turn % 2).find_map(|mover| {
            let conclusion =
                think(players[mover], &game, self.budget, random.random()).1.conclusion;
            match conclusion.proof {
                Some(Proof::Win(_)) => return Some(mover),
                Some(Proof::Loss(_)) => return Some(1 - mover),
                None => game.play(turn_of(conclusion.stones)).expect("its cells are empty"),
            }
            None
        });
        (self.played)();
        winner.map_or(1, |winner| 2 - 2 * winner)
    }
}

/// Three turns, of which two have a stone laid at random. Of a few such, it is the most even.
fn opening(weights: &Weights, random: &mut ChaCha8Rng) -> Position {
    const TRIES: usize = 4;
    let mut attempt = |_| {
        let mut game = first_stone();
        loop {
            let conclusion = think(weights, &game, OPENING_BUDGET, random.random()).1.conclusion;
            if game.turns().len() == 3 {
                return (conclusion.value.abs(), game);
            }
            let turn = turn_of(conclusion.stones);
            game.play(slip(&game, turn, random).unwrap_or(turn)).expect("its cells are empty");
        }
    };
    (0..TRIES).map(&mut attempt).min_by_key(|(lead, _)| *lead).expect("there were tries").1
}

/// Draws each turn's chance towards the next turn's, unless a variation came between.
fn with_hindsight(mut turns: Vec<Played>) -> Vec<Lesson> {
    let mut later = None;
    for turn in turns.iter_mut().rev() {
        if let Some(later) = later.filter(|_| turn.best) {
            turn.chance += HINDSIGHT * (later - turn.chance);
        }
        later = Some(1.0 - turn.chance);
        if let Some(Lesson { verdict: Some(Verdict { chance, .. }), .. }) = turn.lessons.first_mut()
        {
            *chance = turn.chance;
        }
    }
    turns.into_iter().flat_map(|turn| turn.lessons).collect()
}
