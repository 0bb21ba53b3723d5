//! Tournaments: the FPT 2012 competition and the AI Wars league.
//!
//! Nothing here plays a game or keeps state. [`Standings::of`] works out, from the journal alone,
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
pub use league::{League, Row, TieBreak};
pub use matches::Match;
pub use ratings::{Rating, Ratings};

use crate::event::{Fixture, Format, Results};

/// A tournament so far. A stage is empty until the one before it is finished.
/// It prints as the cross-tables and the bracket.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Standings {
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
    pub gold: Vec<String>,
    /// No match is left to play.
    pub finished: bool,
}

impl Standings {
    /// `None` if the journal is of a series.
    pub fn of(results: &Results) -> Option<Standings> {
        let mut standings = Standings::default();
        let gold = match results.plan().format {
            Format::Series => return None,
            Format::Fpt { two_leagues, verification } => {
                standings.follow_fpt(results, two_leagues, verification)
            }
            Format::AiWars => standings.follow_ai_wars(results),
        };
        standings.finished = gold.is_some();
        let name = |player: usize| results.plan().players[player].name.clone();
        standings.gold = gold.into_iter().flatten().map(name).collect();
        Some(standings)
    }

    /// Every match that is known so far, in the event's order.
    pub fn matches(&self) -> impl Iterator<Item = &Match> {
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

    fn follow_ai_wars(&mut self, results: &Results) -> Option<Vec<usize>> {
        let everyone: Vec<usize> = (0..results.plan().players.len()).collect();
        let league = League::new("League", &everyone, 0, results);
        let winners = league.rows.iter().filter(|row| row.place == 1).map(|row| row.player);
        let gold = league.finished().then(|| winners.collect());
        self.leagues.push(league);
        gold
    }
}
