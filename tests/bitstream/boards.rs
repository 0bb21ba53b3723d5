//! Boards and designs as other people write them: their pin files, buttons and buses.

use super::building::build;
use crate::Desk;

const ARTY: &str = include_str!("../../constraints/arty-s7-50.toml");
const ARTY_PINS: &str = include_str!("../../constraints/arty-s7-50.xdc");

/// It sends the level of `KEY[1]`, as long as its other keys are low.
const KEYS: &str = "module player(input clock, uart_rx, input [3:0] KEY, output [1:0] GPIO);
    reg [1:0] level;
    always @(posedge clock) level <= {level[0], KEY[1] & !KEY[0] & !KEY[3:2]};
    assign GPIO = {level[1], uart_rx};
endmodule";

#[test]
fn a_vendors_pin_file_and_a_button_that_is_high_reach_one_bit_of_a_bus() {
    let desk = Desk::new();
    desk.write("mine.toml", ARTY.replace("loader", "reset = \"high\"\nloader"));
    let as_digilent_spells =
        ARTY_PINS.replace("[get_ports {", "[get_ports { ").replace("}]\n", " }]; #Sch=a[0]\r\n");
    desk.write("arty-s7-50.xdc", &as_digilent_spells);
    let options = "--board mine.toml --reset-n KEY[1] --tx GPIO[1] --json";
    build(&desk, KEYS, options).assert_fails(2, "must go to the port `reset`");

    desk.write("arty-s7-50.xdc", as_digilent_spells.replace("reset_n", "reset"));
    assert_eq!(build(&desk, KEYS, options).json()["flip_flops"], 2);
    assert!(desk.read("out/top.xdc").contains("C18 IOSTANDARD LVCMOS33} [get_ports {reset}]\n"));

    // Two clocks after the button is at a level, the design sends the other.
    let prove = "sat -seq 3 -set reset 1 -prove-skip 2 -prove uart_tx 0 -verify; \
                 sat -seq 3 -set reset 0 -prove-skip 2 -prove uart_tx 1 -verify";
    let mut yosys = sixfold_flow::tools::YOSYS.command().unwrap();
    let script = format!("read_verilog top.v ports.v; prep -flatten -top button_top; {prove}");
    let output = yosys.args(["-q", "-p", &script]).current_dir(desk.path("out")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_bit_that_the_bus_lacks_is_refused_with_those_that_it_has() {
    build(&Desk::new(), KEYS, "--synthesis-only --reset-n KEY[4] --tx GPIO[1]")
        .assert_fails(2, "`KEY[4]` to spare; name one of [KEY[0] to KEY[3]]");
}
