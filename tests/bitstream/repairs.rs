//! What the open Xilinx tools would leave untimed or build wrongly is avoided, mended or refused.

use serde_json::Value;

use super::building::build;
use super::design;
use crate::Desk;

/// The cells of one type in the netlist that went to nextpnr.
fn cells(desk: &Desk, kind: &str) -> Vec<Value> {
    let netlist: Value = desk.read("out/top.json").parse().unwrap();
    let modules = netlist["modules"].as_object().unwrap().values();
    let cells = modules.filter_map(|module| module["cells"].as_object()).flat_map(|it| it.values());
    cells.filter(|cell| cell["type"] == kind).cloned().collect()
}

#[test]
fn a_cell_that_is_untimed_or_would_be_misbuilt_is_refused_with_its_cure() {
    for (instance, complaint) in [
        (
            "RAMB36E1 mine(.CLKARDCLK(clock), .DOADO(out));",
            "mine is a RAMB36E1, which is not among the cells that the flow times; write the memory",
        ),
        (
            "RAMB18E1 #(.SRVAL_B(5)) mine(.CLKARDCLK(clock), .DOADO(out));",
            "mine is a RAMB18E1 whose SRVAL_B nextpnr would build as zero; make it zero",
        ),
        (
            "RAMB18E1 #(.DOA_REG(1)) mine(.CLKARDCLK(clock), .DOADO(out));",
            "mine has an output register",
        ),
        (
            "RAM32M #(.INIT_C(64'd2)) mine(.WCLK(clock), .ADDRC(in), .DOC(out));",
            "mine is a RAM32M whose INIT_C",
        ),
        ("PLLE2_ADV #(.BANDWIDTH(\"LOW\")) mine(.CLKIN1(clock), .LOCKED(out));", "low BANDWIDTH"),
    ] {
        build(&Desk::new(), &design(instance), "--synthesis-only").assert_fails(1, complaint);
    }
    let arithmetic = design("ALU54B mine(.A0(in[0]), .R0(out[0]));");
    build(&Desk::new(), &arithmetic, "--synthesis-only --board ulx3s-85f")
        .assert_fails(1, "mine is a ALU54B");
}

#[test]
fn memories_are_mapped_to_cells_that_are_timed_and_start_at_zero() {
    // Left to itself, Yosys makes a RAMB36E1 with a SRVAL and an INIT_B, and a RAM256X1S.
    let memories = "
        reg [35:0] wide[0:1023];
        reg [35:0] word = 36'h5;
        reg single[0:255];
        always @(posedge clock) begin
            if (in[0]) wide[in[10:1]] <= in[46:11];
            word <= in[47] ? 36'h3 : wide[in[57:48]];
            if (in[1]) single[in[9:2]] <= in[10];
        end
        assign out = {word, single[in[9:2]]};";
    let desk = Desk::new();
    let usage = build(&desk, &design(memories), "--synthesis-only --json").json();
    assert_eq!(cells(&desk, "RAMB18E1").len(), 2);
    assert!(usage["flip_flops"].as_u64().unwrap() < 256, "`single` is not a LUT RAM: {usage}");
}

#[test]
fn the_pll_a_lut_ram_and_a_lut_are_mended() {
    let logic = "
        reg [2:0] words[0:31];
        integer i;
        initial for (i = 0; i < 32; i = i + 1) words[i] = i == 3 || i == 20 || i == 21 ? 3'd2 : 3'd0;
        always @(posedge clock) if (in[0]) words[in[5:1]] <= in[8:6];
        assign out[2:0] = words[in[13:9]];
        LUT4 #(.INIT(16'h8421)) twice(.I0(in[14]), .I1(in[15]), .I2(in[14]), .I3(in[16]), .O(out[3]));";
    let desk = Desk::new();
    build(&desk, &design(logic), "--clock 90 --json").json();

    let fasm = desk.read("out/top.fasm");
    assert!(desk.read("out/pll.v").contains(".CLKFBOUT_MULT(9)"));
    assert!(fasm.contains(".TABLE[9:0] = 10'b1111110100"));
    assert!(fasm.contains(".LKTABLE[39:0] = 40'b1100111001"));

    let contents = format!("LUT.INIT[63:0] = 64'b{:064b}", 1 << 3 | 1 << 20 | 1 << 21);
    assert!(fasm.contains(&contents));

    let tables = cells(&desk, "LUT3").into_iter().map(|lut| lut["parameters"]["INIT"].clone());
    assert!(Vec::from_iter(tables).contains(&"11000011".into()));
}
