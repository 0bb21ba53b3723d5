//! A series: many matches between two players, and what they say about the difference in strength.

mod repeats;
mod sprt;
mod summary;
mod tally;

use serde::Serialize;

pub(crate) use repeats::{Evidence, Repeats};
pub use sprt::{Hypothesis, Sprt, Test};
pub use summary::Summary;
pub(crate) use tally::Z_95;
pub use tally::{Elo, Tally};

use crate::contest::Seating;
use crate::event::{Bout, Fixture, Plan, Rematch, Results, Stage};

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
    #[serde(skip)]
    repeats: Repeats,
}

impl Series {
    /// Every match in the journal that counts.
    pub fn of(results: &Results) -> Series {
        let mut series = Series::default();
        series.catch_up(results);
        series
    }

    /// The first `pairs` matches of a series.
    pub fn fixtures(pairs: u32) -> impl Iterator<Item = Fixture> {
        (1..=pairs).map(|number| {
            let rematch = (number > 1).then_some(Rematch { first: bout(1), earlier: number - 1 });
            Fixture { bout: bout(number), players: [0, 1], rematch }
        })
    }

    /// The matches that count.
    pub(crate) fn bouts(&self) -> impl Iterator<Item = Bout> + use<> {
        (1..=self.tally.pairs()).map(bout)
    }

    /// What its interval and its test rest on.
    pub(crate) fn evidence(&self) -> Evidence {
        self.repeats.evidence()
    }

    /// The 95% interval of the first player's share of the points.
    pub(crate) fn score_interval(&self) -> [f64; 2] {
        self.tally.score_interval(self.evidence().worth())
    }

    /// That share and its interval, on Elo's scale.
    pub fn elo(&self) -> Elo {
        Elo::of(self.tally.score(), self.score_interval())
    }

    /// How the plan's test stands, if it has one.
    pub fn test(&self, plan: &Plan) -> Option<Test> {
        Some(plan.sprt?.on(self.tally, self.evidence().worth()))
    }

    /// Whether it has reached the plan's length, or the plan's test has decided.
    pub fn is_over(&self, plan: &Plan) -> bool {
        self.tally.pairs() >= plan.pairs || self.test(plan).is_some_and(|it| it.accepted.is_some())
    }

    /// Counts newly finished matches, until it is over.
    pub fn catch_up(&mut self, results: &Results) {
        while let Some(games) = results.pair(bout(self.tally.pairs() + 1))
            && !self.is_over(results.plan())
        {
            self.repeats.add(games);
            let games = games.map(|game| game.score);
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
    }
}

fn bout(number: u32) -> Bout {
    Bout { stage: Stage::Series, number }
}
