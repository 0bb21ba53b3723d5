use std::fs;

use crate::Desk;

#[test]
fn no_command_overwrites_a_file_that_it_did_not_write() {
    let series = "match house random --time none --out .";
    let tournament = "tournament cup.toml --rules rating --out .";
    for (file, command) in [
        ("games.sgf", series),
        ("report.html", series),
        ("result.txt", series),
        ("live.json", series),
        ("journal.jsonl", series),
        ("matches.csv", tournament),
        ("ratings.csv", tournament),
        ("connect6-random-1.sgf", "verify random --seed 1 --out ."),
        ("connect6-twin-1.log", "verify twin --seed 1 --out ."),
        ("top.v", "verilog --game hex --size 3 --out top.v"),
        ("top.v", "bitstream --game hex --size 3 --out ."),
        ("report.json", "bitstream --game hex --size 3 --out ."),
        ("weights.toml", "tune --self-play 1 --out weights.toml"),
        ("notes.vcd", "match verilog:mine.v,waveform=notes.vcd house --out s"),
        ("top.v", "starter ."),
        ("notes.txt", "play house --save notes.txt"),
    ] {
        let desk = Desk::new();
        desk.write("cup.toml", "[[entry]]\nplayer = 'house'\n[[entry]]\nplayer = 'random'");
        desk.write("mine.v", "");
        desk.write(file, "my own work");
        desk.refuses(command, file);
        assert_eq!(desk.read(file), "my own work", "{command}");
    }
}

#[test]
fn a_command_writes_again_over_its_own_files() {
    let desk = Desk::new();
    for (code, command) in [
        (1, "verify twin,profile=small,scans=100,time=0.01ms --seed 1"),
        (0, "verilog --game hex --size 3 --out top.v"),
        (0, "verilog --game hex --size 3 --core --out top.v"),
    ] {
        desk.exits(code, command);
        desk.exits(code, command);
    }
}

#[test]
fn a_result_that_was_edited_is_kept_and_an_earlier_sixfolds_is_replaced() {
    let desk = Desk::new();
    desk.untimed("match house random --out s");
    desk.write("s/games.sgf", "(;C[my notes])");
    let longer = "match house random --pairs 2 --out s";
    desk.refuses(&format!("{longer} --time none"), "games.sgf is in the way");

    // The digest of that text, in a ledger of version 1.
    let ledger = desk.read("s/.sixfold-results");
    assert!(ledger.starts_with("sixfold results 1\n"));
    desk.write(
        "s/.sixfold-results",
        ledger + "119194c67cf96b03e9f34e86c310d432c205a761e829f1611eaf99133c85cf8c\n",
    );
    assert_eq!(desk.untimed(longer)["won"], 4);

    fs::remove_file(desk.path("s/.sixfold-results")).unwrap();
    assert_eq!(desk.untimed("match house random --pairs 3 --out s")["won"], 6);
}
