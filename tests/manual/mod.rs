//! The manual's transcripts and files, as it prints them.

use std::fs;
use std::path::{Path, PathBuf};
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
    let transcripts = blocks("docs/reference/players.md", "console");
    assert_eq!(transcripts.len(), 2);
    for transcript in transcripts {
        let (typed, answer) = transcript.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let ran = run(Command::new("sh").args(["-c", &script(typed)]));
        assert!(ran.out.split_whitespace().eq(answer.split_whitespace()), "{typed}: {}", ran.out);
    }
}

#[test]
fn the_manuals_board_file_chooses_a_design() {
    let desk = Desk::new();
    desk.write("arty-a7-100.toml", &blocks("docs/reference/boards.md", "toml")[0]);
    desk.write("arty-a7-35.xdc", include_str!("../../constraints/arty-a7-35.xdc"));
    desk.exits(0, "verilog --board arty-a7-100.toml --profile small").printed(&["module top("]);
}

#[test]
fn the_example_tournament_is_played_to_its_end() {
    let desk = Desk::new();
    desk.write("cup.toml", include_str!("../../examples/fpt2012.toml"));
    assert_eq!(desk.json(0, "tournament cup.toml --out cup")["finished"], true);
}

#[test]
fn the_guides_testbench_is_the_example() {
    let example = include_str!("../../examples/ask_the_engine.rs");
    assert!(example.ends_with(&blocks("docs/guides/simulate.md", "rust")[0]));
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "docs/guides", "docs/internals", "docs/reference"];
    let files = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let pages =
        files.map(|file| file.unwrap().path()).filter(|it| it.extension() == Some("md".as_ref()));
    let anchors = |page: &PathBuf| {
        let text = fs::read_to_string(page).unwrap().to_lowercase().replace([',', ':', '`'], "");
        let headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
        Vec::from_iter(headings.map(|(_, heading)| heading.replace(' ', "-")))
    };
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there =
                target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into()));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
