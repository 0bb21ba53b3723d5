//! Shows that a slow path through each listed cell lowers the Fmax. It routes seventeen designs,
//! so it is run by hand, as `docs/internals/flow.md` says, when the list or nextpnr changes.
//!
//! Each design has one slow path: out of a register or memory, along a chain of LUTs, and into
//! another. If a cell on it were not timed, the path would be lost and the clock met.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::folder::read_json;
use crate::netlist::{Netlist, kind};
use crate::synthesis::NETLIST;
use crate::{Board, Build, Error};

const SLOW: usize = 60;

/// The types that it must be made of, and Verilog from `d` to `q`. `in` comes from registers, and
/// `pads` from pins, which start no timed path.
type Stage = (&'static str, String);

fn flip_flop(kind: &'static str, control: &str) -> Stage {
    (kind, format!("{kind} it(.C(clock), .CE(in[0]), .{control}(in[1]), .D(d), .Q(q));"))
}

/// The slow path takes the word's top bit. A LUT RAM's output then depends only on its write clock.
fn memory(kind: &'static str, width: usize, address_bits: usize) -> Stage {
    let (top, address) = (width - 1, address_bits - 1);
    let (style, read) = if address_bits > 7 {
        ("block", "always @(posedge clock) word <=")
    } else {
        ("distributed", "always @(*) word =")
    };
    let verilog = format!(
        "(* ram_style = \"{style}\" *) reg [{top}:0] words[0:{}];
        reg [{top}:0] word;
        always @(posedge clock) if (in[0]) words[in[{address_bits}:1]] <= {{d, in[63:28]}} >> {};
        {read} words[pads[{address}:0]];
        assign {{q, rest}} = {{word, {}'d0}};",
        (1 << address_bits) - 1,
        37 - width,
        37 - width
    );
    (kind, verilog)
}

/// The stages that hold state, and the logic, all in series. `link` is one LUT of the chain.
fn check(board: &str, clocked: &[Stage], logic: &[Stage], link: &str) {
    let facts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../constraints").join(board);
    let read = |path: &Path| fs::read_to_string(path).map_err(Error::file(path));
    let pins = |name: &str| read(&facts.with_file_name(name));
    let board = Board::parse(&read(&facts).unwrap(), pins).unwrap();
    let kinds =
        |stages: &[Stage]| BTreeSet::from_iter(stages.iter().flat_map(|it| it.0.split(' ')));
    let listed = BTreeSet::from_iter(super::timed(board.chip.family));
    assert_eq!(&kinds(clocked) | &kinds(logic), listed, "each listed type needs a stage");

    let fmax = |stages: &[Stage]| {
        let (fmax, built) = route(&board, stages);
        assert!(
            kinds(stages).iter().all(|&kind| kind.is_empty() || built.contains(kind)),
            "{built:?}"
        );
        fmax
    };
    let logic_and_registers = logic.iter().flat_map(|stage| [stage.clone(), clocked[0].clone()]);
    let registers = clocked.iter().flat_map(|stage| [stage.clone(), clocked[0].clone()]);
    let usual = fmax(&Vec::from_iter(registers.chain(logic_and_registers)));
    println!("{usual:7.1} MHz  every type, and no slow path");

    let chain = vec![("", link.to_owned()); SLOW];
    let lowers = |before: &Stage, between: &[Stage], after: &Stage| {
        let path = [std::slice::from_ref(before), &chain, between, std::slice::from_ref(after)];
        let slow = fmax(&path.concat());
        let through =
            String::from_iter(between.iter().map(|stage| format!(", through {}", stage.0)));
        println!("{slow:7.1} MHz  out of {}{through}, into {}", before.0, after.0);
        assert!(slow < usual / 2.0);
    };
    lowers(&clocked[0], logic, &clocked[0]);
    for (before, after) in clocked.iter().zip(clocked.iter().cycle().skip(1)) {
        lowers(before, &[], after);
    }
}

/// The Fmax of the stages in series, and the types of cell that they became.
fn route(board: &Board, stages: &[Stage]) -> (f64, BTreeSet<String>) {
    let (mut modules, mut instances) = (String::new(), String::new());
    for (n, (_, verilog)) in stages.iter().enumerate() {
        modules += &format!(
            "module stage{n}(input clock, d, input [63:0] in, input [9:0] pads,
                output q, output [35:0] rest); {verilog} endmodule\n"
        );
        let rest = if verilog.contains("rest") { format!("rests[{n}]") } else { String::new() };
        instances +=
            &format!("stage{n} s{n}(clock, line[{n}], in, pads, line[{}], {rest});\n", n + 1);
        if !rest.is_empty() {
            instances += &format!(
                "(* keep *) reg [35:0] kept{n}; always @(posedge clock) kept{n} <= {rest};\n"
            );
        }
    }
    let count = stages.len();
    let verilog = format!(
        "{modules}module top(input clock, reset_n, uart_rx, input [2:0] switches,
                             output uart_tx, output [3:0] leds);
            reg [63:0] in;
            always @(posedge clock) in <= {{in, uart_rx}} ^ {{64{{reset_n}}}};
            wire [9:0] pads = {{2{{switches, uart_rx, reset_n}}}};
            wire [35:0] rests[0:{count}];
            wire [{count}:0] line;
            assign line[0] = in[20], uart_tx = line[{count}], leds = 0;
            {instances}
        endmodule"
    );

    let folder = tempfile::tempdir().unwrap();
    let (folder, clock_mhz) = (folder.path(), board.oscillator_mhz);
    let fmax = match (Build { verilog: &verilog, board, clock_mhz, seed: 1, folder }).run(|_| {}) {
        Ok(report) => report.fmax_mhz,
        Err(error) => {
            let error = error.to_string();
            let figure = error.split("Fmax is ").nth(1).and_then(|rest| rest.split(' ').next());
            figure.unwrap_or_else(|| panic!("{error}")).parse().unwrap()
        }
    };
    let netlist = Netlist::new(read_json(&folder.join(NETLIST)).unwrap(), "top").unwrap();
    (fmax, netlist.cells().values().map(|cell| kind(cell).to_owned()).collect())
}

#[test]
#[ignore = "routes twelve designs"]
fn on_a_spartan_7() {
    let clocked = [
        flip_flop("FDRE", "R"),
        flip_flop("FDSE", "S"),
        flip_flop("FDCE", "CLR"),
        flip_flop("FDPE", "PRE"),
        memory("RAM32M", 6, 5),
        memory("RAM64M", 3, 6),
        ("RAM64X1D", "RAM64X1D it(.WCLK(clock), .WE(in[0]), .D(d), .DPO(q), .A0(in[1]), .A1(in[2]), .A2(in[3]), .A3(in[4]), .A4(in[5]), .A5(in[6]), .DPRA0(pads[0]), .DPRA1(pads[1]), .DPRA2(pads[2]), .DPRA3(pads[3]), .DPRA4(pads[4]), .DPRA5(pads[5]));".into()),
        ("RAM128X1D", "RAM128X1D it(.WCLK(clock), .WE(in[0]), .D(d), .DPO(q), .A(in[7:1]), .DPRA(pads[6:0]));".into()),
        memory("RAMB18E1", 18, 10),
        memory("RAMB18E1", 36, 9),
    ];
    let lut = |kind: &'static str, inputs: usize| {
        let others = String::from_iter((1..inputs).map(|pin| format!(".I{pin}(in[{pin}]), ")));
        let parity = 0x6996_9669_9669_6996_u64 & u64::MAX >> (64 - (1 << inputs));
        (kind, format!("{kind} #(.INIT(64'h{parity:x})) it(.I0(d), {others}.O(q));"))
    };
    let luts = ["LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6"].into_iter().zip(1..);
    let mut logic = Vec::from_iter(luts.map(|(kind, inputs)| lut(kind, inputs)));
    logic.extend([
        ("INV", "INV it(.I(d), .O(q));".into()),
        (
            "MUXF7 MUXF8",
            "wire a, b;
            MUXF7 first(.I0(d), .I1(in[0]), .S(in[1]), .O(a));
            MUXF7 second(.I0(in[2]), .I1(in[3]), .S(in[1]), .O(b));
            MUXF8 it(.I0(a), .I1(b), .S(in[4]), .O(q));"
                .into(),
        ),
        (
            "CARRY4",
            "wire [3:0] a, b; assign q = b[3];
            CARRY4 by_s(.CI(1'b0), .CYINIT(1'b0), .DI(in[3:0]), .S({in[6:4], d}), .O(a));
            CARRY4 by_di(.CI(1'b0), .CYINIT(1'b0), .DI({in[2:0], a[3]}), .S(in[7:4]), .O(b));"
                .into(),
        ),
    ]);
    check("arty-s7-50.toml", &clocked, &logic, &lut("LUT2", 2).1);
}

