//! Games of the twin against itself, kept as positions with a label each.

use std::thread;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_rules::connect6::{Board, Point, Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Report};

use crate::Twin;
use crate::connect6::Connect6Twin;

/// A game this long has run out of room to win in, and teaches no more.
const MAX_TURNS: usize = 50;
/// How much of a label comes from the next turn's label, and not from this turn's search.
const HINDSIGHT: f32 = 0.75;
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
    pub weights: &'a Weights,
    /// Games whose first few turns to start from. With none, a game starts from the centre.
    pub openings: &'a [Position],
    pub budget: u32,
}

impl SelfPlay<'_> {
    /// Plays on every core, and calls `played` after each game. The lessons depend only on `seed`.
    pub fn play(&self, games: u32, seed: u64, played: &(dyn Fn() + Sync)) -> Vec<Lesson> {
        let seeds: Vec<u64> =
            ChaCha8Rng::seed_from_u64(seed).random_iter().take(games as usize).collect();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let share = |seeds: &[u64]| -> Vec<Lesson> {
                seeds.iter().map(|&seed| self.game(seed)).inspect(|_| played()).flatten().collect()
            };
            let chunks = seeds.chunks(seeds.len().div_ceil(cores).max(1));
            let workers: Vec<_> = chunks.map(|seeds| scope.spawn(move || share(seeds))).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("no search panics"))
                .collect()
        })
    }

    /// Plays until a win is proven.
    fn game(&self, seed: u64) -> Vec<Lesson> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut profile = Profile::SMALL;
        profile.lanes_per_scanner = 3;
        let mut twin = Connect6Twin::with_weights(profile, self.weights.clone());
        let mut game = self.openings.choose(&mut random).cloned().unwrap_or_default();
        let opening_turns = random.random_range(2..8);
        while game.turns().len() > opening_turns && game.take_back().is_some() {}

        // Each lesson, and whether its turn was the engine's own.
        let mut lessons = Vec::new();
        while game.outcome().is_none() && lessons.len() < MAX_TURNS {
            let job = game.to_search(random.random(), self.budget).into();
            let choice = twin.search(&job, &mut || false);
            let chance = 0.5 + f32::from(choice.report.value) / f32::from(2 * Report::CERTAIN);
            let lesson = Lesson { board: *game.board(), to_move: game.to_move(), chance };
            let turn = game.turn_from(&choice).expect("the twin's turns are on the board");
            let slips = game.turns().len() < 3 || random.random_ratio(1, TURNS_A_SLIP);
            let slip = slip(&game, turn, &mut random).filter(|_| slips);
            lessons.push((lesson, slip.is_none()));
            if choice.report.proof.is_some() || game.play(slip.unwrap_or(turn)).is_err() {
                break;
            }
        }
        for index in (1..lessons.len()).rev() {
            let later = 1.0 - lessons[index].0.chance;
            if let (lesson, true) = &mut lessons[index - 1] {
                lesson.chance += HINDSIGHT * (later - lesson.chance);
            }
        }
        lessons.into_iter().map(|(lesson, _)| lesson).collect()
    }
}

/// The turn with its second stone moved to a cell nearby.
fn slip(game: &Position, turn: Turn, random: &mut impl Rng) -> Option<Turn> {
    let second = turn.second()?;
    let near = |point: &Point| {
        point.row().abs_diff(second.row()).max(point.column().abs_diff(second.column())) <= 2
    };
    let others = game.board().empty_points().filter(|&point| point != turn.first());
    Some(Turn::Two(turn.first(), others.filter(near).choose(random)?))
}
