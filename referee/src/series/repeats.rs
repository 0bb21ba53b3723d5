//! How much a run of matches says, when some of them repeat others.

use std::collections::HashMap;
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use crate::event::Synopsis;

/// How often two players have played each distinct match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Repeats {
    times: HashMap<[u64; 2], u32>,
    matches: u32,
    /// The sum of the squares of `times`.
    squares: u64,
}

/// What an interval rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Evidence {
    /// The matches that were played.
    pub matches: u32,
    /// Those that repeat no earlier one.
    pub distinct: u32,
    /// The number of independent matches that would say as much.
    pub trials: f64,
}

impl Repeats {
    pub fn add(&mut self, games: [&Synopsis; 2]) {
        let times = self.times.entry(games.map(|game| game.shape)).or_default();
        self.squares += 2 * u64::from(*times) + 1;
        *times += 1;
        self.matches += 1;
    }

    /// Each distinct match is one trial, weighted by how often it was played. The trials are then
    /// Kish's effective sample size. Dropping the repeats instead would bias the score against a
    /// player that wins in one way and loses in many.
    pub fn evidence(&self) -> Evidence {
        let trials = f64::from(self.matches).powi(2) / self.squares.max(1) as f64;
        Evidence { matches: self.matches, distinct: self.times.len() as u32, trials }
    }
}

impl Evidence {
    /// What one match counts for as a trial: 1 if none is repeated.
    pub fn worth(self) -> f64 {
        if self.matches == 0 { 1.0 } else { self.trials / f64::from(self.matches) }
    }
}

impl AddAssign for Evidence {
    fn add_assign(&mut self, more: Evidence) {
        self.matches += more.matches;
        self.distinct += more.distinct;
        self.trials += more.trials;
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Evidence { matches, distinct, trials } = self;
        write!(f, "Distinct matches: {distinct} of {matches}.")?;
        if distinct < matches {
            write!(f, " A repeat tells nothing new, so they count as {trials:.1}.")?;
        }
        Ok(())
    }
}
