//! Three levels of testbench: a block, the engine, and the whole player.

use rust_hdl::prelude::*;
use sixfold_hdl::job::Driver;
use sixfold_referee::house::House;
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Outcome, Player};
use sixfold_sim::board::Testbench;

use crate::engine::Chooser;
use crate::window::{BLOCK, WIN, Window};

/// A block, in rust-hdl's simulator. `x` is our stone, and `o` theirs.
#[test]
fn a_window_is_worth_what_its_stones_make_it() {
    let mut window = Window::default();
    let Window { clock, clear, shift, own, other, is_second_stone, .. } = &mut window;
    clock.connect();
    for input in [clear, shift, own, other, is_second_stone] {
        input.connect();
    }

    let mut simulation = Simulation::new();
    simulation.add_clock(5, |window: &mut Box<Window>| window.clock.next = !window.clock.val());
    simulation.add_testbench(|mut sim: Sim<Window>| {
        let mut window = sim.init()?;
        window.shift.next = true;
        for (cells, worth) in [("xx.x.x", WIN), (".oooo.", BLOCK), ("xxxx.o", 0)] {
            for cell in cells.chars() {
                (window.own.next, window.other.next) = (cell == 'x', cell == 'o');
                wait_clock_cycle!(sim, clock, window);
            }
            sim_assert_eq!(sim, window.worth.val().to_u32(), worth, window);
        }
        sim.done(window)
    });
    simulation.run(Box::new(window), 1000).unwrap();
}

/// The engine, through its job port. This gives the game after its turn.
fn answer(moves: &str) -> Position {
    let mut game: Position = moves.parse().unwrap();
    let choice = Driver::new(Chooser::default()).search(&game.to_search(0, 1000)).unwrap();
    game.play(game.turn_from(&choice).unwrap()).unwrap();
    game
}

#[test]
fn the_engine_wins_when_it_could_also_block() {
    let game = answer("j10 a1b1 j11j12 c1d1 j13s19");
    assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Light)));
}

#[test]
fn the_engine_blocks_both_ends_of_four_in_a_row() {
    let mut game = answer("j10 a1s1 k11l12 a19c1 m13s10");
    // `house` takes any win that is left.
    game.play(House::default().choose(&game, None).unwrap().turn).unwrap();
    assert_eq!(game.outcome(), None);
}

/// The whole player, through its serial pins in Verilator.
#[test]
fn the_player_beats_one_who_never_blocks() {
    let mut testbench = Testbench::new(crate::player()).unwrap();
    let mut game: Position = "j10".parse().unwrap();
    let mut idle_turns = ["a1c1", "s1s3", "a19c19", "s19s17", "a10s10", "j1j19"].iter();
    while game.outcome().is_none() {
        let turn = match game.to_move() {
            Colour::Light => testbench.search(&game, 1000).unwrap().0,
            Colour::Dark => idle_turns.next().expect("it should have won by now").parse().unwrap(),
        };
        game.play(turn).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Light)));
}
