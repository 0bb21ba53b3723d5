//! What Hex's searches are timed on.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Design;
use sixfold_rules::Game;
use sixfold_rules::hex::Position;
use sixfold_rules::wire::{FramedGame, Search};

use crate::bench::Benched;

const STONES_APART: usize = 7;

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

    /// Only a visit that ends the game makes no pass, and the positions are far from one.
    fn passes(&self, scans: u32, _seen: u64) -> (u64, usize) {
        ((scans / self.visit_scans()).into(), self.pass_clocks())
    }
}