#[test]
#[ignore = "routes five designs"]
fn on_an_ecp5() {
    let lut = |name: &str, input: &str| {
        format!(
            "wire {name}; LUT4 #(.INIT(16'h6996)) {name}_lut(.A({input}), .B(in[0]), .C(in[1]), .D(in[2]), .Z({name}));"
        )
    };
    let link = lut("a", "d") + "assign q = a;";
    let clocked = [
        ("TRELLIS_FF", "reg it; always @(posedge clock) it <= d; assign q = it;".into()),
        memory("TRELLIS_DPR16X4", 4, 4),
        memory("DP16KD", 18, 10),
    ];
    let luts = [lut("a", "d"), lut("b", "in[3]"), lut("c", "in[4]"), lut("e", "in[5]")].concat();
    let logic = [
        (
            "LUT4 PFUMX L6MUX21",
            luts + "wire f, g;
                PFUMX first(.ALUT(a), .BLUT(b), .C0(in[6]), .Z(f));
                PFUMX second(.ALUT(c), .BLUT(e), .C0(in[6]), .Z(g));
                L6MUX21 it(.D0(f), .D1(g), .SD(in[7]), .Z(q));",
        ),
        ("CCU2C", "wire [15:0] sum = {in[14:0], d} + in[31:16]; assign q = sum[15];".into()),
        (
            "MULT18X18D",
            "wire [15:0] product = {in[6:0], d} * in[15:8]; assign q = product[15];".into(),
        ),
    ];
    check("ulx3s-85f.toml", &clocked, &logic, &link);
}
