//! The games of training: self-play for lessons, and duels between generations.

use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Game, Report};

use super::harvest::{harvest, turns};
use super::lessons::{Lesson, Lessons};
use super::slips::{slip, varied};
use crate::Twin;
use crate::connect6::Connect6Twin;
use crate::connect6::cell::Cell;
use crate::connect6::grid::Grid;
use crate::connect6::node::ROOT;
use crate::connect6::scheduler::{Scheduler, Searched};
use crate::train::{Duellist, Games, Limits, add_hindsight, chance_of};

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

/// The full design, with few lanes since its searches are short.
fn profile() -> Profile {
    let mut profile = Profile::FULL;
    profile.lanes = 4;
    profile
}

fn think(weights: &Weights, game: &Position, budget: u32, seed: u16) -> (Grid, Searched) {
    let grid = Grid::of(game.board(), game.to_move());
    let searched =
        Scheduler { grid: &grid, weights, profile: &profile(), seed, budget }.run(&mut || false);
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
        Lessons(self.each(games, |random| self.game(weights, random)).concat())
    }

    /// Plays until a win is proven.
    fn game(&self, weights: &Weights, random: &mut ChaCha8Rng) -> Vec<Lesson> {
        let (mut game, mut asides) = (first_stone(), Vec::new());
        let (mut turns, mut lessons) = (Vec::new(), Vec::new());
        while game.outcome().is_none() && turns.len() < MOST_TURNS {
            // The first turn is always a variation, and teaches the same in every game.
            let skim = turns.is_empty() && !random.random_ratio(1, 16);
            let budget = if skim { self.budget.min(OPENING_BUDGET) } else { self.budget };
            let (grid, searched) = think(weights, &game, budget, random.random());
            let conclusion = &searched.conclusion;
            let proven = conclusion.proof.is_some();
            let variation = variation(&game, &searched, random).filter(|_| !proven);
            lessons.push(if skim { Vec::new() } else { harvest(&grid, weights, &searched) });
            turns.push((chance_of(conclusion.value), variation.is_none()));
            if !proven && !skim {
                asides.extend(self.aside(weights, &game, &searched, random).unwrap_or_default());
            }
            if proven {
                break;
            }
            game.play(variation.unwrap_or(turn_of(conclusion.stones)))
                .expect("its cells are empty");
        }
        add_hindsight(&mut turns, HINDSIGHT);
        for (lessons, (chance, _)) in lessons.iter_mut().zip(turns) {
            if let Some(Lesson { verdict: Some(verdict), .. }) = lessons.first_mut() {
                verdict.chance = chance;
            }
        }
        [lessons.concat(), asides].concat()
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
}

impl Duellist for Weights {
    type Game = Position;
    const LIMITS: Limits = Limits { turns: MOST_TURNS, decided: Report::CERTAIN };

    /// Three turns, of which two have a stone laid at random. Of a few such, it is the most even.
    fn opening(&self, random: &mut ChaCha8Rng) -> Position {
        const TRIES: usize = 4;
        let attempt = |_| {
            let game =
                varied(first_stone(), &mut self.player(&first_stone()), OPENING_BUDGET, random);
            (think(self, &game, OPENING_BUDGET, random.random()).1.conclusion.value.abs(), game)
        };
        (0..TRIES).map(attempt).min_by_key(|(lead, _)| *lead).expect("there were tries").1
    }

    fn player(&self, _: &Position) -> impl Twin {
        Connect6Twin { profile: profile(), weights: self.clone() }
    }
}
