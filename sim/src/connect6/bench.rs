//! What Connect6's searches are timed on.

use sixfold_hdl::connect6::Design;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::{FramedGame, Search};

use super::counter::Counter;
use super::pace::Pace;
use super::twin::{Connect6Twin, load};
use crate::Job;
use crate::bench::{Benched, Cycles, Trace};

/// Openings, middle games, crowded boards and edges, with no quick win in any.
fn positions() -> impl Iterator<Item = Position> {
    include_str!("bench.txt").lines().map(|line| line.parse().expect("they are tested"))
}

impl Benched for Design {
    const IS_PROBED: bool = true;

    fn searches(&self, budget: u32) -> Vec<Search> {
        positions().map(|game| game.to_search(0, budget)).collect()
    }

    fn model(&self, job: &Job) -> (u32, Cycles) {
        let mut pace = Pace::new(self.profile.lanes);
        (follow(self, job, &mut pace), pace.cycles())
    }

    fn trace(&self, job: &Job) -> Option<Trace> {
        let mut pace = Pace::new(self.profile.lanes);
        pace.spans = Some(Vec::new());
        follow(self, job, &mut pace);
        pace.spans.map(|spans| Trace { spans, clock_hz: self.timing.clock_hz })
    }
}

/// Has the timing model follow a search, and gives its scans.
fn follow(design: &Design, job: &Job, pace: &mut Pace) -> u32 {
    let twin = Connect6Twin { profile: design.profile, weights: design.weights.clone() };
    twin.scheduler(&load(job), job).count(Counter::watched_by(pace), &mut || false).scans
}

#[test]
fn every_position_is_a_game_in_progress() {
    use sixfold_rules::Game;
    assert!(positions().all(|game| game.outcome().is_none()));
}
