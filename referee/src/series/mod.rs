//! A series: many matches between two players, and what they say about the difference in strength.

mod sprt;
mod tally;

use serde::Serialize;

pub use sprt::{Hypothesis, Sprt};
pub(crate) use tally::Z_95;
pub use tally::{Elo, Tally};

use crate::contest::Seating;
use crate::event::{Bout, Fixture, Results, Stage};

/// A series so far, from the first player's side.
///
/// Matches count in their order, up to the first that is unfinished. So neither the figures nor
/// the moment at which a test stops depend on which games happened to finish first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Series {
    /// Games.
    pub won: u32,
    /// Games drawn.
    pub drawn: u32,
    /// Games lost.
    pub lost: u32,
    /// Games that each player lost by forfeit.
    pub forfeits: [u32; 2],
    /// The matches, by the points that they gave.
    #[serde(rename = "pairs_by_points")]
    pub tally: Tally,
}

impl Series {
    /// Every match in the journal that counts.
    pub fn of(results: &Results) -> Series {
        let mut series = Series::default();
        series.catch_up(results, u32::MAX, None);
        series
    }

    /// The first `pairs` matches of a series.
    pub fn fixtures(pairs: u32) -> impl Iterator<Item = Fixture> {
        (1..=pairs).map(|number| Fixture { bout: bout(number), players: [0, 1] })
    }

    /// Counts newly finished matches. Returns whether the series is over, at `pairs` matches or
    /// because `test` has decided.
    pub fn catch_up(&mut self, results: &Results, pairs: u32, test: Option<Sprt>) -> bool {
        while self.tally.pairs() < pairs
            && test.is_none_or(|test| test.accepts(self.tally).is_none())
        {
            let Some(games) = results.pair(bout(self.tally.pairs() + 1)) else { return false };
            let [won, lost] = Seating::wins(games);
            self.won += won;
            self.lost += lost;
            self.drawn += 2 - won - lost;
            self.tally.0[(2 + won - lost) as usize] += 1;
            for (seating, score) in Seating::BOTH.into_iter().zip(games) {
                if let (Some(winner), None) = (score.winner, score.turns) {
                    self.forfeits[seating.player(winner.other())] += 1;
                }
            }
        }
        true
    }
}

fn bout(number: u32) -> Bout {
    Bout { stage: Stage::Series, number }
}
