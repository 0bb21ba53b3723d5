//! A player as a person meets it: it may be asked about any position, and is not timed.

use sixfold_referee::contest::{Entrant, SeatError};
use sixfold_rules::{Fault, Game, IllegalTurn, Report, Seat};

/// Begins a new game with its player whenever the person takes back a turn or starts again.
pub struct Opponent<G: Game> {
    seat: Seat<G>,
    seed: u64,
    /// The game as the player last left it.
    known: Option<G>,
}

/// Why an opponent gave no turn.
#[derive(Debug, thiserror::Error)]
pub enum OpponentError {
    /// It could not be started.
    #[error("{0}: {cause}", cause = .0.cause())]
    Absent(SeatError),
    /// The player of this name failed.
    #[error("{0} gave no turn: {1}")]
    Failed(String, Fault),
    /// The player of this name broke the rules.
    #[error("{0} played an illegal turn: {1}")]
    Illegal(String, IllegalTurn),
}

impl<G: Game> Opponent<G> {
    /// Starts the entrant's player. Each of its games takes the next seed after `seed`.
    pub fn seat(entrant: &Entrant<G>, seed: u64) -> Result<Self, OpponentError> {
        Ok(Opponent { seat: entrant.seat().map_err(OpponentError::Absent)?, seed, known: None })
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.seat.name
    }

    /// Begins a game against the side to move, to learn whether the player can. If it cannot,
    /// the game that it was in may still go on.
    pub(crate) fn join(&mut self, game: &G) -> Result<(), Fault> {
        self.seat.player.start(game, game.to_move().other(), self.seed)?;
        self.known = None;
        Ok(())
    }

    /// Plays a turn for the side to move in an unfinished game.
    pub fn play(&mut self, game: &mut G) -> Result<Option<Report>, OpponentError> {
        let Seat { name, player, limit, .. } = &mut self.seat;
        let failed = |fault| OpponentError::Failed(name.clone(), fault);
        let earlier = game.turns().split_last().map(|(_, earlier)| earlier);
        let known = self.known.take();
        if known.as_ref().is_none_or(|known| Some(known.turns()) != earlier) {
            known.inspect(|known| player.finish(known));
            self.seed = self.seed.wrapping_add(1);
            player.start(game, game.to_move(), self.seed).map_err(failed)?;
        }
        let answer = player.choose(game, *limit).map_err(failed)?;
        game.play(answer.turn).map_err(|why| OpponentError::Illegal(name.clone(), why))?;
        self.known = Some(game.clone());
        Ok(answer.report)
    }

    /// Tells the player that the game is over.
    pub fn finish(&mut self, game: &G) {
        if self.known.take().is_some() {
            self.seat.player.finish(game);
        }
    }
}
