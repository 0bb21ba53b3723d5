//! Games of the twin against itself, kept as positions with a label each.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::{Profile, QuietWeights, Weights};
use sixfold_rules::connect6::{Board, Position};
use sixfold_rules::{Colour, Game};

use crate::connect6::Connect6Twin;
use crate::connect6::train::slips::slip;
use crate::train::{Games, add_hindsight, chance_of, search};

/// A game this long has run out of room to win in, and teaches no more.
const MAX_TURNS: usize = 50;
/// How much of a label comes from the next turn's label, and not from this turn's search.
const HINDSIGHT: f32 = 0.8;
/// One turn in this many has a stone laid at random. The search asks the value of bad positions
/// far more often than good play reaches them.
const TURNS_A_SLIP: u32 = 8;

/// A position, and the chance that the side to move goes on to win it.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub(super) board: Board,
    pub(super) to_move: Colour,
    pub(super) chance: f32,
}

/// The terms of self-play.
pub struct SelfPlay<'a> {
    /// What both sides play with.
    pub weights: &'a Weights,
    /// Games whose first few turns to start from. With none, a game starts from the centre.
    pub openings: &'a [Position],
    /// The budget, the seed and the cores.
    pub games: Games<'a>,
}

impl SelfPlay<'_> {
    /// The lessons of so many games.
    pub fn play(&self, count: u32) -> Vec<Lesson> {
        self.games.each(count, |random| self.game(random)).concat()
    }

    /// A twin with this order of stones, and few lanes, since its searches are short.
    pub(super) fn twin(&self, order: QuietWeights) -> Connect6Twin {
        let (mut profile, mut weights) = (Profile::SMALL, self.weights.clone());
        (profile.lanes, weights.quiet) = (3, order);
        Connect6Twin { profile, weights }
    }

    pub(super) fn opening(&self, random: &mut ChaCha8Rng) -> Position {
        let mut game = self.openings.choose(random).cloned().unwrap_or_default();
        let turns = random.random_range(2..8);
        while game.turns().len() > turns && game.take_back().is_some() {}
        game
    }

    /// Plays until a win is proven.
    fn game(&self, random: &mut ChaCha8Rng) -> Vec<Lesson> {
        let (mut game, mut twin) = (self.opening(random), self.twin(self.weights.quiet));
        let (mut boards, mut turns) = (Vec::new(), Vec::new());
        while game.outcome().is_none() && turns.len() < MAX_TURNS {
            let (turn, report) = search(&mut twin, &game, self.games.budget, random);
            let slips = game.turns().len() < 3 || random.random_ratio(1, TURNS_A_SLIP);
            let slip = slip(&game, turn, random).filter(|_| slips);
            boards.push((*game.board(), game.to_move()));
            turns.push((chance_of(report.value), slip.is_none()));
            if report.proof.is_some() || game.play(slip.unwrap_or(turn)).is_err() {
                break;
            }
        }
        add_hindsight(&mut turns, HINDSIGHT);
        let lesson = |((board, to_move), (chance, _))| Lesson { board, to_move, chance };
        boards.into_iter().zip(turns).map(lesson).collect()
    }
}
