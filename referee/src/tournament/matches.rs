use std::fmt;

use serde::Serialize;

use crate::contest::{Seating, Settled};
use crate::event::{Bout, Fixture, Format, Results, Stage};

/// A match of a tournament, played or not. Each pair holds the first player's, then the second's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Match {
    /// Which match it is.
    #[serde(rename = "match")]
    pub bout: Bout,
    /// The players.
    pub names: [String; 2],
    /// Games won; zero until both are finished.
    pub wins: [u32; 2],
    /// The summed lengths of those wins.
    pub turns: [u32; 2],
    /// `None` until both games are finished.
    pub settled: Option<Settled>,
    #[serde(skip)]
    pub(super) fixture: Fixture,
}

impl Match {
    /// In a play-off or semi-final, the first player is the one with the better league place.
    pub(super) fn new(
        stage: Stage,
        number: usize,
        players: [usize; 2],
        results: &Results,
    ) -> Match {
        let bout = Bout { stage, number: number as u32 };
        let competitors = players.map(|player| &results.plan().players[player]);
        let ranks = competitors.map(|competitor| competitor.rank);
        let games = results.pair(bout);
        let settle = |games| match stage {
            _ if results.plan().format == Format::AiWars => Settled::on_games(games),
            Stage::Series | Stage::Verification => Settled::on_games(games),
            Stage::League => Settled::on_the_board(games).or_by_rank(ranks),
            Stage::PlayOff | Stage::SemiFinal => {
                Settled::on_the_board(games).or_by_rank(ranks).or(Some(Settled::LeaguePlace(0)))
            }
            Stage::Final => Settled::on_the_board(games),
        };
        Match {
            bout,
            names: competitors.map(|competitor| competitor.name.clone()),
            wins: games.map(Seating::wins).unwrap_or_default(),
            turns: games.map(Seating::winning_turns).unwrap_or_default(),
            settled: games.map(settle),
            fixture: Fixture { bout, players },
        }
    }

    /// The winner's place among the plan's players.
    pub(super) fn winner(&self) -> Option<usize> {
        Some(self.fixture.players[self.settled?.winner()?])
    }

    /// Which of the two `player` is.
    pub(super) fn side(&self, player: usize) -> Option<usize> {
        self.fixture.players.iter().position(|&playing| playing == player)
    }

    /// How it ended, in words.
    pub fn verdict(&self) -> String {
        match (self.settled, self.bout.stage) {
            (None, _) => "to be played".to_owned(),
            (Some(_), Stage::Verification) if self.wins[0] == 2 => "passed".to_owned(),
            (Some(_), Stage::Verification) => "failed".to_owned(),
            (Some(settled), _) => match settled.winner() {
                Some(side) => format!("{}, by {}", self.names[side], settled.rule()),
                None => "level".to_owned(),
            },
        }
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Match { bout, names: [first, second], wins: [won, lost], .. } = self;
        let score = if self.settled.is_some() { format!("{won}-{lost}") } else { "v".to_owned() };
        write!(f, "{bout}: {first} {score} {second}: {}", self.verdict())
    }
}
