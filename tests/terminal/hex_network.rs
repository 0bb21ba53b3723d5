//! The Hex network on the command line: its weights, its swap, and its training.

use sixfold_hdl::hex::Weights;
use sixfold_sim::hex::train::Learner;

use crate::Desk;

const STORED: &str = include_str!("../fixtures/hex-weights-1.toml");
const NARROW: &str = include_str!("../fixtures/hex-weights-2.toml");

fn opening(desk: &Desk, player: &str) -> String {
    let moves = "genmove b\ngenmove w\n".repeat(3);
    let ran = desk.run(&format!("engine {player},scans=40000 --game hex --seed 1"), &moves);
    ran.printed(&["= "; 6]);
    ran.out
}

#[test]
fn the_weights_and_the_profile_choose_the_stones() {
    let desk = Desk::new();
    desk.write("stored.toml", STORED);
    desk.write("narrow.toml", NARROW);
    desk.write("saved.toml", format!("\u{feff}{}", Weights::default()).replace('\n', "\r\n"));
    let usual = opening(&desk, "twin");
    assert_eq!(opening(&desk, "twin,weights=saved.toml"), usual);
    assert_ne!(opening(&desk, "twin,weights=stored.toml"), usual);
    assert_ne!(opening(&desk, "twin,weights=narrow.toml"), usual);
    assert_eq!(opening(&desk, "twin,profile=medium"), opening(&desk, "twin,profile=small"));
}

#[test]
fn weights_of_the_wrong_game_shape_or_version_are_refused_by_name() {
    let desk = Desk::new();
    let last_layer = STORED.rfind("[[layers]]").unwrap();
    for (text, complaint) in [
        (include_str!("../fixtures/weights-2.toml").into(), "are for --game connect6"),
        (STORED.replace("version = 1", "version = 3\nfuture = 1"), "version is 3, but must be"),
        (STORED.replace("version = 1", "version = 2"), "version 2 have a `shape`"),
        (NARROW.replace("channels = 16", "channels = 80"), "`channels` is 80, but must be from 16"),
        (NARROW.replace("channels = 16", "channels = 24"), "must be a multiple of 16"),
        (NARROW.replace("hidden = 8", "hidden = 9"), "rows in value.hidden is 8"),
        (STORED[..last_layer].into(), "the number of layers is 1"),
        (STORED.to_owned() + &STORED[last_layer..], "layers must be even"),
        (STORED.replacen("    \"", "    \"+", 1), "a word in a kernel is 33"),
        (STORED.replace("odds = [", "odds = [1, "), "the length of value.odds is 18"),
        (STORED.replace("exploration = 96", "exploration = 200"), "tree.exploration is 200"),
    ] {
        desk.write("bad.toml", &text);
        let ran = desk.run("verilog --game hex --weights bad.toml", "");
        assert!(ran.code == 2 && ran.err.contains("bad.toml"), "{}", ran.err);
        assert!(ran.err.contains(complaint), "{}", ran.err);
    }
    desk.write("hex.toml", STORED);
    assert!(desk.run("verilog --weights hex.toml", "").err.contains("are for --game hex"));
}

#[test]
fn it_swaps_a_strong_opening_and_no_weak_one_with_or_without_a_line() {
    let desk = Desk::new();
    for player in ["twin", "twin,protocol=framed"] {
        let answer = |stone: &str, options: &str| {
            let command = format!("engine {player},scans=200000 --game hex{options}");
            desk.run(&command, &format!("play b {stone}\ngenmove w\n")).out
        };
        assert!(answer("g8", " --swap").contains("swap"));
        assert!(!answer("f1", " --swap").contains("swap"));
        assert!(!answer("g8", "").contains("swap"));
    }
}

const TERMS: &str = "--game hex --self-play 3 --positions 2000 --duels 1 --scans 1";

