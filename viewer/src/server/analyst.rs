//! The routes that search a position or review a game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::json;
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Outcome, Setting, with_start};
use sixfold_sim::analysis::Room;

use super::call::{Answered, Call, Failure};
use super::position::Position;
use crate::analysis::{Review, steps};
use crate::{Analyst, Study};

/// The candidates that the page shows.
const CANDIDATES: usize = 5;
/// Candidates deepen to this many times the budget of one search.
const DEEPEST: u32 = 25;

/// Counts the searches that have gone on. Each wants every core and half of the memory, so only
/// the latest runs.
static LATEST: AtomicU64 = AtomicU64::new(0);

type Hire<G> = dyn Fn(&G) -> Result<Analyst<G>, String> + Send + Sync;

/// The analyst of one game, on whichever board the page chooses.
pub struct Analysts<G: Study> {
    budget: Option<u32>,
    hire: Box<Hire<G>>,
    last: Mutex<Option<(Setting, Arc<Analyst<G>>)>>,
}

impl<G: Study> Analysts<G> {
    /// `hire` gives the analyst for a game's board. `budget` is that of one search, if it is not
    /// the game's quick one.
    pub fn new(
        budget: Option<u32>,
        hire: impl Fn(&G) -> Result<Analyst<G>, String> + Send + Sync + 'static,
    ) -> Self {
        Analysts { budget, hire: Box::new(hire), last: Mutex::new(None) }
    }

    fn of(&self, game: &G) -> Result<Arc<Analyst<G>>, String> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let analyst = match last.take() {
            Some((setting, analyst)) if setting == game.setting() => analyst,
            _ => Arc::new((self.hire)(game)?),
        };
        *last = Some((game.setting(), Arc::clone(&analyst)));
        Ok(analyst)
    }
}

/// An analyst, and the position that it is asked about.
struct Task<G: Study> {
    analyst: Arc<Analyst<G>>,
    record: Record<G>,
    /// Of one search.
    budget: u32,
    /// The budget that candidates deepen to.
    deepest: u32,
}

impl<G: Study> Task<G> {
    fn new(call: &Call, position: &Position, start: &G) -> Result<Self, Failure> {
        let (record, analysts) = (position.replay(start)?, &call.site.staff::<G>()?.analysts);
        let analyst = analysts.of(&record.game).map_err(Failure::unavailable)?;
        let budget = analysts.budget.unwrap_or(G::QUICK_BUDGET);
        let most = if analysts.budget.is_some() { u32::MAX } else { analyst.board_budget() };
        Ok(Task { analyst, record, budget, deepest: budget.saturating_mul(DEEPEST).min(most) })
    }
}

#[derive(Deserialize)]
pub(super) struct Ended {
    #[serde(flatten)]
    position: Position,
    /// The side that won other than on the board.
    winner: Option<Colour>,
}

pub(super) fn scan(call: &Call, position: Position) -> Answered {
    with_start!(position.setting, start => call.reply(&Study::scan(&position.replay(&start)?)))
}

pub(super) fn hint(call: &Call, position: Position) -> Answered {
    with_start!(position.setting, start => {
        let Task { analyst, record, budget, .. } = Task::new(call, &position, &start)?;
        call.reply(&analyst.search(&record, budget, 1, &mut || call.is_abandoned()).candidates.pop())
    })
}

pub(super) fn candidates(call: &Call, position: Position) -> Answered {
    with_start!(position.setting, start => {
        let Task { analyst, record, deepest, .. } = Task::new(call, &position, &start)?;
        let mut searches = analyst.deepen(&record, deepest, CANDIDATES, || call.is_abandoned());
        searches.try_for_each(|advice| call.reply(&advice))
    })
}

pub(super) fn go_on(call: &Call, position: Position) -> Answered {
    with_start!(position.setting, start => {
        let Task { analyst, record, .. } = Task::new(call, &position, &start)?;
        let number = LATEST.fetch_add(1, Ordering::Relaxed) + 1;
        let watch = |now| LATEST.load(Ordering::Relaxed) == number && call.reply(&now).is_ok();
        call.reply(&analyst.go_on(&record, Room::of_this_computer(), CANDIDATES, watch))
    })
}

/// Sends the value of each position as it is found, and then the remarks.
pub(super) fn review(call: &Call, Ended { position, winner }: Ended) -> Answered {
    with_start!(position.setting, start => {
        let Task { analyst, mut record, budget, .. } = Task::new(call, &position, &start)?;
        record.result = record.result.or(winner.map(Outcome::Win));
        let mut seen = Vec::new();
        for step in steps(&analyst, &record, budget) {
            call.reply(&json!({ "value": step.engine.value }))?;
            seen.push(step);
        }
        let remarks = Review::of(&record, &seen).remarks(&seen);
        call.reply(&json!({ "remarks": remarks, "engine": analyst.engine() }))
    })
}
