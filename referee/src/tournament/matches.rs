use std::fmt;

use serde::Serialize;

use crate::contest::{Seating, Settled};
use crate::event::{Bout, Fixture, Format, Plan, Results, Stage};

/// A match of a tournament, played or not. Each pair holds the first player's, then the second's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Match {
    /// Which match it is.
    #[serde(rename = "match")]
    pub(crate) bout: Bout,
    /// The players.
    pub names: [String; 2],
    /// Games won; zero until both are finished.
    pub wins: [u32; 2],
    /// The summed lengths of those wins.
    pub(crate) turns: [u32; 2],
    /// `None` until both games are finished.
    pub settled: Option<Settled>,
    #[serde(skip)]
    pub(super) fixture: Fixture,
}

impl Match {
    /// Settled by every rule but those of a knock-out.
    pub(super) fn new(fixture: Fixture, results: &Results) -> Match {
        let Fixture { bout, players, .. } = fixture;
        let competitors = players.map(|player| &results.plan().players[player]);
        let ranks = competitors.map(|competitor| competitor.rank);
        let games = results.pair(bout).map(|games| games.map(|game| game.score));
        let settle = |games| match bout.stage {
            _ if !matches!(results.plan().format, Format::Fpt { .. }) => Settled::on_games(games),
            Stage::Series | Stage::Verification => Settled::on_games(games),
            Stage::League | Stage::PlayOff | Stage::SemiFinal => {
                Settled::on_the_board(games).or_by_rank(ranks)
            }
            Stage::Final => Settled::on_the_board(games),
        };
        Match {
            bout,
            names: competitors.map(|competitor| competitor.name.clone()),
            wins: games.map(Seating::wins).unwrap_or_default(),
            turns: games.map(Seating::winning_turns).unwrap_or_default(),
            settled: games.map(settle),
            fixture,
        }
    }

    /// A stage's matches between these pairings.
    pub(super) fn all(stage: Stage, pairings: &[[usize; 2]], results: &Results) -> Vec<Match> {
        let fixtures = results.fixtures(stage, pairings).into_iter();
        fixtures.map(|fixture| Match::new(fixture, results)).collect()
    }

    /// The same, but given to the other player if one was withdrawn before it was finished.
    pub(super) fn or_walkover(mut self, plan: &Plan) -> Match {
        let absentee = self.fixture.players.iter().rposition(|&it| plan.players[it].withdrawn);
        self.settled = self.settled.or(absentee.map(|side| Settled::Walkover(1 - side)));
        self
    }

    /// Whether both its games were played.
    pub fn is_played(&self) -> bool {
        !matches!(self.settled, None | Some(Settled::Walkover(_)))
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
        let score = if self.is_played() { format!("{won}-{lost}") } else { "v".to_owned() };
        write!(f, "{bout}: {first} {score} {second}: {}", self.verdict())
    }
}
