//! Tests of a Verilog player, which runs in Verilator: first by its bytes, then by its games.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sixfold_referee::contest::{Ending, Entrant, Judge, first_stone};
use sixfold_referee::house::Random;
use sixfold_referee::link::{Connection, Protocol, Settings};
use sixfold_rules::{Colour, Line, Seat};
use sixfold_sim::board::{Design, VerilatedBoard};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The time for a turn. It is the board's own time, so a slow computer fails no test.
const LIMIT: Duration = Duration::from_secs(1);

/// Powers up the design in the file or folder that `DESIGN` names, or else sixfold's starter.
fn board() -> Result<VerilatedBoard> {
    let starter = || Path::new(file!()).with_file_name("../../../starter/connect6");
    let path = std::env::var_os("DESIGN").map_or_else(starter, PathBuf::from);
    // For another clock or other pins, change the fields of this `Design`.
    let design = Design::read(&[path])?;
    Ok(VerilatedBoard::new(&design)?)
}

/// Sends some text, and gives the two stones of the answer.
fn answer(board: &mut VerilatedBoard, text: &str) -> Result<[String; 2]> {
    board.send(text.as_bytes())?;
    let deadline = board.clock().now() + LIMIT;
    let mut stone = || -> Result<String> {
        (0..4).map(|_| Ok(char::from(board.receive(deadline)?.ok_or("it is late")?))).collect()
    };
    Ok([stone()?, stone()?])
}

#[test]
fn it_answers_a_first_stone_with_two_others() -> Result {
    let [first, second] = answer(&mut board()?, "L1010")?;
    assert!(first != second && first != "1010" && second != "1010");
    Ok(())
}

#[test]
fn as_dark_it_is_silent_until_light_has_played() -> Result {
    let mut board = board()?;
    board.send(b"D1010")?;
    assert_eq!(board.receive(board.clock().now() + Duration::from_millis(10))?, None);
    answer(&mut board, "01011919").map(drop)
}

#[test]
fn it_beats_a_random_player() -> Result {
    let plain = Settings { protocol: Some(Protocol::Plain), ..Settings::default() };
    let connection = Connection::open(board()?, plain)?;
    let (name, clock) = ("mine".to_owned(), connection.clock());
    let player = connection.into_connect6_player()?;
    let mut mine = Seat { name, player, clock, limit: Some(LIMIT) };
    let mut random = Entrant::software("random", Random::default).seat()?;

    let played = Judge::default().play([&mut mine, &mut random], &first_stone(1), 1, &mut |_| {});
    assert_eq!(played.ending, Ending::Win { winner: Colour::Dark }, "{}", played.game);
    Ok(())
}
