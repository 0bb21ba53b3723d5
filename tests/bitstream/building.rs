//! The whole flow with the real tools, on a design that takes seconds.

use sixfold_hdl::{Form, Gateware, connect6};

use crate::{Desk, Ran};

const COUNTER: &str = include_str!("counter.v");

pub fn build(desk: &Desk, verilog: &str, options: &str) -> Ran {
    desk.write("design.v", verilog);
    desk.run(&format!("bitstream --verilog design.v --out out {options}"), "")
}

#[test]
fn the_spartan_gets_a_bitstream_and_a_report() {
    let desk = Desk::new();
    let report = build(&desk, COUNTER, "--json").json();
    assert_eq!(report, desk.read("out/report.json").parse::<serde_json::Value>().unwrap());
    assert_eq!(report["part"], "xc7s50csga324-1");
    assert_eq!((report["clock_mhz"].as_u64(), report["brams"].as_f64()), (Some(100), Some(1.0)));
    assert!(report["fmax_mhz"].as_f64().unwrap() > 100.0);
    assert!((10..100).contains(&report["luts"].as_u64().unwrap()));
    assert!(desk.read("out/top.v").ends_with(COUNTER));
    let fasm = desk.read("out/top.fasm");
    assert!(fasm.contains("RAMB18_Y0.IN_USE") || fasm.contains("RAMB18_Y1.IN_USE"));
    assert!(desk.read("out/top.frames").starts_with("0x00000000 0x"));
    assert!(desk.path("out/top.bit").metadata().unwrap().len() > 2_000_000);
}

#[test]
fn the_ecp5_gets_a_bitstream_with_its_pll() {
    let desk = Desk::new();
    let report = build(&desk, COUNTER, "--board ulx3s-85f --json").json();
    assert_eq!(report["clock_mhz"], 50);
    assert!(desk.read("out/top.config").contains("MODE EHXPLLL"));
    assert!(desk.has("out/top.bit"));
    assert!(desk.read("out/report.html").contains("h2v1h-2z"));
}

