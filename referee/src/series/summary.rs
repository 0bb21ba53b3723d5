//! The result of a series.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::{Elo, Series, Test};
use crate::event::{Pace, Plan};

/// A series with its statistics, from the first player's side.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The first, then the second.
    pub players: [String; 2],
    /// The plan's.
    pub(crate) seed: u64,
    /// The matches that count.
    pub(crate) pairs: u32,
    /// How they ended.
    #[serde(flatten)]
    pub series: Series,
    /// The share of the points.
    pub score: f64,
    /// Its 95% interval.
    pub(crate) score_interval: [f64; 2],
    /// The same on Elo's scale.
    pub elo: Elo,
    /// How the test stands, if there is one.
    pub sprt: Option<Test>,
    /// Each player's time for a turn.
    pub(crate) turn_seconds: [TurnSeconds; 2],
    /// No match is left to play.
    pub(crate) finished: bool,
}

/// A player's time for a turn, by its own clock, over every game that counts.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct TurnSeconds {
    mean: f64,
    longest: f64,
}

impl Summary {
    pub(crate) fn new(plan: &Plan, series: Series, paces: [Pace; 2]) -> Summary {
        Summary {
            players: [0, 1].map(|player| plan.players[player].name.clone()),
            seed: plan.seed,
            pairs: series.tally.pairs(),
            score: series.tally.score(),
            score_interval: series.score_interval(),
            elo: series.elo(),
            sprt: series.test(plan),
            turn_seconds: paces.map(|pace| TurnSeconds {
                mean: pace.total_micros as f64 / pace.turns.max(1) as f64 / 1e6,
                longest: pace.longest_micros as f64 / 1e6,
            }),
            finished: series.is_over(plan),
            series,
        }
    }

    /// The player that has won more games, if one has.
    pub(crate) fn leader(&self) -> Option<&String> {
        let Series { won, lost, .. } = self.series;
        (won != lost).then(|| &self.players[usize::from(lost > won)])
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { players: [first, second], seed, pairs, elo, .. } = self;
        let Series { won, drawn, lost, forfeits, tally, .. } = self.series;
        let [low, high] = self.score_interval.map(|score| 100.0 * score);
        writeln!(f, "{first} v {second}: {} games, seed {seed}", 2 * pairs)?;
        writeln!(f, "games   {won} won, {drawn} drawn, {lost} lost")?;
        writeln!(f, "pairs   {:?} with 0, 0.5, 1, 1.5 and 2 points", tally.0)?;
        writeln!(f, "score   {:.1}% ({low:.1}% to {high:.1}%)", 100.0 * self.score)?;
        write!(f, "Elo     {elo}, with 95% confidence")?;
        if let Some(test) = self.sprt {
            write!(f, "\nSPRT    {test}")?;
            if self.finished && test.accepted.is_none() {
                write!(f, "; raise --pairs to go on")?;
            }
        }
        for ((name, pace), forfeits) in self.players.iter().zip(self.turn_seconds).zip(forfeits) {
            let [mean, longest] = [pace.mean, pace.longest].map(Duration::from_secs_f64);
            write!(f, "\n{name}: {mean:.1?} a turn, {longest:.1?} at most, {forfeits} forfeited")?;
        }
        Ok(())
    }
}
