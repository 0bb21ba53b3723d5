//! The player `bitstream:DIR`: what is in `top.bit` does what its Verilog does.

use std::collections::HashSet;
use std::time::Duration;

use sixfold_rules::Line;
use sixfold_sim::board::{Design, Pins, VerilatedBoard};

use super::building::build;
use super::design;
use crate::Desk;

const MEMORIES: &str = include_str!("../../sim/tests/board/memories.v");

/// The first bytes that a design sends at 50 MHz, with eight clocks to a bit.
fn heard(design: Design) -> Vec<u8> {
    assert_eq!(design.clock_hz, 50_000_000);
    let mut board = VerilatedBoard::new(&Design { baud: 6_250_000, ..design }).unwrap();
    Vec::from_iter((0..200).map(|_| board.receive(Duration::from_millis(1)).unwrap().unwrap()))
}

fn heard_from_bits(verilog: &str) -> Vec<u8> {
    let desk = Desk::new();
    build(&desk, verilog, "--clock 50 --json").json();
    heard(Design::from_bitstream(&desk.path("out")).unwrap())
}

#[test]
fn each_shape_of_memory_works_from_its_bits_behind_a_pll() {
    let ports = "output uart_tx, input [2:0] switches, output [3:0] leds\n);\nassign leds = 0;";
    let verilog = MEMORIES.replace("output uart_tx\n);", ports);
    let pins = Pins { panel: false, ..Pins::default() };
    let source = Design {
        verilog: verilog.clone(),
        top: "top".into(),
        pins,
        clock_hz: 50_000_000,
        baud: 0,
        is_trusted: false,
    };
    let expected = heard(source);
    assert!(HashSet::<&u8>::from_iter(&expected).len() > 50, "{expected:?}");
    assert_eq!(heard_from_bits(&verilog), expected);
}

#[test]
fn a_block_ram_gives_noise_only_where_a_collision_is_undefined() {
    // Each RAM writes 0 to the word that it reads, and gives four bits of every byte that is sent.
    let ram = |mode: &str, word: &str| {
        format!(
            "RAMB18E1 #(.WRITE_WIDTH_A(18), .READ_WIDTH_B(18), .WRITE_MODE_A(\"{mode}\")) {mode}(
                .CLKARDCLK(clock), .ENARDEN(1'b1), .ADDRARDADDR(14'd0), .DIADI(16'd0), .WEA(2'd3),
                .CLKBWRCLK(clock), .ENBWREN(1'b1), .ADDRBWRADDR(14'd0), .DOBDO({word}), .RSTRAMB(1'b0));"
        )
    };
    let verilog = format!(
        "module top(input clock, reset_n, uart_rx, input [2:0] switches, output uart_tx, output [3:0] leds);
            wire [15:0] safe, colliding;
            reg [9:0] frame = 10'h3ff;
            reg [6:0] phase = 0;
            {} {}
            always @(posedge clock) begin
                phase <= phase + 1;
                if (phase == 0) frame <= {{1'b1, colliding[3:0], safe[3:0], 1'b0}};
                else if (phase[2:0] == 0) frame <= {{1'b1, frame[9:1]}};
            end
            assign {{uart_tx, leds}} = {{frame[0], 4'd0}};
        endmodule",
        ram("READ_FIRST", "safe"),
        ram("WRITE_FIRST", "colliding")
    );
    let bytes = HashSet::<u8>::from_iter(heard_from_bits(&verilog));
    assert!(bytes.len() > 8 && bytes.iter().all(|byte| byte & 15 == 0), "{bytes:?}");
}

#[test]
fn a_students_bitstream_is_probed_and_a_damaged_one_is_refused() {
    let desk = Desk::new();
    desk.run("probe bitstream:out", "").assert_fails(2, "out/top.bit is not there");
    assert_eq!(desk.run("starter mine", "").code, 0);
    desk.run("bitstream --verilog mine --out out --json", "").json();
    let probed = desk.run("probe bitstream:out --json", "").json();
    assert_eq!(probed["passed"], true);
    assert_eq!(probed["checks"][0]["verdict"], "passed");

    let bits = std::fs::read(desk.path("out/top.bit")).unwrap();
    std::fs::write(desk.path("out/top.bit"), &bits[..bits.len() - 1700]).unwrap();
    desk.run("probe bitstream:out", "").assert_fails(2, "top.bit is not a whole bitstream");
}

#[test]
fn two_luts_in_one_site_are_no_loop() {
    // This memory leaves the design to nextpnr's placers, which pair LUTs up.
    let logic = "
        RAM64X1D it(.WCLK(clock), .WE(in[0]), .D(in[1]), .A0(in[2]), .DPRA0(in[3]), .DPO(out[0]));
        genvar i;
        for (i = 1; i < 64; i = i + 1) begin : chain
            LUT2 #(.INIT(4'h6)) it(.I0(out[i-1]), .I1(in[i]), .O(out[i]));
        end";
    build(&Desk::new(), &design(logic), "--clock 10 --json").json();
}

#[test]
fn a_clock_of_the_designs_own_is_held_to_its_rate() {
    let logic = "
        wire feedback, made, fast;
        PLLE2_ADV #(.CLKFBOUT_MULT(12), .CLKOUT0_DIVIDE(2), .COMPENSATION(\"INTERNAL\"))
            pll(.CLKIN1(clock), .CLKFBOUT(feedback), .CLKFBIN(feedback), .CLKOUT0(made));
        BUFG buffer(.I(made), .O(fast));
        reg [63:0] count;
        always @(posedge fast) count <= count + 1;
        assign out = count;";
    let desk = Desk::new();
    build(&desk, &design(logic), "--json").assert_fails(1, "timing is not met");
    assert!(desk.read("out/critical-path.txt").contains("It has 0.17 of a period"));
}
