use serde::{Deserialize, Serialize};
use serde_json::Value;
use sixfold_rules::hex;

use crate::contest::Rank;

/// Everything that decides an event's games. It heads the journal, and a run resumes only its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// For the records and the report.
    pub title: String,
    /// What is played.
    pub game: Setting,
    /// Who plays whom.
    pub format: Format,
    /// Every opening, player's seed and lot derives from it.
    pub seed: u64,
    /// Where the openings come from; for a list, its digest.
    pub openings: String,
    /// As for the [`Judge`](crate::contest::Judge).
    pub illegal_loses_turn: bool,
    /// Fixtures name a player by its place in this list.
    pub players: Vec<Competitor>,
}

/// The game and its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub enum Setting {
    /// Connect6, on 19×19.
    Connect6,
    /// Hex.
    Hex {
        /// The cells along an edge.
        size: hex::Size,
        /// The second player may take over the first stone.
        swap: bool,
    },
}

/// Who plays whom, and how they are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Format {
    /// Any number of matches between two players.
    Series,
    /// With `verification`, the last of the players is the examiner, and does not compete.
    Fpt {
        /// The entrants are drawn into two leagues, not one.
        two_leagues: bool,
        /// Each entrant must first beat the examiner.
        verification: bool,
    },
    /// One round robin, in order of games won.
    AiWars,
}

/// A player as the journal knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Competitor {
    /// Unlike any other player's.
    pub name: String,
    /// The PLAYER, as written.
    pub player: String,
    /// The size of its device, for ties.
    pub rank: Rank,
    /// The time allowed for a turn, if there is a limit.
    pub limit_micros: Option<u64>,
}

impl Plan {
    /// The first thing in which `asked` differs from this plan, in words.
    pub(super) fn difference(&self, asked: &Plan) -> Option<String> {
        let value = |plan| serde_json::to_value(plan).unwrap_or_default();
        difference("plan", &value(self), &value(asked))
    }
}

fn difference(what: &str, held: &Value, asked: &Value) -> Option<String> {
    match (held, asked) {
        _ if held == asked => None,
        (Value::Object(held), Value::Object(asked)) if held.keys().eq(asked.keys()) => {
            held.iter().find_map(|(key, value)| difference(key, value, &asked[key]))
        }
        (Value::Array(held), Value::Array(asked)) if held.len() == asked.len() => {
            held.iter().zip(asked).find_map(|(held, asked)| difference(what, held, asked))
        }
        (Value::Array(held), Value::Array(asked)) => {
            Some(format!("{} {what} there, {} here", held.len(), asked.len()))
        }
        _ => Some(format!("{what}: {held} there, {asked} here")),
    }
}
