use std::process::Command;

use serde_json::json;

use super::checks;
use crate::{Desk, run};

#[test]
fn the_starter_passes_the_probe_and_plays_under_its_folders_name() {
    let desk = Desk::new();
    desk.exits(0, "starter ada");
    assert_eq!(checks(&desk.json(0, "probe verilog:ada"), "skipped"), ["identity", "equals-twin"]);
    let result = desk.json(0, "match verilog:ada random,time=none --seed 1 --out s");
    assert_eq!((&result["players"][0], &result["won"]), (&json!("ada"), &json!(2)));
}

#[test]
fn the_starter_builds_to_a_bitstream_in_its_own_folder() {
    let desk = Desk::new();
    desk.exits(0, "starter ada");
    let report = desk.json(0, "bitstream --verilog ada --out ada/build");
    assert!(report["fmax_mhz"].as_f64().unwrap() > 100.0);
    assert!(desk.has("ada/build/top.bit"));
    // The build's copy of the design is no part of the design.
    desk.exits(0, "probe verilog:ada");
    desk.refuses("bitstream --verilog ada --out ada", "give --out a folder of its own");

    // Whatever a build writes, a user's own file of that name must stop one.
    for product in std::fs::read_dir(desk.path("ada/build")).unwrap() {
        let name = product.unwrap().file_name().into_string().unwrap();
        if !name.starts_with('.') {
            desk.write(&format!("{name}/{name}"), "my own work");
            desk.refuses(&format!("bitstream --verilog ada --out {name}"), "is in the way");
        }
    }
}

#[test]
fn the_starters_testbench_passes_as_its_readme_runs_it() {
    let desk = Desk::plainly_named();
    desk.exits(0, "starter .");
    let readme = desk.read("README.md");
    let line = readme.lines().find(|line| line.starts_with("verilator ")).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("PATH", sixfold_flow::tools::search_path());
    run(shell.current_dir(desk.path(""))).printed(&["ok: "; 3]);
}

#[test]
fn the_hex_starter_keeps_the_rules_under_any_folders_name() {
    let desk = Desk::new();
    let kept = ["ada", "temp", "link", "read", "dup"].map(|name| (name, name.to_owned()));
    let taken = ["7-up", "main", "if", "printf", "blue", "SIZE"];
    let taken = taken.map(|name| (name, format!("team_{}", name.replace('-', "_"))));
    for (folder, file) in kept.into_iter().chain(taken) {
        desk.exits(0, &format!("starter {folder} --game hex"));
        let report = desk.json(0, &format!("probe c:{folder}/{file}.c,time=none --game hex"));
        assert_eq!(checks(&report, "passed").len(), 3);
    }
}

#[test]
fn a_design_that_never_answers_is_told_why() {
    let desk = Desk::new();
    desk.exits(0, "starter ada");
    for (options, hint) in [
        ("clock=2", "its UART is made for a clock of 100 MHz (give clock=100)"),
        ("clock=2,reset=reset_n", "its reset is active low (give reset_n=reset_n), and its UART"),
    ] {
        desk.refuses(&format!("match verilog:ada,{options} house --out s"), hint);
    }
    desk.quick_starter("slow");
    // With many cycles to wait, the hint comes before the time is up.
    let early = "slow is unlikely to answer: its UART runs at 115200 baud (give baud=115200)";
    desk.refuses("match verilog:slow,clock=10,baud=9600,time=2s house --out s", early);

    desk.write("mute.v", "module top(input clock, reset_n, uart_rx, output uart_tx); endmodule");
    let output = desk.exits(1, "probe verilog:mute.v,clock=1").out;
    assert!(output.contains("uart_tx stays low"), "{output}");
    desk.refuses("probe verilog:mute.v,rx=rxd", "rx=, tx= and reset=");
}

#[test]
fn a_waveform_has_true_times_and_a_bound() {
    let desk = Desk::new();
    desk.exits(0, "starter ada");
    let errors = desk.exits(0, "probe verilog:ada,waveform=w.vcd,waveform_mb=1").err;
    assert!(errors.contains("w.vcd has reached 1 MB"), "{errors}");
    let waveform = desk.read("w.vcd");
    assert!((1_000_000..1_500_000).contains(&waveform.len()));
    // Half a period of 100 MHz.
    assert!(waveform.contains("$timescale 1ps $end") && waveform.contains("\n#5000\n"));

    // The second run replaces the first one's waveform.
    let player = "verilog:ada,waveform=w.fst,waveform_mb=1";
    assert!(!desk.exits(0, &format!("probe {player}")).err.contains("has reached"));
    let series = format!("match {player} random,time=none --pairs 9 --seed 1 --out s");
    assert!(desk.exits(0, &series).err.contains("w.fst has reached 1 MB"));
    let waveform = std::fs::read(desk.path("w.fst")).unwrap();
    assert!((1_000_000..1_500_000).contains(&waveform.len()), "{}", waveform.len());
    // An FST's header gives its time unit as a power of ten.
    assert_eq!(waveform[73] as i8, -12);
}
