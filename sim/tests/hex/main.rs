//! The Hex engine: its twin's play, and the gateware's agreement with it in Verilator.

mod analysis;
mod equivalence;
mod play;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::hex::{Design, Profile};
use sixfold_rules::hex::{Cell, Position, Size};
use sixfold_rules::wire::{Choice, FramedGame};
use sixfold_rules::{Game, Report};
use sixfold_sim::Simulable;

fn size(cells: usize) -> Size {
    Size::new(cells).unwrap()
}

fn game(cells: usize, moves: &str) -> Position {
    Position::new(size(cells)).after(moves).unwrap()
}

fn twin(game: &Position, seed: u16, budget: u32) -> Choice {
    Design::new(game.size()).twin().search(&game.to_search(seed, budget).into(), &mut || false)
}

fn cell(choice: &Choice) -> Cell {
    Cell::new(choice.first.0.into(), choice.first.1.into()).unwrap()
}

/// Every position of a game of stones laid at random.
fn random_game(cells: usize, seed: u64) -> Vec<Position> {
    let (mut game, mut random) = (game(cells, ""), ChaCha8Rng::seed_from_u64(seed));
    let mut positions = Vec::new();
    while game.outcome().is_none() {
        positions.push(game.clone());
        game.play(game.board().empty_cells().choose(&mut random).unwrap().into()).unwrap();
    }
    positions
}
