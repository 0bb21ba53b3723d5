use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sixfold_rules::{Game, Report};

use super::plan::is_default;
use crate::contest::{Ending, Played, Score, Seating, Thought, derive_seed};

/// A part of an event. The numbers seed its games, so they must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The matches between two players, outside any tournament.
    Series = 0,
    /// Each entrant's match against the examiner.
    Verification = 1,
    /// The round robins.
    League = 2,
    /// A league's runner-up against the other league's third.
    PlayOff = 3,
    /// The last four.
    SemiFinal = 4,
    /// The final, and its replay.
    Final = 5,
}

/// The name of one match in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bout {
    /// The part of the event that it is in.
    pub(crate) stage: Stage,
    /// From 1 within the stage.
    pub number: u32,
}

/// A match to be played. Its players are places in [`super::Plan::players`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Which match it is.
    pub bout: Bout,
    /// The first player, then the second.
    pub players: [usize; 2],
    /// `None` if it is their first match in this stage.
    pub rematch: Option<Rematch>,
}

/// What came before a match between two players that have met in its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rematch {
    /// Their first match.
    pub first: Bout,
    /// How many of their matches come before this one.
    pub earlier: u32,
}

/// A finished game, as a line of the journal holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The match that it belongs to.
    #[serde(rename = "match")]
    pub bout: Bout,
    /// Which of the match's two games it is.
    pub seating: Seating,
    /// Dark's name, then light's.
    pub names: [String; 2],
    /// Who won, and how.
    pub ending: Ending,
    /// A move list of every turn, the opening's included.
    pub moves: String,
    /// The time of each turn after the opening.
    pub(crate) micros: Vec<u64>,
    /// The report with each turn after the opening; empty if there were none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reports: Vec<Option<Report>>,
    /// The places in `micros` of the turns that the wall clock cut short.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cut_short: Vec<usize>,
    /// Dark's [revision](super::Competitor::revision), then light's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) revisions: [u32; 2],
}

impl Bout {
    /// The seed of its opening, from which those of its games derive.
    pub fn seed(self, event_seed: u64) -> u64 {
        derive_seed(derive_seed(event_seed, self.stage as u64), self.number.into())
    }
}

impl fmt::Display for Bout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stage = match self.stage {
            Stage::Series => "match",
            Stage::Verification => "verification",
            Stage::League => "league match",
            Stage::PlayOff => "play-off",
            Stage::SemiFinal => "semi-final",
            Stage::Final => "final",
        };
        write!(f, "{stage} {}", self.number)
    }
}

impl Entry {
    /// The line for a game that was just played.
    pub fn new<G: Game>(
        bout: Bout,
        seating: Seating,
        played: Played<G>,
        revisions: [u32; 2],
    ) -> Entry {
        let Played { names, game, thoughts, ending } = played;
        let micros = thoughts.iter().map(|thought| thought.time.as_micros() as u64).collect();
        let mut reports: Vec<_> = thoughts.iter().map(|thought| thought.report).collect();
        if reports.iter().all(Option::is_none) {
            reports.clear();
        }
        let cut_short = (0..thoughts.len()).filter(|&turn| thoughts[turn].cut_short).collect();
        let moves = game.move_list();
        Entry { bout, seating, names, ending, moves, micros, reports, cut_short, revisions }
    }

    /// The game as the tie-breaks see it.
    pub fn score(&self) -> Score {
        self.ending.score(self.moves.split_whitespace().count())
    }

    /// The game played out again from `start`, the empty board; `None` if it is not legal there.
    pub fn replay<G: Game>(&self, start: &G) -> Option<Played<G>> {
        let game = self.position(start, usize::MAX)?;
        let thought = |(index, &micros): (usize, &u64)| Thought {
            time: Duration::from_micros(micros),
            report: self.reports.get(index).copied().flatten(),
            cut_short: self.cut_short.contains(&index),
        };
        let thoughts: Vec<_> = self.micros.iter().enumerate().map(thought).collect();
        let (names, ending) = (self.names.clone(), self.ending.clone());
        (thoughts.len() <= game.turns().len()).then_some(Played { names, game, thoughts, ending })
    }

    /// The position at which the players took over.
    pub(super) fn opening<G: Game>(&self, start: &G) -> Option<G> {
        self.position(start, self.opening_turns())
    }

    pub(super) fn opening_turns(&self) -> usize {
        self.moves.split_whitespace().count().saturating_sub(self.micros.len())
    }

    fn position<G: Game>(&self, start: &G, turns: usize) -> Option<G> {
        start.clone().play_all(self.moves.split_whitespace().take(turns)).ok()
    }
}
