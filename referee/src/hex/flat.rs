use std::num::NonZeroU32;
use std::time::Duration;

use sixfold_rules::hex::{Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player};

use crate::house::turn_rng;

/// The flat Monte Carlo player: it plays random games from every turn that it could make, a swap
/// included, and takes the one that wins the most. Of equals, the first.
#[derive(Clone, Debug)]
pub struct Flat {
    games: u32,
    seed: u64,
}

impl Flat {
    /// The random games from each cell, as the Hex-Game program plays them.
    pub const USUAL_GAMES: NonZeroU32 = NonZeroU32::new(1000).unwrap();

    /// A player that tries each turn in so many `games`.
    pub fn new(games: NonZeroU32) -> Flat {
        Flat { games: games.get(), seed: 0 }
    }
}

impl Player<Position> for Flat {
    fn start(&mut self, _opening: &Position, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, game: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let (own, mut random) = (game.to_move(), turn_rng(self.seed, game));
        let stones = game.board().empty_cells().map(Turn::Stone);
        let losses = |&turn: &Turn| {
            let mut after = game.clone();
            after.play(turn).expect("only legal turns are tried");
            let dark_wins = after.board().random_dark_wins(own.other(), self.games, &mut random);
            let lost = if own == Colour::Dark { self.games - dark_wins } else { dark_wins };
            (lost, after.outcome().is_none())
        };
        let best = stones.chain(game.may_swap().then_some(Turn::SwapPieces)).min_by_key(losses);
        Ok(best.ok_or(Fault::Resigned)?.into())
    }
}
