//! Games of the twin against itself, kept as positions with a label each.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::{Profile, QuietWeights, Weights};
use sixfold_rules::connect6::{Board, Point, Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Report};

use crate::Twin;
use crate::connect6::Connect6Twin;
use crate::parallel::{every_core, in_parallel, seeds};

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
    /// The scans of a turn.
    pub budget: u32,
}

/// What a search makes of a position, for the side to move.
pub(super) struct Verdict {
    pub chance: f32,
    pub proven: bool,
}

pub(super) fn search(
    twin: &mut Connect6Twin,
    game: &Position,
    seed: u16,
    budget: u32,
) -> (Turn, Verdict) {
    let choice = twin.search(&game.to_search(seed, budget).into(), &mut || false);
    let chance = 0.5 + f32::from(choice.report.value) / f32::from(2 * Report::CERTAIN);
    let turn = game.turn_from(&choice).expect("the twin's turns are on the board");
    (turn, Verdict { chance, proven: choice.report.proof.is_some() })
}

impl SelfPlay<'_> {
    /// Plays on every core, and calls `played` after each game. The lessons depend only on `seed`.
    pub fn play(&self, games: u32, seed: u64, played: &(dyn Fn() + Sync)) -> Vec<Lesson> {
        let games = in_parallel(every_core(), &seeds(seed, games), |random| {
            let lessons = self.game(random);
            played();
            lessons
        });
        games.concat()
    }

    /// A twin with this order of stones, and few lanes, since its searches are short.
    pub(super) fn twin(&self, order: QuietWeights) -> Connect6Twin {
        let (mut profile, mut weights) = (Profile::SMALL, self.weights.clone());
        (profile.lanes_per_scanner, weights.quiet) = (3, order);
        Connect6Twin::with_weights(profile, weights)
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
        // Each lesson, and whether its turn was the engine's own.
        let mut lessons = Vec::new();
        while game.outcome().is_none() && lessons.len() < MAX_TURNS {
            let (turn, Verdict { chance, proven }) =
                search(&mut twin, &game, random.random(), self.budget);
            let lesson = Lesson { board: *game.board(), to_move: game.to_move(), chance };
            let slips = game.turns().len() < 3 || random.random_ratio(1, TURNS_A_SLIP);
            let slip = slip(&game, turn, random).filter(|_| slips);
            lessons.push((lesson, slip.is_none()));
            if proven || game.play(slip.unwrap_or(turn)).is_err() {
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
pub(in crate::connect6) fn slip(
    game: &Position,
    turn: Turn,
    random: &mut impl Rng,
) -> Option<Turn> {
    let second = turn.second()?;
    let near = |point: &Point| {
        point.row().abs_diff(second.row()).max(point.column().abs_diff(second.column())) <= 2
    };
    let others = game.board().empty_points().filter(|&point| point != turn.first());
    Some(Turn::Two(turn.first(), others.filter(near).choose(random)?))
}
