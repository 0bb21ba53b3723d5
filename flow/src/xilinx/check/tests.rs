//! These run the real tools, on designs that take seconds.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::backend::Backend;
use crate::folder::Folder;
use crate::timing::{Corner, Graph, Timing};
use crate::xilinx::frames::Frames;
use crate::xilinx::{FASM, Series7, assemble, bits, router};
use crate::{Board, Build, Error, routing};

fn arty() -> Board {
    let read = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../constraints").join(name);
        fs::read_to_string(&path).map_err(Error::file(&path))
    };
    Board::parse(&read("arty-s7-50.toml").unwrap(), read).unwrap()
}

/// What the check says of some bits, a line for each thing.
fn complaints(backend: &Series7, intent: &super::Intent, frames: &Frames) -> String {
    match bits::decode(&backend.chip, frames) {
        Ok((circuit, _)) => intent.differences(&circuit).join("\n"),
        Err(error) => error.to_string(),
    }
}

/// Changes the first line that has all of these words.
fn edited(fasm: &str, words: &[&str], edit: impl Fn(&str) -> String) -> String {
    let line = fasm.lines().find(|line| words.iter().all(|word| line.contains(word)));
    let line = line.unwrap_or_else(|| panic!("no line has {words:?}"));
    fasm.replace(&format!("{line}\n"), &format!("{}\n", edit(line)))
}

fn with_highest_bit_flipped(line: &str) -> String {
    let (name, bits) = line.split_once("'b").unwrap();
    format!("{name}'b{}{}", if bits.starts_with('0') { 1 } else { 0 }, &bits[1..])
}

/// The figures of Vivado's reports for the -1 grade.
fn assert_delays_are_vivados(graph: &Graph) {
    let registers = graph.points.iter().filter(|point| point.name.ends_with("FF"));
    let to_output =
        BTreeSet::from_iter(registers.map(|point| point.launch.unwrap().1.most(Corner::Slow)));
    assert!(
        to_output.contains(&456) && to_output.is_subset(&[419, 456, 478, 518].into()),
        "{to_output:?}"
    );

    let from_own_lut = graph.checks.iter().filter(|check| {
        check.name.replace("FF, pin D", "6LUT") == graph.points[check.data.from].name
    });
    let setups =
        from_own_lut.map(|check| (check.data.delay + check.window.setup).most(Corner::Slow));
    let setups = BTreeSet::from_iter(setups);
    let vivados = [-81, -79, -77, -32, -31, -29];
    let is_vivados = |setup: &i32| vivados.iter().any(|other: &i32| other.abs_diff(*setup) <= 2);
    assert!(!setups.is_empty() && setups.iter().all(is_vivados), "{setups:?}");
}

#[test]
fn a_planted_fault_of_each_kind_is_found() {
    let (scratch, board) = (tempfile::tempdir().unwrap(), arty());
    let verilog = include_str!("../../../tests/fixtures/sampler.v");
    Build { verilog, board: &board, clock_mhz: 90, seed: 1, folder: scratch.path() }
        .run(|_| {})
        .unwrap();
    let (folder, backend) =
        (Folder::create(scratch.path()).unwrap(), Series7::find(&board).unwrap());
    let (fasm, intent) = (folder.read(FASM).unwrap(), backend.intent(&folder).unwrap());
    let frames = |fasm: &str| assemble::assemble(fasm, &backend.chip.database).unwrap();
    let expect = |frames: Frames, complaint: &str| {
        let found = complaints(&backend, &intent, &frames);
        assert!(found.contains(complaint), "expected `{complaint}`, and found:\n{found}");
    };

    let (circuit, graph) = bits::decode(&backend.chip, &frames(&fasm)).unwrap();
    assert_eq!(intent.differences(&circuit), [""; 0]);
    assert_delays_are_vivados(&graph);

    let wide = circuit.gates.iter().find(|gate| gate.inputs.len() == 6 && !gate.has_state).unwrap();
    let memory = circuit.lut_rams.iter().find(|ram| ram.address.len() == 6).unwrap();
    for (gate, complaint) in
        [(wide, "in its logic"), (&circuit.gates[memory.output], "in its contents")]
    {
        // From a place such as `CLBLM_L_X10Y10/SLICE_X0Y0.A6LUT`.
        let (tile, part) = gate.place.split_once("/SLICE").unwrap();
        let words = [&format!("{tile}."), &*format!("{}.{}LUT.INIT", &part[..3], &part[6..7])];
        expect(frames(&edited(&fasm, &words, with_highest_bit_flipped)), complaint);
    }
    for (words, complaint) in [
        (&["RAMB18_Y", ".INIT_00"][..], "differs in its contents"),
        (&["CLKOUT0_CLKOUT1_HIGH_TIME"], "for its divider of CLKOUT0"),
    ] {
        expect(frames(&edited(&fasm, words, with_highest_bit_flipped)), complaint);
    }
    for (words, complaint) in [
        (&["FF.ZINI"][..], "has 1 for its first value, and not 0"),
        (&["FF.ZRST"], "has 1 for its reset value, and not 0"),
        (&["CEUSEDMUX"], "differs in its enable"),
        (&["SRUSEDMUX"], "differs in its reset"),
        (&[".IMUX", ".LOGIC_OUTS"], "differs in its"),
        (&["CARRY4.BCY0"], "differs in its"),
        (&["WRITE_MODE_A_READ_FIRST"], "has WriteFirst for its port A's write mode"),
        (&["WRITE_WIDTH_A_9"], "has 1 for its port A's write width, and not 9"),
        (&["OQUSED"], "differs in its level"),
        (&["ENABLE_BUFFER"], "differs in its"),
        (&["BUFHCE", "IN_USE"], "clock"),
    ] {
        expect(frames(&edited(&fasm, words, |_| String::new())), complaint);
    }
    for (old, new, complaint) in [
        (".NOCLKINV", ".CLKINV", "has falling for its clock edge"),
        ("LVCMOS33_LVTTL.DRIVE.I12_I8", "LVCMOS18.DRIVE.I12_I8", "is not set up for LVCMOS33"),
    ] {
        expect(frames(&fasm.replace(old, new)), complaint);
    }
    let mut stray = frames(&fasm);
    stray.include(0x00ff_0000);
    stray.put(0x00ff_0000, 7, true).unwrap();
    expect(stray, "sets bit_00ff0000_000_07, which has no known meaning");
}

