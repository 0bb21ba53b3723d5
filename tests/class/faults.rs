//! For each check of the probe, a design with the fault that it is there to catch. The two checks
//! that need frames have mock boards in the referee's own tests.

use super::checks;
use crate::Desk;

#[test]
fn each_check_catches_its_faulty_design() {
    for (check, file, old, new) in [
        ("plays-light", "protocol.v", r#" || heard == "L""#, ""),
        ("plays-dark", "protocol.v", " && !opening", ""),
        ("second-game", "top.v", ".clear(clear || reset)", ".clear(reset)"),
        ("takes-a-win", "weights.hex", "fffff", "00000"),
        ("blocks-a-four", "weights.hex", "00006 00028 00060 08000 08000", "0 0 0 0 0"),
        ("edges", "board.v", "row <= `SIZE", "row < `SIZE"),
        ("time", "connect6.vh", "", ""),
    ] {
        let desk = Desk::new();
        desk.quick_starter("faulty");
        desk.edit(&format!("faulty/{file}"), old, new);
        let time = if check == "time" { "3ms" } else { "10ms" };
        let report = desk.json(1, &format!("probe verilog:faulty,clock=10,time={time}"));
        assert_eq!(checks(&report, "failed").first(), Some(&check), "{report:#}");
    }
}

#[test]
fn each_check_catches_its_faulty_entry() {
    let desk = Desk::new();
    let entry = |wrong: &str| {
        format!(
            "void team(int pass[][14], int color, int temp[2]) {{
                 do {{ temp[0] = rand() % 14; temp[1] = rand() % 14; }} while (pass[temp[0]][temp[1]]);
                 if (color == {wrong}) temp[0] = 14;
             }}"
        )
    };
    for (check, source) in [
        ("contest-rules", "void team(int color) {}".to_owned()),
        ("plays-blue", entry("blue")),
        ("plays-green", entry("green")),
    ] {
        desk.write("team.c", source);
        assert_eq!(checks(&desk.json(1, "probe c:team.c,time=none --game hex"), "failed"), [check]);
    }
}

#[test]
fn a_loop_that_never_ends_stops_the_design_and_not_the_referee() {
    let desk = Desk::new();
    let design = "module top(input clock, reset_n, uart_rx, output reg uart_tx);
        reg [4:0] i;
        always @(posedge clock) if (!uart_rx) for (i = 0; i < 32; i = i + 1) uart_tx = !uart_tx;
    endmodule";
    desk.write("loop.v", design);
    desk.refuses("match verilog:loop.v house --out s", "a loop never ends");
}
