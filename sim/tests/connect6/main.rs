//! The Connect6 engine: its twin's play, and the gateware's agreement with it in Verilator.

mod analysis;
mod checker;
mod claims;
mod equivalence;
mod play;
mod positions;

use sixfold_hdl::connect6::Design;
use sixfold_rules::Report;
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_sim::Simulable;

fn game(turns: &str) -> Position {
    turns.parse().unwrap()
}

/// The turn and the report of the full design's twin.
fn search(game: &Position, seed: u16, budget: u32) -> (Turn, Report) {
    let choice =
        Design::default().twin().search(&game.to_search(seed, budget).into(), &mut || false);
    (game.turn_from(&choice).unwrap(), choice.report)
}
