//! Plays whatever an event still lacks, for as long as any of it can be played.

use std::io;
use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sixfold_referee::event::{EventError, Fixture, Format, Presence, Results, Runner};
use sixfold_referee::series::Series;
use sixfold_referee::standing::Standing;
use sixfold_referee::tournament::Stages;

use super::publisher::Publisher;
use super::{Contested, Progress};
use crate::printable::Printable;

pub struct Conductor<'a, G: Contested> {
    pub runner: Runner<'a, G>,
    pub publisher: &'a Publisher<'a, G>,
    pub progress: Progress,
}

impl<G: Contested> Conductor<'_, G> {
    /// An error says what keeps the rest from being played. The `mended` are seated even if they
    /// have no game left, since only then does a board tell whether it has changed.
    pub fn play(&mut self, mended: &[usize]) -> Result<()> {
        self.runner.seat_all()?;
        if self.runner.results().plan().format == Format::Series {
            return self.play_series();
        }
        mended.iter().try_for_each(|&player| self.call(player))?;
        self.play_stages()
    }

    fn play_series(&mut self) -> Result<()> {
        let plan = self.runner.results().plan().clone();
        let mut series = Series::of(self.runner.results());
        let mut watch = |results: &Results| {
            series.catch_up(results);
            self.progress
                .show(results.games(), 2 * plan.pairs as usize, || score(&series, results));
            self.publisher.keep_up(results);
            if series.is_over(&plan) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if watch(self.runner.results()).is_continue() {
            self.runner.play(Series::fixtures(plan.pairs), watch)?;
        }
        match Series::fixtures(1).find_map(|fixture| self.runner.obstacle(fixture)) {
            Some(obstacle) if !series.is_over(&plan) => Err(obstacle.into()),
            _ => Ok(()),
        }
    }

    /// Stage after stage, with as few changes of board as it can.
    fn play_stages(&mut self) -> Result<()> {
        loop {
            let due = Stages::of(self.runner.results()).due();
            let Some(&first) = due.first() else { return Ok(()) };
            let possible = due.iter().filter(|&&fixture| self.runner.obstacle(fixture).is_none());
            match possible.map(|fixture| self.waiting(fixture)).min_by_key(Vec::len) {
                Some(waiting) if waiting.is_empty() => self.play_matches(due)?,
                Some(waiting) => self.call(waiting[0])?,
                None => return self.runner.obstacle(first).map_or(Ok(()), |it| Err(with_cure(it))),
            }
        }
    }

    fn play_matches(&mut self, due: Vec<Fixture>) -> Result<()> {
        let standing = Standing::of(self.runner.results());
        let before = self.runner.results().games();
        let mut watch = |results: &Results| {
            let done = (results.games() + standing.games).saturating_sub(before);
            self.progress.show(done, standing.games_planned, || tables(&Stages::of(results)));
            self.publisher.keep_up(results);
            ControlFlow::Continue(())
        };
        let _ = watch(self.runner.results());
        Ok(self.runner.play(due, watch)?)
    }

    fn waiting(&self, fixture: &Fixture) -> Vec<usize> {
        let is_waiting = |&player: &usize| *self.runner.presence(player) == Presence::Waiting;
        fixture.players.into_iter().filter(is_waiting).collect()
    }

    /// Asks for a waiting player's board to be put on its cable, until it is there or is skipped.
    fn call(&mut self, player: usize) -> Result<()> {
        let name = self.runner.results().plan().players[player].name.clone();
        while *self.runner.presence(player) == Presence::Waiting
            && let Some(cable) = self.runner.cable(player)
        {
            self.runner.vacate(player);
            let answer = self.progress.suspend(|| {
                eprintln!("Put the board of {name} on {cable}, and press Enter; or type skip.");
                io::stdin().lines().next().transpose()
            })?;
            if answer.is_none_or(|answer| answer.trim().eq_ignore_ascii_case("skip")) {
                self.runner.excuse(player, format!("its board was not put on {cable}"));
                continue;
            }
            match self.runner.seat(player) {
                Err(why @ (EventError::Seat(_) | EventError::Changed { .. })) => {
                    let why = format!("{:#}", Error::new(why));
                    self.progress.suspend(|| eprintln!("{}", Printable(why)));
                }
                seated => seated?,
            }
        }
        Ok(())
    }
}

fn with_cure(obstacle: EventError) -> Error {
    let cure = match obstacle {
        EventError::Shared(..) => "to play their match, give one of them another port",
        _ => "you may give it another port, or go on without it by --withdraw NAME",
    };
    Error::msg(format!("{obstacle}; {cure}"))
}

/// A series in one line.
fn score(series: &Series, results: &Results) -> String {
    let Series { won, drawn, lost, .. } = series;
    let test = series.test(results.plan()).map(|test| format!(", LLR {:+.2}", test.llr));
    format!("+{won} ={drawn} -{lost}, Elo {}{}", series.elo(), test.unwrap_or_default())
}

/// A tournament in few enough lines for a terminal.
fn tables(stages: &Stages) -> String {
    if let Some(ratings) = &stages.ratings {
        return format!("\n{ratings}");
    }
    if stages.leagues.is_empty() {
        return format!("design verification, {} failed", stages.failed_verification.len());
    }
    let tables = stages.leagues.iter().map(|league| format!("\n{league:#}"));
    let bracket = stages.bracket().map(|played| format!("\n{played}"));
    tables.chain(bracket).collect()
}
