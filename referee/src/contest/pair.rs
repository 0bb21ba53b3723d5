use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use sixfold_rules::Colour;

use super::{Rank, Score};

/// Which of a match's two games. Its players are 0, the first named, and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    /// The first game, in which player 0 is dark.
    FirstIsDark,
    /// The second game, in which player 0 is light.
    FirstIsLight,
}

impl Seating {
    /// A match's games, in the order played.
    pub const BOTH: [Seating; 2] = [Seating::FirstIsDark, Seating::FirstIsLight];

    /// Puts a thing for each player into the order dark, light.
    pub fn by_colour<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        match self {
            Seating::FirstIsDark => [first, second],
            Seating::FirstIsLight => [second, first],
        }
    }

    /// The player that has `colour`.
    pub(crate) fn player(self, colour: Colour) -> usize {
        self.by_colour([0, 1])[colour.index()]
    }

    /// The games that each player won, of a match's two.
    pub(crate) fn wins(games: [Score; 2]) -> [u32; 2] {
        let mut wins = [0; 2];
        Seating::winners(games).for_each(|(player, _)| wins[player] += 1);
        wins
    }

    /// The summed lengths of each player's wins.
    pub(crate) fn winning_turns(games: [Score; 2]) -> [u32; 2] {
        let mut turns = [0; 2];
        Seating::winners(games).for_each(|(player, score)| turns[player] += score.length());
        turns
    }

    fn winners(games: [Score; 2]) -> impl Iterator<Item = (usize, Score)> {
        let games = Seating::BOTH.into_iter().zip(games);
        games.filter_map(|(seating, score)| Some((seating.player(score.winner?), score)))
    }
}

/// Which player took a match, and by which rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "rule", content = "winner", rename_all = "snake_case")]
pub enum Settled {
    /// This player won more games.
    MoreGames(usize),
    /// Each won a game, and this player's win was the shorter.
    FewerTurns(usize),
    /// The games left them level, and this player has the lesser FPGA.
    LesserDevice(usize),
    /// Only in a play-off or semi-final.
    LeaguePlace(usize),
    /// The other player was withdrawn from a knock-out match.
    Walkover(usize),
    /// Nothing parts them.
    Level,
}

impl Settled {
    /// By games won alone, as in the AI Wars contest.
    pub(crate) fn on_games(games: [Score; 2]) -> Settled {
        let [first, second] = Seating::wins(games);
        lesser(second, first).map_or(Settled::Level, Settled::MoreGames)
    }

    /// By games won, then by the shorter win. The games are in the order of [`Seating::BOTH`].
    pub(crate) fn on_the_board(games: [Score; 2]) -> Settled {
        let [first, second] = Seating::winning_turns(games);
        Settled::on_games(games).or(lesser(first, second).map(Settled::FewerTurns))
    }

    /// Gives a match that is still level to the lesser device.
    pub(crate) fn or_by_rank(self, [first, second]: [Rank; 2]) -> Settled {
        self.or(lesser(first, second).map(Settled::LesserDevice))
    }

    /// Applies a further rule to a match that is still level.
    pub(crate) fn or(self, next: Option<Settled>) -> Settled {
        next.filter(|_| self == Settled::Level).unwrap_or(self)
    }

    /// The player that took the match, 0 or 1.
    pub fn winner(self) -> Option<usize> {
        match self {
            Settled::MoreGames(player)
            | Settled::FewerTurns(player)
            | Settled::LesserDevice(player)
            | Settled::LeaguePlace(player)
            | Settled::Walkover(player) => Some(player),
            Settled::Level => None,
        }
    }

    /// The rule, in words.
    pub fn rule(self) -> &'static str {
        match self {
            Settled::MoreGames(_) => "more games won",
            Settled::FewerTurns(_) => "the shorter win",
            Settled::LesserDevice(_) => "the lesser device",
            Settled::LeaguePlace(_) => "the better league place",
            Settled::Walkover(_) => "walkover",
            Settled::Level => "level",
        }
    }
}

fn lesser<T: Ord>(first: T, second: T) -> Option<usize> {
    match first.cmp(&second) {
        Ordering::Less => Some(0),
        Ordering::Greater => Some(1),
        Ordering::Equal => None,
    }
}
