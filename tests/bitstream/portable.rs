//! The emitted Verilog, as other people's tools find it.

use std::process::Command;

use crate::{Desk, run};

/// Emits a design as `design.v`, and gives the tool's output on it.
fn tool_on(options: &str, tool: &str, arguments: &[&str]) -> String {
    let desk = Desk::new();
    desk.run(&format!("verilog {options} --out design.v --json"), "").json();
    let mut command = Command::new(tool);
    command
        .env("PATH", sixfold_flow::tools::search_path())
        .current_dir(desk.path(""))
        .args(arguments);
    let outcome = run(&mut command);
    assert_eq!(outcome.code, 0, "{options}: {}", outcome.err);
    outcome.out
}

#[test]
fn every_form_of_both_games_passes_a_plain_lint() {
    for options in [
        "--profile full",
        "--profile small --core",
        "--game hex --portable --reset high",
        "--game hex --size 3 --profile small --core --reset high",
    ] {
        tool_on(options, "verilator", &["--lint-only", "design.v"]);
    }
}

#[test]
fn yosys_synthesises_the_portable_form_for_a_spartan_6() {
    // The first check comes before Xilinx's cells are known, so it would refuse a primitive.
    let script = "read_verilog design.v; hierarchy -check -top sixfold; \
                  synth_xilinx -family xc6s -top sixfold; check -assert";
    let log = tool_on("--game hex --size 2 --profile small --portable", "yosys", &["-p", script]);
    let cells = log.rsplit("=== design hierarchy ===").next().unwrap();
    assert!(cells.contains("RAMB16BWER") && cells.contains("LUT6"), "{cells}");
}

#[test]
fn only_a_form_without_a_board_has_a_choice_of_reset() {
    let desk = Desk::new();
    desk.run("verilog --reset high", "").assert_fails(2, "--portable");
    desk.run("verilog --core --board ulx3s-85f", "").assert_fails(2, "cannot be used with");
}
