//! The memories of a netlist do what the Verilog's do, from their initial contents on.

use std::collections::HashSet;

use sixfold_sim::board::{Design, Pins, VerilatedBoard};

use crate::host::Host;

#[test]
fn each_shape_of_memory_survives_synthesis() {
    let source = Design {
        verilog: include_str!("memories.v").into(),
        top: "top".into(),
        pins: Pins { panel: false, ..Pins::default() },
        clock_hz: 8_000_000,
        baud: 1_000_000,
        is_trusted: false,
    };
    let netlist = source.synthesised().unwrap();
    assert_eq!(netlist.verilog.matches("RAMB18E1 #(").count(), 8);
    assert!(netlist.verilog.contains(r#".RAM_MODE("SDP")"#));

    let [expected, heard] = [source, netlist].map(|it| VerilatedBoard::new(&it).unwrap().wait(200));
    assert!(HashSet::<&u8>::from_iter(&expected).len() > 50, "{expected:?}");
    assert_eq!(heard, expected);
}
