//! Matches between two generations of the Hex network.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::Weights;
use sixfold_rules::Game;
use sixfold_rules::hex::{Position, Size};
use sixfold_rules::wire::FramedGame;

use crate::Twin;
use crate::hex::GuidedTwin;
use crate::train::Games;

const SIZES: [Size; 3] = [Size::CONTEST, Size::CONTEST, Size::LARGEST];
const RANDOM_STONES: usize = 2;
/// A game is over once both sides in turn give one of them a value above this.
const DECIDED: i16 = 920;

/// Plays matches on 14×14 and 19×19, each from a few stones laid at random. The result counts the matches in
/// which the `challenger` took 0, ½, 1, 1½ and 2 points.
pub fn duel(games: &Games, challenger: &Weights, champion: &Weights, matches: u32) -> [u32; 5] {
    games.matches(matches, |random| {
        let mut opening = Position::new(*SIZES.choose(random).expect("there are sizes"));
        for _ in 0..RANDOM_STONES {
            let cell = opening.board().empty_cells().choose(random).expect("the board has room");
            opening.play(cell.into()).expect("the cell is empty");
        }
        let wins = usize::from(first_wins(games, &opening, [challenger, champion], random))
            + usize::from(!first_wins(games, &opening, [champion, challenger], random));
        2 * wins
    })
}

/// Whether the first player, which is to move, wins one game.
fn first_wins(
    games: &Games,
    opening: &Position,
    players: [&Weights; 2],
    random: &mut ChaCha8Rng,
) -> bool {
    let mut twins =
        players.map(|weights| GuidedTwin::with_weights(opening.size(), weights.clone()));
    let (mut game, mut mover, mut last_value) = (opening.clone(), 0, 0);
    loop {
        let job = game.to_search(random.random(), games.budget).into();
        let choice = twins[mover].search(&job, &mut || false);
        let turn = game.turn_from(&choice).expect("the twin stays on the board");
        game.play(turn).expect("the twin takes an empty cell");
        if game.outcome().is_some() || (choice.report.value > DECIDED && last_value < -DECIDED) {
            (games.played)();
            return mover == 0;
        }
        (mover, last_value) = (1 - mover, choice.report.value);
    }
}
