//! The terms on which two generations of the Hex network duel.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::{Design, Weights};
use sixfold_rules::Game;
use sixfold_rules::hex::{Position, Size};

use crate::Twin;
use crate::hex::twin::HexTwin;
use crate::train::{Duellist, Limits};

const SIZES: [Size; 3] = [Size::CONTEST, Size::CONTEST, Size::LARGEST];
const RANDOM_STONES: usize = 2;

impl Duellist for Weights {
    type Game = Position;
    const LIMITS: Limits = Limits { turns: usize::MAX, decided: 920 };

    /// A few stones laid at random, on 14×14 or 19×19.
    fn opening(&self, random: &mut ChaCha8Rng) -> Position {
        let mut opening = Position::new(*SIZES.choose(random).expect("there are sizes"));
        for _ in 0..RANDOM_STONES {
            let cell = opening.board().empty_cells().choose(random).expect("the board has room");
            opening.play(cell.into()).expect("the cell is empty");
        }
        opening
    }

    fn player(&self, opening: &Position) -> impl Twin {
        HexTwin::new(&Design { weights: self.clone(), ..Design::new(opening.size()) })
    }
}
