//! Builds and starts every entry, and leaves out those that cannot play.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{fmt, panic, thread};

use anyhow::Result;
use serde::Serialize;
use sixfold_referee::contest::Entrant;

use super::Entry;
use crate::events::{Contested, Event, is_players_fault};
use crate::players::Limit;
use crate::printable::Printable;

/// An entry that does not build or start.
#[derive(Serialize)]
pub struct LeftOut {
    pub name: String,
    pub cause: String,
}

/// Enters those that can play, in their order, and gives the others.
pub fn admit<G: Contested>(
    event: &mut Event<G>,
    entries: &[Entry],
    jobs: NonZeroUsize,
) -> Result<Vec<LeftOut>> {
    let tried = in_parallel(entries, jobs, |entry| try_out(event, entry));
    let mut left_out = Vec::new();
    for (entry, tried) in entries.iter().zip(tried) {
        let entered = tried.and_then(|mut entrant| {
            if entry.examiner && event.place_of(&entrant.name).is_some() {
                entrant.name += " (examiner)";
            }
            event.enter(entrant, &entry.spec)
        });
        let Err(error) = entered else { continue };
        if event.held_names(&entry.spec).next().is_some() {
            let why = "it has games in this event, which resumes once it can play again";
            return Err(error.context(format!("{}: {why}", entry.origin)));
        }
        if entry.examiner || !is_players_fault(&error) {
            return Err(error.context(entry.origin.clone()));
        }
        // The outer contexts only say again which player this is.
        let is_news =
            |it: &String| !it.starts_with("the player ") && !it.starts_with("cannot seat ");
        let causes =
            Vec::from_iter(error.chain().map(ToString::to_string).skip_while(|it| !is_news(it)));
        let name = entry.name.clone().unwrap_or_else(|| entry.spec.to_string());
        let entry = LeftOut { name, cause: causes.join(": ") };
        log::warn!("left out: {entry}");
        left_out.push(entry);
    }
    Ok(left_out)
}

fn try_out<G: Contested>(event: &Event<G>, entry: &Entry) -> Result<Entrant<G>> {
    let mut entrant = event.entrant(&entry.spec)?;
    entrant.name = entry.name.clone().unwrap_or(entrant.name);
    entrant.rank = entry.rank.unwrap_or(entrant.rank);
    entrant.limit = entry.time.map_or(entrant.limit, |Limit(limit)| limit);
    event.roll_call(&entrant, &entry.spec)?;
    Ok(entrant)
}

/// `work` done on each item, `jobs` at a time. The results are in the items' order.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("taking an item does not panic").next();
    let worker = || Vec::from_iter(std::iter::from_fn(next).map(|(at, item)| (at, work(item))));
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter((0..jobs.get().min(items.len())).map(|_| scope.spawn(worker)));
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|done| done.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Printable(&self.name), Printable(self.cause.replace('\n', "\n    ")))
    }
}
