//! The Verilator harness, on a design that is not ours.

use std::time::Duration;

use sixfold_rules::Line;
use sixfold_sim::board::{Design, Pins, Recording, ResetPin, SimulatedBoard, VerilatedBoard};

/// A wire from input to output, one clock long, that gives up after 0.1 s without a reset.
const LOOPBACK: &str = "
module echo(input clk, input rst, input serial_in, output reg serial_out = 1, input unused);
  reg [31:0] age = 0;
  always @(posedge clk) begin
    serial_out <= serial_in;
    age <= rst ? 0 : age + 1;
    if (age == 100000) $finish;
  end
endmodule
";

fn loopback() -> Design {
    let pins = Pins {
        clock: "clk".into(),
        rx: "serial_in".into(),
        tx: "serial_out".into(),
        reset: Some(ResetPin::ActiveHigh("rst".into())),
        panel: false,
    };
    Design {
        verilog: LOOPBACK.into(),
        top: "echo".into(),
        pins,
        clock_hz: 1_000_000,
        baud: 115_200,
        is_trusted: false,
    }
}

fn refusal(design: &Design) -> String {
    VerilatedBoard::new(design).err().expect("the design is refused").to_string()
}

#[test]
fn bytes_cross_the_pins_in_their_own_time() {
    let mut board = VerilatedBoard::new(&loopback()).unwrap();
    let (bytes, before) = (Vec::from_iter(0..=255), board.clock().now());
    board.send(&bytes).unwrap();
    assert_eq!((board.clock().now() - before).as_micros(), 256 * 10 * 1_000_000 / 115_200);
    let echo: Vec<u8> = std::iter::from_fn(|| board.receive(Duration::ZERO).unwrap()).collect();
    assert_eq!(echo, bytes);
}

#[test]
fn silence_ends_at_the_deadline() {
    let mut board = VerilatedBoard::new(&loopback()).unwrap();
    assert_eq!(board.receive(Duration::from_millis(50)).unwrap(), None);
    assert_eq!((board.clock().now(), board.cycles()), (Duration::from_millis(50), 50_000));
}

#[test]
fn a_design_that_stops_is_an_error_and_reset_reaches_it() {
    let mut board = VerilatedBoard::new(&loopback()).unwrap();
    board.run(90_000).unwrap();
    board.reset().unwrap();
    board.run(90_000).unwrap();
    let error = board.run(90_000).unwrap_err();
    assert_eq!(error.to_string(), "the simulated design stopped: design.v:7: it called $finish");
}

#[test]
fn a_waveform_holds_the_design_s_signals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("echo.vcd");
    VerilatedBoard::with_waveform(&loopback(), &path).unwrap().send(b"U").unwrap();
    let waveform = std::fs::read_to_string(path).unwrap();
    assert!(waveform.contains(" serial_out ") && waveform.contains("\n#2100000000\n"));
}

#[test]
fn an_array_s_name_records_all_its_copies() {
    let copies = "stage lanes$0(clk), lanes$1(clk), lanes_after(clk);\n  reg [31:0] age";
    let verilog = LOOPBACK.replace("reg [31:0] age", copies)
        + "module stage(input clk); reg tick = 0; always @(posedge clk) tick <= !tick; endmodule";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lanes.vcd");
    let recording = Recording { blocks: vec!["lanes".into()], ..Recording::new(&path) };
    VerilatedBoard::recording(&Design { verilog, ..loopback() }, recording).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap().matches(" tick ").count(), 2);
}

#[test]
fn a_block_is_known_by_its_whole_path() {
    let verilog = LOOPBACK.replace("reg [31:0] age", "pair left(clk), right(clk); reg [31:0] age")
        + "module pair(input clk); /*verilator no_inline_module*/ stage first(clk); endmodule
           module stage(input clk); reg tick = 0; always @(posedge clk) tick <= !tick; endmodule";
    let design = Design { verilog, ..loopback() };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blocks.vcd");
    let record = |blocks: [&str; 2]| {
        let blocks = blocks.map(String::from).into();
        VerilatedBoard::recording(&design, Recording { blocks, ..Recording::new(&path) }).map(drop)
    };
    record(["left.first", "right"]).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap().matches(" tick ").count(), 2);
    for wrong in ["first", "first.left", "left.left"] {
        let refusal = record(["left.first", wrong]).unwrap_err().to_string();
        assert!(refusal.contains(&format!("has no block {wrong};")), "{refusal}");
    }
}

#[test]
fn mistakes_in_a_design_are_named() {
    let mut design = loopback();
    design.pins.rx = "rxd".into();
    assert!(refusal(&design).contains("rxd"));
    design.pins.rx = "a), .b(c".into();
    assert!(refusal(&design).contains("is not a Verilog name"));
    assert!(refusal(&Design { top: "absent".into(), ..loopback() }).contains("absent"));
    assert!(refusal(&Design { clock_hz: 9600, ..loopback() }).contains("cannot carry"));
}

#[test]
fn xilinx_s_cells_have_models_and_a_pin_may_be_one_bit_of_a_bus() {
    let reset = Some(ResetPin::ActiveLow("KEY[1]".into()));
    let (clock, rx, tx) = ("pad".into(), "GPIO[2]".into(), "LED[1]".into());
    let pins = Pins { clock, rx, tx, reset, panel: false };
    let (verilog, top) = (include_str!("cells.v").into(), "top".into());
    let mut design = Design { verilog, top, pins, ..loopback() };
    let mut board = VerilatedBoard::new(&design).unwrap();
    board.send(b"U").unwrap();
    assert_eq!(board.receive(Duration::from_millis(50)).unwrap(), Some(b'U'));

    design.pins.rx = "GPIO[0]".into();
    assert!(refusal(&design).contains("GPIO has no bit 0"));
    design.pins.rx = "GPIO[2]".into();
    design.verilog = design.verilog.replace(".READ_WIDTH_A(18)", ".DOA_REG(1)");
    assert!(refusal(&design).contains("RAMB18E1 has no DOA_REG"));
    design.verilog = design.verilog.replace("RAMB18E1", "RAMB36E1");
    assert!(refusal(&design).contains("no model of Xilinx's RAMB36E1"));
}

#[test]
fn a_restart_forgets_what_a_reset_does_not() {
    let mut design = loopback();
    design.verilog = design.verilog.replace("rst ? 0 : age + 1", "age + 1");
    let mut board = VerilatedBoard::new(&design).unwrap();
    board.send(b"U").unwrap();
    assert!(board.run(100_000).is_err());
    board.restart().unwrap();
    board.run(90_000).unwrap();
}
