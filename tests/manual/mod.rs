//! The manual's transcripts and files, as it prints them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Desk, SIXFOLD, run};

/// The blocks of one language on a page.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks =
        text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(String::from).collect()
}

#[test]
fn an_engine_answers_as_the_manual_says() {
    let script = |line: &str| format!("sixfold() {{ '{SIXFOLD}' \"$@\"; }}; {line}");
    for page in ["docs/hex.md", "docs/players.md"] {
        let transcript = &blocks(page, "console")[0];
        let (typed, answer) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let ran = run(Command::new("sh").args(["-c", &script(typed)]));
        assert!(ran.out.split_whitespace().eq(answer.split_whitespace()), "{page}: {}", ran.out);
    }
}

#[test]
fn the_manuals_board_file_chooses_a_design() {
    let desk = Desk::new();
    desk.write("arty-a7-100.toml", &blocks("docs/boards.md", "toml")[0]);
    desk.write("arty-a7-35.xdc", include_str!("../../constraints/arty-a7-35.xdc"));
    desk.exits(0, "verilog --board arty-a7-100.toml --profile small").printed(&["module top("]);
}

#[test]
fn the_example_tournament_is_played_to_its_end() {
    let desk = Desk::new();
    desk.write("cup.toml", include_str!("../../examples/fpt2012.toml"));
    assert_eq!(desk.json(0, "tournament cup.toml --out cup")["finished"], true);
}
