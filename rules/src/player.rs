use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Clock, Colour, Game};

/// Anything that chooses turns: a board, a program or a person.
pub trait Player<G: Game>: Send {
    /// Begins a game as `colour` from `opening`. A player that failed in its last game recovers
    /// here. The time this takes is not counted against its first turn.
    fn start(&mut self, _opening: &G, _colour: Colour, _seed: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// Gets ready to choose in `game`, before its clock starts: whatever is not thinking.
    fn prepare(&mut self, _game: &G) -> Result<(), Fault> {
        Ok(())
    }

    /// Chooses a turn for the side to move in an unfinished game. The caller judges its legality
    /// and its time; `limit` only tells a player that waits on something else when to give up.
    fn choose(&mut self, game: &G, limit: Option<Duration>) -> Result<Answer<G::Turn>, Fault>;

    /// Tells the player that the game is over, on the board or otherwise.
    fn finish(&mut self, _game: &G) {}

    /// Whether the wall clock cut its last search short, so that the turn may not be the one
    /// that the board it stands for would have played.
    fn was_cut_short(&self) -> bool {
        false
    }

    /// What a real board has said that it is, in words that change when its design does.
    fn identity(&self) -> Option<String> {
        None
    }
}

/// A player as the referee meets it.
pub struct Seat<G: Game> {
    /// The name in records and standings.
    pub name: String,
    /// What chooses the turns.
    pub player: Box<dyn Player<G>>,
    /// The clock by which its turns are timed.
    pub clock: Arc<dyn Clock>,
    /// The time allowed for a turn, if there is a limit.
    pub limit: Option<Duration>,
}

/// A chosen turn, and what the player says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    /// The turn, which nobody has yet checked to be legal.
    pub turn: T,
    /// The account of the search, if the player gives one.
    pub report: Option<Report>,
}

impl<T> From<T> for Answer<T> {
    fn from(turn: T) -> Self {
        Answer { turn, report: None }
    }
}

/// The gateware's, or the twin's, account of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// For the side that searched, from `-CERTAIN` (lost) to `CERTAIN` (won).
    pub value: i16,
    /// A win or a loss, if the search proved one.
    pub proof: Option<Proof>,
    /// The work that was done, which a budget limits.
    pub scans: u32,
    /// Clock cycles taken. The twin gives a model of them.
    pub cycles: u32,
    /// The cycle deadline cut the search short, so the twin may have chosen otherwise.
    pub deadline_fired: bool,
}

impl Report {
    /// The value of a won position.
    pub const CERTAIN: i16 = 1000;
}

/// A proven result for the side that searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// It wins within this many of its own turns, this one included.
    Win(u8),
    /// The opponent wins within this many of the opponent's turns.
    Loss(u8),
}

/// Why a player gave no turn. Each loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Its time ran out.
    #[error("no turn within the time limit")]
    Late,
    /// Its answer could not be read. The text quotes it.
    #[error("sent something that is not a turn: {0}")]
    Garbage(String),
    /// A turn that cannot even be expressed, such as a stone off the board.
    #[error("illegal stone: {0}")]
    Illegal(String),
    /// The port or the process is gone. The text gives the cause and the cure.
    #[error("{0}")]
    Gone(String),
    /// It has said nothing all game, and seems not to be there. The text gives likely causes.
    #[error("it never answers: {0}")]
    Silent(String),
    /// It gave up.
    #[error("resigned")]
    Resigned,
}
