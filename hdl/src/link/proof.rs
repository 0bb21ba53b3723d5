//! Proves the properties in `formal/` of emitted Verilog, with Yosys.

use std::fs;
use std::path::Path;
use std::process::Command;

use rust_hdl::prelude::Block;

use crate::verilog::emit;

/// Long inductions are slow, so properties come with the invariants that make theirs short.
const MOST_STEPS: usize = 8;

/// Whether the assertions of the module `properties` in `formal/FILE` hold for `block` for ever,
/// by induction from power-up. The properties see the block as `top`, with the signals that are
/// named in `inner` as further outputs. `Err` holds the end of Yosys's log.
pub(crate) fn prove(block: impl Block, inner: &[&str], file: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let properties = Path::new(env!("CARGO_MANIFEST_DIR")).join("formal").join(file);
    fs::copy(properties, folder.path().join("properties.v")).unwrap();
    let verilog = emit(block).unwrap_or_else(|error| panic!("{error}"));
    fs::write(folder.path().join("block.v"), verilog).unwrap();

    let expose: String = inner.iter().map(|signal| format!("expose top/w:{signal}; ")).collect();
    let script = format!(
        "read_verilog block.v; hierarchy -top top; proc -norom; flatten; {expose}\
         read_verilog -sv -formal properties.v; hierarchy -check -top properties; proc -norom; \
         flatten; opt -keepdc; chformal -lower; \
         sat -tempinduct -prove-asserts -set-assumes -maxsteps {MOST_STEPS} -show-inputs"
    );
    let output = Command::new("yosys").current_dir(&folder).args(["-p", &script]).output();
    let output = output.expect("the proofs need yosys on PATH: run scripts/setup netlist");
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(log.contains("Import proof for assert"), "{file} asserts nothing");
    if log.contains("Induction step proven: SUCCESS!") {
        return Ok(());
    }
    let lines: Vec<_> = log.lines().collect();
    Err(lines[lines.len().saturating_sub(80)..].join("\n"))
}

/// As [`prove`], and panics with the log if the proof fails.
pub(crate) fn assert_proven(block: impl Block, inner: &[&str], file: &str) {
    if let Err(log) = prove(block, inner, file) {
        panic!("{file} is not proven:\n{log}");
    }
}
