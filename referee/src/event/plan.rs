use serde::{Deserialize, Serialize};
use sixfold_rules::Setting;

use crate::contest::{Fingerprint, Rank};
use crate::series::Sprt;

/// The most that a round robin may have, however often it is played over.
const MOST_MATCHES: usize = 500_000;

/// Everything that decides an event's games and its standing. It heads the journal, and a later
/// run may amend only what leaves the finished games as they would have been.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The matches of a series, or between each two players of a round robin. A journal may omit
    /// it, and [`Results`](super::Results) then takes it from the games.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pairs: u32,
    /// The test that may end a series early.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprt: Option<Sprt>,
    /// The name of the player that is rated 0. With none, the mean of all is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Option<String>,
    /// The entries that could not play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Vec<LeftOut>,
    /// The names in each FPT league, once a change of players must no longer move them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn: Vec<Vec<String>>,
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
    /// A round robin played any number of times over, in order of Elo.
    Rating,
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
    /// What it is made of; empty if that is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fingerprint: Fingerprint,
    /// What its board said that it was, when it was first seated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub identity: Option<String>,
    /// It rises whenever the player is mended. Only the games of this revision count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: u32,
    /// It plays no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdrawn: bool,
    /// If this run finds it changed, it is not refused, but plays its games again.
    #[serde(skip)]
    pub mended: bool,
}

/// An entry that does not build or start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// The entry.
    pub name: String,
    /// Why, in one line or several.
    pub cause: String,
}

impl Plan {
    /// An event of single matches from the contest's openings, with no title.
    pub fn new(game: Setting, format: Format, seed: u64, players: Vec<Competitor>) -> Plan {
        Plan {
            title: String::new(),
            game,
            format,
            seed,
            openings: "contest".to_owned(),
            illegal_loses_turn: false,
            players,
            pairs: 1,
            sprt: None,
            anchor: None,
            left_out: Vec::new(),
            drawn: Vec::new(),
        }
    }

    /// Where the player of this name stands in [`Plan::players`].
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }

    /// The player that entrants must beat, if there is one.
    pub(super) fn examiner(&self) -> Option<&Competitor> {
        let is_verified = matches!(self.format, Format::Fpt { verification: true, .. });
        self.players.last().filter(|_| is_verified)
    }

    /// Says why no event can follow this plan, if none can.
    pub fn check(&self) -> Result<(), String> {
        let players = self.players.len();
        let playing = self.players.iter().filter(|player| !player.withdrawn).count();
        let matches = (players * players.saturating_sub(1) / 2).saturating_mul(self.pairs as usize);
        if playing < 2 || self.format == Format::Series && players > 2 {
            Err("the number of players is wrong".to_owned())
        } else if self.format != Format::Series && matches > MOST_MATCHES {
            Err(format!("that is over {MOST_MATCHES} matches; give fewer --pairs"))
        } else {
            Ok(())
        }
    }
}

impl Competitor {
    /// A newcomer that is ranked as software, with no time limit.
    pub fn new(name: &str, player: &str) -> Competitor {
        Competitor {
            name: name.to_owned(),
            player: player.to_owned(),
            rank: Rank::Software,
            limit_micros: None,
            fingerprint: Fingerprint::new(),
            identity: None,
            revision: 0,
            withdrawn: false,
            mended: false,
        }
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
