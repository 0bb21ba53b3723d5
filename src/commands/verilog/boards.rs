//! The boards that travel inside the binary, and a user's own.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sixfold_flow::{Board, OTHER_PARTS};
use sixfold_rules::text;

const MOST_MIB: u64 = 1;

macro_rules! board {
    ($name:literal, $pins:literal) => {
        (
            $name,
            include_str!(concat!("../../../constraints/", $name, ".toml")),
            include_str!(concat!("../../../constraints/", $name, $pins)),
        )
    };
}

/// Each board's name, facts and pin file.
const BUILT_IN: [(&str, &str, &str); 3] =
    [board!("arty-s7-50", ".xdc"), board!("arty-a7-35", ".xdc"), board!("ulx3s-85f", ".lpf")];

pub const DEFAULT: &str = BUILT_IN[0].0;

/// A built-in board by its name, or any other by the path of its facts.
pub fn find(name: &str) -> Result<Board> {
    if let Some((_, facts, pins)) = BUILT_IN.iter().find(|board| board.0.eq_ignore_ascii_case(name))
    {
        return Board::parse(facts, |_| Ok((*pins).to_owned()));
    }
    let path = Path::new(name);
    if path.extension().is_none() && !path.is_file() {
        let names = BUILT_IN.map(|board| board.0).join(", ");
        bail!(
            "there is no board `{name}`; give one of {names}, or the path of a board's .toml. {OTHER_PARTS}"
        );
    }
    let read = |path: &Path| {
        text::read(path, MOST_MIB).with_context(|| format!("cannot read {}", path.display()))
    };
    Board::parse(&read(path)?, |pins| read(&path.with_file_name(pins)))
        .with_context(|| format!("in {name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_in_constraints_is_built_in_and_places_every_port() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("constraints");
        assert_eq!(folder.read_dir().unwrap().count(), 2 * BUILT_IN.len());
        for (name, _, pins) in BUILT_IN {
            find(name).unwrap();
            find(folder.join(name).with_extension("toml").to_str().unwrap()).unwrap();
            let ports = "clock reset_n uart_rx uart_tx switches[0] switches[1] switches[2] \
                         leds[0] leds[1] leds[2] leds[3]";
            for port in ports.split(' ') {
                assert!(pins.split(['{', '}', '"']).any(|word| word == port), "{name}: {port}");
            }
        }
    }
}
