//! Any text as what an engine prints, and as what a GUI sends to one.
#![no_main]

use sixfold_referee::contest::Entrant;
use sixfold_referee::engine::{Dialect, read_move, serve};
use sixfold_referee::house::Random;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for line in String::from_utf8_lossy(input).lines() {
        if let Some(Ok(turn)) = read_move(line) {
            let spelt = format!("move {}", Dialect::Sau.spell(turn));
            assert_eq!(read_move(&spelt), Some(Ok(turn)));
        }
    }

    let mut seat = Entrant::software("random", Random::default).seat().expect("it is built in");
    serve(&mut seat, 0, input, std::io::sink()).expect("memory does not fail");
});
