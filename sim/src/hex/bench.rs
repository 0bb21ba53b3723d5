//! What Hex's searches are timed on.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Design;
use sixfold_rules::Game;
use sixfold_rules::hex::Position;
use sixfold_rules::wire::{FramedGame, Search};

use super::twin::{HexTwin, Searched};
use crate::Job;
use crate::bench::{Benched, Cycles};

const STONES_APART: usize = 7;

/// The timing model's clocks, beside the passes: for each visit, each node that it goes through, and
/// each child that it weighs there.
const A_VISIT: u64 = 62;
const A_LEVEL: u64 = 26;
const A_CHILD: u64 = 9;

impl Benched for Design {
    const IS_PROBED: bool = false;

    /// Stones laid at random, on up to a third of the cells. A pass takes as long on any of them.
    fn searches(&self, budget: u32) -> Vec<Search> {
        let (mut game, mut random) = (Position::new(self.size), ChaCha8Rng::seed_from_u64(0));
        let searches = (0..=self.size.get().pow(2) / 3).map(|_| {
            let search = game.to_search(0, budget);
            let cell = game.board().empty_cells().choose(&mut random).expect("the board has room");
            game.play(cell.into()).expect("so few stones do not end a game");
            search
        });
        Vec::from_iter(searches).into_iter().step_by(STONES_APART).collect()
    }

    fn model(&self, job: &Job) -> (u32, Cycles) {
        let Searched { tree, scans, .. } = HexTwin::new(self).grow(job, &mut || false);
        let (visits, passes) = (u64::from(scans / self.visit_scans()), tree.nodes.len() as u64);
        let network_cycles = passes * self.pass_clocks() as u64;
        let walker_cycles = A_VISIT * visits + A_LEVEL * tree.levels + A_CHILD * tree.weighed;
        let cycles = network_cycles + walker_cycles;
        (scans, Cycles { cycles, passes, network_cycles, scanner_cycles: 0, walker_cycles })
    }
}