#[test]
fn each_block_has_its_row_and_its_colour() {
    let counter = "module counter #(parameter BITS = 1) (input clock, step, output high);
        reg [BITS - 1:0] count = 0;
        always @(posedge clock) count <= count + step;
        assign high = count[BITS - 1];
    endmodule";
    let top = "module top(input clock, reset_n, uart_rx, input [2:0] switches,
                          output uart_tx, output [3:0] leds);
        counter #(12) narrow(clock, uart_rx, leds[0]);
        counter #(40) wide(clock, reset_n, uart_tx);
        assign leds[3:1] = 0;
    endmodule";
    let desk = Desk::new();
    let report = build(&desk, &format!("{counter}\n{top}"), "--json").json();
    let blocks = report["blocks"].as_array().unwrap().iter();
    let rows = Vec::from_iter(blocks.map(|it| format!("{} {}", it["name"], it["flip_flops"])));
    assert_eq!(rows, [r#""narrow" 12"#, r#""wide" 40"#]);
    let page = desk.read("out/report.html");
    assert!(["narrow", "wide"].iter().all(|it| page.contains(&format!("z\"><title>{it}<"))));
}

#[test]
fn a_missed_clock_fails_and_leaves_no_bitstream() {
    let desk = Desk::new();
    desk.write("out/.sixfold-build", "");
    desk.write("out/top.bit", "from an earlier build");
    let smaller = COUNTER.replace("4095", "2047");
    build(&desk, &smaller, "--board arty-a7-35 --clock 500").assert_fails(1, "timing is not met");
    assert!(desk.read("out/critical-path.txt").contains(" ns  "));
    assert!(!desk.has("out/top.bit"));
}

#[test]
fn a_design_may_have_names_of_its_own() {
    // Were `spare` not held low, the second counter would be there too.
    let player = "module player(input clk, rst, rxd, input [1:0] spare, output txd, output unused);
        reg [7:0] count, second;
        always @(posedge clk) count <= rst ? 8'd0 : count + rxd;
        always @(posedge clk) second <= second + rxd;
        assign txd = spare === 2'b00 ? count[7] : second[7];
    endmodule";
    let (desk, names) = (Desk::new(), "--synthesis-only --top player --clock-pin clk --rx rxd");
    let usage =
        build(&desk, player, &format!("{names} --tx txd --reset rst --clock 50 --json")).json();
    assert_eq!(usage["flip_flops"], 8);
    assert!(desk.read("out/ports.v").contains(".rst(!reset_n)"));

    build(&desk, player, &format!("{names} --reset none"))
        .assert_fails(2, "no one-bit output `uart_tx` to spare; name one of [txd, unused]");
    build(&desk, player, "--synthesis-only --top other").assert_fails(2, "no module `other`");
    build(&desk, player, "--synthesis-only --top a;b").assert_fails(2, "not a Verilog name");
    desk.run("bitstream --top player", "").assert_fails(2, "--verilog");
}

#[test]
fn a_latch_fails_by_name() {
    let latch = "module top(input a, b, output reg held); always @(*) if (a) held = b; endmodule";
    build(&Desk::new(), latch, "--synthesis-only").assert_fails(1, "latches, on held");
}

#[test]
fn a_syntax_error_shows_its_line() {
    build(&Desk::new(), "module top;\n oops\n", "--synthesis-only").assert_fails(2, "design.v:");
}

#[test]
fn a_board_of_ones_own_is_held_to_its_facts() {
    let desk = Desk::new();
    let facts = include_str!("../../constraints/arty-s7-50.toml");
    let as_windows_saves = facts.replace("brams = 75", "brams = 0").replace('\n', "\r\n");
    desk.write("boards/mine.toml", format!("\u{feff}{as_windows_saves}"));
    build(&desk, COUNTER, "--board boards/mine.toml").assert_fails(2, "boards/arty-s7-50.xdc");
    desk.write("boards/arty-s7-50.xdc", include_str!("../../constraints/arty-s7-50.xdc"));
    build(&desk, COUNTER, "--board boards/mine.toml").assert_fails(1, "choose a smaller design");
    build(&desk, COUNTER, "--board zedboard").assert_fails(2, "arty-s7-50, arty-a7-35");
}

#[test]
fn the_options_choose_the_design() {
    let desk = Desk::new();
    let verilog = |options: &str| desk.run(&format!("verilog --game hex --size 3{options}"), "");
    let usual = verilog(" --profile small").out;
    assert!(usual.starts_with("module top(clock,reset_n,uart_rx,uart_tx,switches,leds);"));
    let slower = verilog(" --profile small --clock 50").out;
    assert_eq!(slower, verilog(" --board ulx3s-85f").out);
    assert_ne!(slower, usual);
    assert_ne!(verilog(" --profile small --baud 9600").out, usual);
    assert_ne!(verilog("").out, usual);
    let large =
        |options: &str| desk.exits(0, &format!("verilog --game hex --size 15{options}")).out;
    assert!(large("") == large(" --profile small"));
    verilog(" --profile large").assert_fails(2, "choose small, medium or full");
}

#[test]
fn the_same_design_gives_the_same_netlist() {
    // Yosys gives threads only to a design that is large enough.
    let verilog = connect6::Design::new(connect6::Profile::SMALL).verilog(Form::Board).unwrap();
    let synthesise = || {
        let desk = Desk::new();
        desk.read(sixfold_flow::synthesise_for_series_7(&verilog, "top", &desk.path("")).unwrap())
    };
    let (first, second) = std::thread::scope(|scope| {
        let first = scope.spawn(synthesise);
        let second = synthesise();
        (first.join().unwrap(), second)
    });
    assert!(first == second, "the netlists differ");
}
