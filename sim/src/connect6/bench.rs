//! What Connect6's searches are timed on.

use sixfold_hdl::connect6::Design;
use sixfold_hdl::connect6::network::shape::PASS_CLOCKS;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::{FramedGame, Search};

use crate::bench::Benched;

/// Openings, middle games, crowded boards and edges, with no quick win in any.
fn positions() -> impl Iterator<Item = Position> {
    include_str!("bench.txt").lines().map(|line| line.parse().expect("they are tested"))
}

impl Benched for Design {
    const IS_PROBED: bool = true;

    fn searches(&self, budget: u32) -> Vec<Search> {
        positions().map(|game| game.to_search(0, budget)).collect()
    }

    fn passes(&self, _scans: u32, seen: u64) -> (u64, usize) {
        (seen, PASS_CLOCKS)
    }
}

#[test]
fn every_position_is_a_game_in_progress() {
    use sixfold_rules::Game;
    assert!(positions().all(|game| game.outcome().is_none()));
}
