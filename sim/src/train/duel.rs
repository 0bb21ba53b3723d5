//! Games between two sets of weights, which tell the better from the worse.

use rand::Rng;
use rand_chacha::ChaCha8Rng;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Outcome, Proof, Report};

use super::{Games, chance_of};
use crate::Twin;

/// The weights of a game, as a player in duels.
pub trait Duellist: Sync {
    /// The game that they play.
    type Game: FramedGame;
    /// When its games are stopped.
    const LIMITS: Limits;

    /// Where both games of a match start.
    fn opening(&self, random: &mut ChaCha8Rng) -> Self::Game;

    /// A twin with these weights, for a game that starts at `opening`.
    fn player(&self, opening: &Self::Game) -> impl Twin;
}

/// When a game is stopped, though no search has proven its end.
#[derive(Clone, Copy)]
pub struct Limits {
    /// It is left open after so many turns.
    pub(crate) turns: usize,
    /// It is won once both sides in turn give one of them a value above this.
    pub(crate) decided: i16,
}

/// How a game ended for the side that moved first.
pub(crate) enum Ending {
    Won,
    Lost,
    /// With its chance, by the mean of both sides' last values.
    Open(f32),
}

/// The twin's turn, and what its search found.
pub(crate) fn search<G: FramedGame>(
    twin: &mut impl Twin,
    game: &G,
    budget: u32,
    random: &mut ChaCha8Rng,
) -> (G::Turn, Report) {
    let choice = twin.search(&game.to_search(random.random(), budget).into(), &mut || false);
    (game.turn_from(&choice).expect("the twin stays on the board"), choice.report)
}

impl Games<'_> {
    /// Plays matches from the `champion`'s openings. The result counts the matches in which the
    /// `challenger` took 0, ½, 1, 1½ and 2 points.
    pub fn duel<D: Duellist>(&self, challenger: &D, champion: &D, matches: u32) -> [u32; 5] {
        let results = self.each(matches, |random| {
            let opening = champion.opening(random);
            let mut half_points = |players: [&D; 2]| {
                let twins = players.map(|player| player.player(&opening));
                match self.play_out(&opening, twins, D::LIMITS, random) {
                    Ending::Won => 2,
                    Ending::Open(_) => 1,
                    Ending::Lost => 0,
                }
            };
            half_points([challenger, champion]) + 2 - half_points([champion, challenger])
        });
        std::array::from_fn(|points| results.iter().filter(|&&got| got == points).count() as u32)
    }

    /// One game, in which the first of the twins is to move.
    pub(crate) fn play_out<G: FramedGame>(
        &self,
        opening: &G,
        mut twins: [impl Twin; 2],
        limits: Limits,
        random: &mut ChaCha8Rng,
    ) -> Ending {
        let (mut game, mut values) = (opening.clone(), [0; 2]);
        for mover in (0..limits.turns).map(|turn| turn % 2) {
            if game.outcome().is_some() {
                break;
            }
            let (turn, report) = search(&mut twins[mover], &game, self.budget, random);
            game.play(turn).expect("the twin's turns are legal");
            values[mover] = report.value;
            let has_won = matches!(game.outcome(), Some(Outcome::Win(_)))
                || (report.value > limits.decided && values[1 - mover] < -limits.decided);
            let winner = match report.proof {
                Some(Proof::Win(_)) => mover,
                Some(Proof::Loss(_)) => 1 - mover,
                None if has_won => mover,
                None => continue,
            };
            return if winner == 0 { Ending::Won } else { Ending::Lost };
        }
        Ending::Open(chance_of((values[0] - values[1]) / 2))
    }
}