#[test]
fn without_its_repair_each_known_miscompile_is_found() {
    let (scratch, board) = (tempfile::tempdir().unwrap(), arty());
    let verilog = include_str!("../../../tests/fixtures/misbuilt.v");
    // The refusal leaves Yosys's own netlist in the folder, and nextpnr's own FASM is assembled.
    let build = Build { verilog, board: &board, clock_mhz: 100, seed: 1, folder: scratch.path() };
    assert!(matches!(build.synthesise(), Err(Error::Check(_))));
    let (folder, backend) =
        (Folder::create(scratch.path()).unwrap(), Series7::find(&board).unwrap());
    assert!(routing::run(&backend as &dyn Backend, 100, 1, &folder).unwrap());
    let frames = assemble::assemble(&folder.read(FASM).unwrap(), &backend.chip.database).unwrap();

    let found = complaints(&backend, &backend.intent(&folder).unwrap(), &frames);
    for (cell, complaint) in [
        ("times_nine ", "has false for its tuning"),
        ("narrow ", "has true for its tuning"),
        ("out[", "differs in its logic"),
        ("high ", "has 0 for its first value, and not 1"),
        ("uart_tx ", "differs in its output enable"),
        ("deep ", "differs in its contents"),
        ("shallow ", "differs in its contents"),
        ("registered ", "has an output register"),
        ("preset ", "differs in its port A's write enable"),
        ("preset ", "has 0 for its port A's reset value, and not 5"),
        ("preset ", "has 0 for its port A's first value, and not 6"),
    ] {
        let is_it = |line: &str| line.starts_with(cell) && line.contains(complaint);
        assert!(found.lines().any(is_it), "expected `{cell}… {complaint}`, and found:\n{found}");
    }
}

#[test]
fn routing_again_is_quicker_and_keeps_the_logic() {
    let (scratch, board) = (tempfile::tempdir().unwrap(), arty());
    let verilog = "module top(input clock, reset_n, uart_rx, input [2:0] switches,
                              output uart_tx, output [3:0] leds);
        reg [23:0] factors, product;
        always @(posedge clock) begin
            factors <= {factors, uart_rx};
            product <= factors[23:12] * factors[11:0];
        end
        assign {uart_tx, leds} = product[23:19];
    endmodule";
    let build = Build { verilog, board: &board, clock_mhz: 100, seed: 1, folder: scratch.path() };
    build.synthesise().unwrap();
    let (folder, backend) =
        (Folder::create(scratch.path()).unwrap(), Series7::find(&board).unwrap());
    assert!(routing::run(&backend as &dyn Backend, 100, 1, &folder).unwrap());
    let decoded = |fasm: &str| {
        let frames = assemble::assemble(fasm, &backend.chip.database).unwrap();
        bits::decode(&backend.chip, &frames).unwrap()
    };

    let first = folder.read(FASM).unwrap();
    let (circuit, graph) = decoded(&first);
    let before = Timing::of(&graph).unwrap();
    let (rerouted, graph) = decoded(&router::improve(&first, &backend.chip, graph).unwrap());
    let after = Timing::of(&graph).unwrap();
    assert!(after.holds() && after.fmax_mhz() > 1.03 * before.fmax_mhz(), "{before}{after}");
    let intent = backend.intent(&folder).unwrap();
    assert_eq!(intent.differences(&rerouted), intent.differences(&circuit));
}
