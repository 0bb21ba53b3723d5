use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sixfold_rules::record::{self, Record};
use sixfold_rules::{Colour, Game, Outcome, Report};

/// A finished game. Players are known by the colours that they began with, even after a swap.
#[derive(Clone, Debug)]
pub struct Played<G: Game> {
    /// Dark's name, then light's.
    pub names: [String; 2],
    /// Every legal turn, the opening's included.
    pub game: G,
    /// One for each turn after the opening.
    pub thoughts: Vec<Thought>,
    /// Who won, and how.
    pub ending: Ending,
}

/// What the referee noted about one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thought {
    /// By the seat's clock.
    pub time: Duration,
    /// The player's own account of its search, if it gave one.
    pub report: Option<Report>,
    /// The wall clock ended the search, so the turn may not be the board's.
    pub cut_short: bool,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Ending {
    /// It was won on the board.
    Win {
        /// The colour that the winner began with.
        winner: Colour,
    },
    /// Neither won.
    Draw,
    /// The other player lost by a fault.
    Forfeit {
        /// The colour that the winner began with.
        winner: Colour,
        /// The loser's fault, in words.
        reason: String,
    },
}

/// All that the tie-breaks need to know about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The colour that the winner began with; `None` for a draw.
    pub(crate) winner: Option<Colour>,
    /// The length of a win on the board; `None` for a draw or a forfeit.
    pub(crate) turns: Option<u32>,
}

impl<G: Game> Played<G> {
    /// The number of turns that the referee laid before the players took over.
    pub fn opening_turns(&self) -> usize {
        self.game.turns().len() - self.thoughts.len()
    }

    /// The game as it is saved, with the reason for a forfeit as its comment.
    pub fn record(&self) -> Record<G> {
        let mut record = Record::new(self.game.clone());
        record.names = self.names.clone();
        let stones = |seat: Colour| if self.game.sides_swapped() { seat.other() } else { seat };
        record.result = Some(self.ending.winner().map(stones).map_or(Outcome::Draw, Outcome::Win));
        if let Ending::Forfeit { winner, reason } = &self.ending {
            record.ending = Some(record::Ending::Forfeit);
            record.comment = format!("{} forfeits: {reason}", self.names[winner.other().index()]);
        }
        record
    }
}

impl Ending {
    /// The colour that the winner began with; `None` for a draw.
    pub fn winner(&self) -> Option<Colour> {
        match *self {
            Ending::Win { winner } | Ending::Forfeit { winner, .. } => Some(winner),
            Ending::Draw => None,
        }
    }

    /// The score of a game that ended so after `turns` turns of both sides.
    pub(crate) fn score(&self, turns: usize) -> Score {
        // Halving gives the winner's turns, and leaves out dark's first stone.
        let length = matches!(self, Ending::Win { .. }).then_some(turns as u32 / 2);
        Score { winner: self.winner(), turns: length }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Win { winner } => write!(f, "{winner} wins"),
            Ending::Draw => write!(f, "draw"),
            Ending::Forfeit { winner, reason } => {
                write!(f, "{winner} wins, as {} forfeits: {reason}", winner.other())
            }
        }
    }
}

impl Score {
    /// Longer than any win on the board, in either game.
    pub(crate) const FORFEIT_TURNS: u32 = 1000;

    /// A win's length for the tie-breaks.
    pub fn length(self) -> u32 {
        self.turns.unwrap_or(Self::FORFEIT_TURNS)
    }
}
