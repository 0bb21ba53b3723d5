use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::Game;
use sixfold_rules::connect6::{Point, Position, Turn};

/// The seed of one part of a run. It depends on nothing else, so parts may run in any order.
pub fn derive_seed(seed: u64, part: u64) -> u64 {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(part);
    rng.next_u64()
}

/// The contest's opening: dark's first stone, at random in the central 9×9.
pub fn first_stone(seed: u64) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut central = || rng.random_range(5..14);
    let stone = Point::new(central(), central()).expect("the centre is on the board");
    let mut opening = Position::default();
    opening.play(Turn::One(stone)).expect("any first stone is legal");
    opening
}