#[test]
fn a_run_that_is_resumed_on_other_cores_ends_as_one_that_was_not() {
    let desk = Desk::new();
    desk.write("start.toml", STORED);
    desk.write("games.sgf", "(;GM[11]SZ[3]RE[B+];B[b2];W[a1];B[b1];W[a2];B[b3])");
    let train = |options: &str| {
        desk.run(&format!("train {options} {TERMS} --from start.toml --games games.sgf"), "")
    };
    let whole = train("--out whole --generations 2 --jobs 1");
    whole.printed(&["generation 1: ", "generation 2: ", "The champion is"]);
    assert!(whole.err.contains("studying the records"), "{}", whole.err);
    train("--out parts --generations 1 --jobs 2").printed(&["generation 1: "]);
    train("--out parts --generations 2 --jobs 2").printed(&["generation 2: "]);
    for file in ["training.json", "generation-2.toml"] {
        assert_eq!(desk.read(&format!("parts/{file}")), desk.read(&format!("whole/{file}")));
    }
    assert_ne!(desk.read("whole/generation-2.toml"), desk.read("whole/generation-1.toml"));
    assert!(!desk.has("whole/generation-1.lessons") && desk.has("whole/generation-2.lessons"));

    desk.write("parts/generation-2.lessons", "sixfold hex lessons\n");
    let ran = train("--out parts --generations 3");
    assert!(ran.code == 2 && ran.err.contains("generation-2.lessons; delete it"), "{}", ran.err);
    std::fs::remove_file(desk.path("parts/generation-2.lessons")).unwrap();
    train("--out parts --generations 3").printed(&["generation 3: "]);
}

#[test]
fn a_resumed_run_studies_new_records_and_keeps_its_start() {
    let desk = Desk::new();
    desk.write("start.toml", STORED);
    desk.write("games.sgf", "(;GM[11]SZ[3]RE[B+];B[b2];W[a1];B[b1];W[a2];B[b3])");
    let train = |options: &str| desk.run(&format!("train --out run {TERMS} {options}"), "");
    train("--generations 1 --from start.toml").printed(&["generation 1: "]);
    let ran = train("--generations 3 --games games.sgf");
    assert!(ran.err.contains("generation 2: studying") && !ran.err.contains("3: studying"));

    std::fs::remove_file(desk.path("run/generation-0.toml")).unwrap();
    let ran = train("--generations 3");
    assert!(ran.code == 2 && ran.err.contains("generation-0.toml is missing"), "{}", ran.err);
    train("--generations 3 --from start.toml").printed(&["The champion is"]);
}

#[test]
fn a_network_is_given_another_shape_and_keeps_it() {
    let desk = Desk::new();
    desk.write("narrow.toml", NARROW);
    let train = |options: &str| desk.run(&format!("train --out run {TERMS} {options}"), "");
    for options in ["1 --from narrow.toml", "2 --shape 48,9", "3"] {
        train(&format!("--generations {options}")).printed(&["The champion is"]);
    }
    assert_eq!(desk.read("run/generation-0.toml"), NARROW);
    assert!(desk.read("run/generation-3.toml").contains("shape = { channels = 48, hidden = 9 }"));
    let ran = train("--shape 32,65");
    assert!(ran.code == 2 && ran.err.contains("`hidden` is 65"), "{}", ran.err);
}

#[test]
fn records_that_teach_nothing_are_refused() {
    let desk = Desk::new();
    desk.write("games.sgf", "(;GM[11]SZ[3];B[b2])");
    let ran = desk.run(&format!("train --out run {TERMS} --games games.sgf"), "");
    assert!(ran.code == 2 && ran.err.contains("no game to learn from"), "{}", ran.err);
}

#[test]
fn lessons_of_version_1_open() {
    let stored = include_bytes!("../fixtures/hex-lessons-1.bin");
    let learner = Learner::from_bytes(stored).unwrap();
    assert!(learner.report().0 > 0 && learner.fits(&STORED.parse().unwrap()));
    assert_eq!(learner.to_bytes(), stored);
}
