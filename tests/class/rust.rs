//! The starter in rust-hdl. It is one test, since the crate takes a minute to compile.

use std::collections::HashSet;
use std::fs::{self, File};

use super::checks;
use crate::Desk;

/// The scopes of a VCD that have signals, and its first and last times in picoseconds.
fn outline(waveform: &str) -> (HashSet<&str>, [u64; 2]) {
    let scopes = waveform.lines().filter_map(|line| line.trim().strip_prefix("$scope module "));
    let mut times = waveform.lines().filter_map(|line| line.strip_prefix('#')?.parse().ok());
    let times = [times.next().unwrap(), times.next_back().unwrap()];
    (scopes.filter_map(|scope| scope.split(' ').next()).collect(), times)
}

#[test]
fn the_crate_builds_where_it_is_put_and_plays() {
    let desk = Desk::new();
    desk.exits(0, "starter first --language rust");
    desk.quick_starter("class/bob");
    fs::rename(desk.path("first"), desk.path("class/ada")).unwrap();
    let ada = "rust:class/ada,clock=10";

    let report = desk.json(0, &format!("probe {ada}"));
    let passed = checks(&report, "passed");
    assert!(["takes-a-win", "blocks-a-four", "plays-framed"].iter().all(|it| passed.contains(it)));

    let limits = "waveform=turn.vcd,waveform_block=engine.window,waveform_turn=2";
    // The second run has nothing to play, and must leave the file alone.
    for _ in 0..2 {
        let run = desk.exits(0, &format!("match {ada},{limits} random --out waves --seed 1"));
        assert!(!run.err.contains("the waveform is empty"), "{}", run.err);
    }
    let waveform = desk.read("turn.vcd");
    let (scopes, [start, end]) = outline(&waveform);
    assert!(scopes.contains("window") && !scopes.contains("stones") && !scopes.contains("link"));
    // A turn takes it a little under 10 ms at this clock.
    assert!(start > 9_000_000_000 && (9..10).contains(&((end - start) / 1_000_000_000)));
    let late = format!("match {ada},waveform=late.vcd,waveform_block=engine,waveform_turn=999");
    let warnings = desk.exits(0, &format!("{late} random --out late --seed 1")).err;
    assert!(warnings.contains("the waveform is empty"), "{warnings}");
    let wrong = format!("probe {ada},waveform=turn.vcd,waveform_block=engine.door");
    desk.refuses(&wrong, "has no block engine.door");

    desk.exits(0, "verilog --rust class/ada --core --reset high")
        .printed(&["module sixfold_core("]);
    desk.exits(0, "verilog --rust class/ada --portable --out ada.v");
    assert!(!desk.read("ada.v").contains("ram_style"));
    let usage = desk.json(0, "bitstream --rust class/ada --synthesis-only");
    assert!((500..3000).contains(&usage["luts"].as_u64().unwrap()), "{usage}");
    assert_eq!(usage["blocks"][0]["name"], "engine");
    desk.write("class/helper.c", "");
    desk.exits(0, "tournament class --each clock=10,rx=uart_rx --out marks").printed(&["ada"]);
    assert_eq!(desk.lines("marks/ratings.csv"), 3);

    let (done, never) =
        ("self.job.done.next = self.state", "self.job.done.next = false && self.state");
    desk.edit("class/ada/src/engine.rs", done, never);
    for options in ["clock=1", "clock=1,waveform=mute.vcd,waveform_mb=1"] {
        let series = format!("match rust:class/ada,{options} random --out mute");
        desk.refuses(&series, "it must raise `job.done`");
    }
    assert!(desk.read("mute.vcd").contains(" job$done "));
    desk.edit("class/ada/src/engine.rs", "self.job.won.next", "// self.job.won.next");
    desk.refuses("verilog --rust class/ada", "`job$won` is never driven");
    desk.edit("class/ada/src/engine.rs", "// self.job.won.next", "self.job.won.next");

    desk.edit(
        "class/ada/src/main.rs",
        "player().main()",
        r#"(player().main(), println!("bye")).0"#,
    );
    let warning = "let [_a, b, c, d, e, f] = [0; 6]; println!(\"hello\"); match stones {";
    desk.edit("class/ada/src/window.rs", "match stones {", warning);
    desk.exits(0, "verilog --rust class/ada --out ada.v");
    assert!(desk.read("ada.v").starts_with("module ") && !desk.read("ada.v").contains("bye"));
    desk.edit("class/ada/src/window.rs", "[0, 3, 10, 30]", "[0, 3, 10]");
    desk.refuses(&format!("probe {ada}"), "index out of bounds");
    desk.edit("class/ada/src/window.rs", "[0, 3, 10]", "[0, 3, 10, thirty]");
    desk.refuses(&format!("probe {ada}"), "cannot find value `thirty`");
}

/// Its module is named by a source, an included file, and a file in a folder that its build watches.
#[test]
fn a_crate_is_built_from_its_text_whatever_the_times_of_its_files() {
    let desk = Desk::new();
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    desk.write("c/Cargo.toml", package("c") + "[dependencies]\nd.path = 'd'\n[workspace]\n");
    desk.write("c/d/Cargo.toml", package("d"));
    desk.write("c/d/src/lib.rs", "");
    let build = r#"fn main() { print!("cargo::rerun-if-changed=tables\ncargo::rustc-env=T={}",
        std::fs::read_to_string("tables/t").unwrap()) }"#;
    desk.write("c/build.rs", build);
    let main =
        r#"fn main() { print!("module old{}{};\nendmodule", include_str!("../a b"), env!("T")) }"#;
    for (file, text) in [("c/src/main.rs", main), ("c/a b", "old"), ("c/tables/t", "old")] {
        desk.write(file, text);
    }
    let verilog = || desk.exits(0, "verilog --rust c").out;
    assert!(verilog().contains("oldoldold"));
    let dependency = || {
        let products = fs::read_dir(desk.path("c/target/debug/deps")).unwrap().flatten();
        let library = products.filter(|it| it.file_name().to_string_lossy().starts_with("libd-"));
        library.map(|it| it.metadata().unwrap().modified().unwrap()).max().unwrap()
    };
    let built = dependency();

    for file in ["c/src/main.rs", "c/a b", "c/tables/t"] {
        let then = fs::metadata(desk.path(file)).unwrap().modified().unwrap();
        for (from, to) in [("old", "new"), ("new", "old")] {
            desk.edit(file, from, to);
            File::open(desk.path(file)).unwrap().set_modified(then).unwrap();
            assert_eq!(verilog().contains("new"), to == "new", "{file} is stale");
        }
    }
    desk.edit("c/src/main.rs", "print!", "typo!");
    (0..2).for_each(|_| desk.refuses("verilog --rust c", "typo"));
    assert_eq!(dependency(), built, "a typo should not cost a build of the dependencies");
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    desk.refuses("probe rust:nowhere", "nowhere has no Cargo.toml");
    desk.write("crate/Cargo.toml", "");
    desk.refuses("probe verilog:crate", "give a crate as rust:DIR");
    desk.refuses("starter ada --language rust --game hex", "is in c");
    desk.refuses("bitstream --board tang-nano", "--portable");
}
