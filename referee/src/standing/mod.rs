//! How an event stands. This is the one place where that is worked out: the text, the JSON, the
//! CSV files, the report and the live view only lay out a [`Standing`].

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::event::{Bout, Format, LeftOut, Pace, Results};
use crate::series::{Evidence, Series, Summary};
use crate::tournament::Stages;

/// An event so far, finished or not. Only whole matches count. It prints as `result.txt`.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// Who won what.
    #[serde(flatten)]
    pub table: Table,
    /// The games that count.
    pub games: usize,
    /// Those, and the games that are known to be left. A test may need fewer.
    pub games_planned: usize,
    /// What the intervals rest on, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) evidence: Option<Evidence>,
    /// The players whose turns were not all the board's.
    pub(crate) cut_short: Vec<CutShort>,
    /// The entries that began, and play no more.
    pub(crate) withdrawn: Vec<String>,
    /// The entries that could not play.
    pub left_out: Vec<LeftOut>,
    #[serde(skip)]
    counted: BTreeSet<Bout>,
}

/// The part of a [`Standing`] that depends on the kind of event.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Table {
    /// Of two players.
    Series(Summary),
    /// Of any rules.
    Tournament(Stages),
}

/// How often the wall clock ended a player's search, in the games that count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct CutShort {
    /// The player.
    pub name: String,
    /// Its turns that were cut short.
    pub turns: u64,
    /// All its turns.
    pub of: u64,
}

impl Standing {
    /// From the plan and the journal alone.
    pub fn of(results: &Results) -> Standing {
        let plan = results.plan();
        let (table, counted, left, evidence);
        if plan.format == Format::Series {
            let series = Series::of(results);
            counted = series.bouts().collect();
            left =
                if series.is_over(plan) { 0 } else { plan.pairs - series.tally.pairs() } as usize;
            evidence = Some(series.evidence());
            let paces = paces(results, &counted);
            table = Table::Series(Summary::new(plan, series, [paces[0], paces[1]]));
        } else {
            let stages = Stages::of(results);
            counted = stages.matches().filter(|it| it.is_played()).map(|it| it.bout).collect();
            left = stages.due().len();
            evidence = stages.ratings.as_ref().map(|ratings| ratings.evidence);
            table = Table::Tournament(stages);
        }

        let paces = plan.players.iter().zip(paces(results, &counted));
        let cut_short = paces.filter(|(_, pace)| pace.cut_short > 0).map(|(player, pace)| {
            CutShort { name: player.name.clone(), turns: pace.cut_short, of: pace.turns }
        });
        let withdrawn = plan.players.iter().filter(|it| it.withdrawn).map(|it| it.name.clone());
        let is_left_out = |name: &String| plan.left_out.iter().any(|entry| entry.name == *name);
        Standing {
            table,
            games: 2 * counted.len(),
            games_planned: 2 * (counted.len() + left),
            evidence,
            cut_short: cut_short.collect(),
            withdrawn: withdrawn.filter(|name| !is_left_out(name)).collect(),
            left_out: plan.left_out.clone(),
            counted,
        }
    }

    /// Whether no match is left to play.
    pub fn is_finished(&self) -> bool {
        self.games == self.games_planned
    }

    /// Whether this match's games count. The journal may hold others: half a match, those that
    /// were in progress when a test stopped, those of a longer run or of a withdrawn player.
    pub fn counts(&self, bout: Bout) -> bool {
        self.counted.contains(&bout)
    }

    /// Who has the gold, or leads a series.
    pub fn leaders(&self) -> Vec<String> {
        match &self.table {
            Table::Series(summary) => summary.leader().into_iter().cloned().collect(),
            Table::Tournament(stages) => stages.gold.clone(),
        }
    }

    /// How far it has come, as a sentence.
    pub fn progress(&self) -> String {
        format!("Not finished: {} of {} games.", self.games, self.games_planned)
    }

    /// What a reader of the table must know, a line each.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.evidence.map(|evidence| evidence.to_string()));
        notes.extend(self.cut_short.iter().map(|CutShort { name, turns, of }| {
            format!("{name}: the wall clock cut {turns} of {of} turns short; a board may differ.")
        }));
        if !self.withdrawn.is_empty() {
            notes.push(format!("Withdrawn: {}", self.withdrawn.join(", ")));
        }
        notes
    }
}

/// Each player's pace over these matches.
fn paces(results: &Results, bouts: &BTreeSet<Bout>) -> Vec<Pace> {
    let mut paces = vec![Pace::default(); results.plan().players.len()];
    for game in bouts.iter().filter_map(|&bout| results.pair(bout)).flatten() {
        game.players.into_iter().zip(game.paces).for_each(|(player, pace)| paces[player] += pace);
    }
    paces
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.table {
            Table::Series(summary) => write!(f, "{summary}")?,
            Table::Tournament(stages) => write!(f, "{stages}")?,
        }
        let progress = (!self.is_finished()).then(|| self.progress());
        progress.into_iter().chain(self.notes()).try_for_each(|note| write!(f, "\n{note}"))?;
        if !self.left_out.is_empty() {
            write!(f, "\n\nLeft out:")?;
        }
        self.left_out.iter().try_for_each(|LeftOut { name, cause }| {
            write!(f, "\n  {name}: {}", cause.replace('\n', "\n    "))
        })
    }
}
