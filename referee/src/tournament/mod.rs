//! Tournaments: the FPT 2012 competition, the AI Wars league, and ratings.
//!
//! Nothing here plays a game or keeps state. [`Stages::of`] works out, from the journal alone,
//! how things stand and which matches are due.

mod bradley_terry;
mod fpt;
mod league;
mod matches;
mod ratings;
mod tables;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use fpt::FEWEST_FOR_TWO_LEAGUES;
pub use league::{League, Row};
pub use matches::Match;
pub use ratings::{Rating, Ratings};

use crate::event::{Fixture, Format, Results};

/// A tournament so far. A stage is empty until the one before it is finished.
/// It prints as the cross-tables and the bracket, or as the ratings.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stages {
    /// Each entrant's match against the examiner.
    pub verification: Vec<Match>,
    /// Those who did not win both games of their design verification.
    pub failed_verification: Vec<String>,
    /// One round robin, or two.
    pub leagues: Vec<League>,
    /// With two leagues: each runner-up against the other league's third.
    pub play_offs: Vec<Match>,
    /// None with fewer than four players.
    pub semi_finals: Vec<Match>,
    /// The final, and its replay if there was one.
    pub finals: Vec<Match>,
    /// The winner, or those who share the prize.
    pub(crate) gold: Vec<String>,
    /// No match is left to play.
    pub(crate) finished: bool,
    /// What orders the league, if it is played for ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratings: Option<Ratings>,
}

impl Stages {
    /// A series has none.
    pub fn of(results: &Results) -> Stages {
        let mut stages = Stages::default();
        let gold = match results.plan().format {
            Format::Series => None,
            Format::Fpt { two_leagues, verification } => {
                stages.follow_fpt(results, two_leagues, verification)
            }
            Format::AiWars | Format::Rating => stages.follow_round_robin(results),
        };
        stages.finished = gold.is_some();
        let winners = gold.into_iter().flatten().map(|player| &results.plan().players[player]);
        stages.gold = winners.filter(|it| !it.withdrawn).map(|it| it.name.clone()).collect();
        stages
    }

    /// Every match that is known so far, in the event's order.
    pub(crate) fn matches(&self) -> impl Iterator<Item = &Match> {
        let leagues = self.leagues.iter().flat_map(|league| &league.matches);
        self.verification.iter().chain(leagues).chain(self.bracket())
    }

    /// The matches that follow the leagues.
    pub fn bracket(&self) -> impl Iterator<Item = &Match> {
        [&self.play_offs, &self.semi_finals, &self.finals].into_iter().flatten()
    }

    /// The matches that can be played now.
    pub fn due(&self) -> Vec<Fixture> {
        self.matches().filter(|played| played.settled.is_none()).map(|due| due.fixture).collect()
    }

    /// Who has won, in words; `None` until it is finished.
    pub fn verdict(&self) -> Option<String> {
        let nobody_passed = self.leagues.is_empty() && !self.failed_verification.is_empty();
        self.finished.then(|| match &self.gold[..] {
            [] if nobody_passed => "Nobody passed design verification.".to_owned(),
            [] => "Nobody is left to take the gold.".to_owned(),
            [winner] => format!("Gold: {winner}"),
            winners => format!("Gold is shared: {}", winners.join(", ")),
        })
    }

    fn follow_round_robin(&mut self, results: &Results) -> Option<Vec<usize>> {
        let everyone: Vec<usize> = (0..results.plan().players.len()).collect();
        let [mut league] = League::all([("League", everyone)], results);
        if results.plan().format == Format::Rating {
            let ratings = Ratings::of(&league, results);
            league.order_by(&ratings);
            self.ratings = Some(ratings);
        }
        let winners = league.rows.iter().filter(|row| row.place == 1).map(|row| row.player);
        let gold = league.finished().then(|| winners.collect());
        self.leagues.push(league);
        gold
    }
}
