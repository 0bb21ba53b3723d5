//! Turns a design into a shared library.
//!
//! The C++ is compiled here, not by Verilator's makefile: its run-time library is then built once
//! for all designs, and neither make nor Python is needed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, thread};

use sixfold_flow::tools::VERILATOR;

use super::waveform::{Format, Recording};
use super::{Design, scopes, wrapper};
use crate::board::tools::{cached, command, compiler, in_folder, run, write};
use crate::board::{BoardError, cells};

const HARNESS: &str = include_str!("harness.cpp");
/// A cached library is not checked again, so the check is one of its ingredients.
const SCOPE_CHECK: &str = include_str!("scopes.rs");

const VERILATOR_FLAGS: &str = "--cc --prefix Vboard --Mdir . -O3 --x-assign fast --x-initial 0 \
    --no-timing --timescale-override 1ps/1ps --output-split-cfuncs 2000 \
    -Wno-fatal -Wno-lint -Wno-style";

/// The `VL_USER` switches leave four functions to the harness. A design's `$display` goes to
/// standard error, since standard output is for results.
const COMPILER_FLAGS: &str = "-std=gnu++17 -w -fPIC -fvisibility=hidden -pthread -I. \
    -DVL_USER_FATAL -DVL_USER_STOP -DVL_USER_FINISH -DVL_USER_WARN \
    -DVL_PRINTF(...)=fprintf(stderr,__VA_ARGS__)";

/// For the code that runs each cycle. Higher levels compile much longer and run no faster.
const HOT: &str = "-O1";
const COLD: &str = "-O0";

const RUNTIME: [&str; 3] = ["verilated.cpp", "verilated_threads.cpp", "verilated_vcd_c.cpp"];

/// Counts every pass of every loop in the code after it; see `harness.cpp`.
const LOOP_GUARD: &str = "#include \"verilated.h\"
bool another_pass();
#define while(condition) while ((condition) && another_pass())
";

/// The library for a design, from the cache if it was built before.
pub(super) fn library(
    design: &Design,
    recording: Option<&Recording>,
) -> Result<PathBuf, BoardError> {
    let trace = recording.map(Recording::format);
    let blocks = recording.map_or(&[][..], |it| &it.blocks);
    let scopes = scopes::configuration(blocks)?;
    let version = verilator_version()?;
    let cells = if design.is_trusted { String::new() } else { cells::models(&design.verilog)? };
    let wrapper = wrapper::around(design, recording.is_some_and(|it| it.turn.is_some()))? + &cells;
    let is_fst = trace == Some(Format::Fst);
    let switches = [
        format!("-DVM_TRACE={}", u8::from(trace.is_some())),
        format!("-DVM_TRACE_FST={}", u8::from(is_fst)),
    ];
    let [traced, fst] = switches.each_ref().map(String::as_str);
    let guard = if design.is_trusted { "" } else { LOOP_GUARD };
    let recipe =
        [version, VERILATOR_FLAGS, COMPILER_FLAGS, HOT, HARNESS, guard, traced, fst, &scopes];
    let check = if blocks.is_empty() { "" } else { SCOPE_CHECK };
    cached("so", &[&recipe.join("\n"), check, &wrapper, &design.verilog], |folder| {
        log::warn!("compiling the design with {version}; later runs use the cached result");
        write(folder, "design.v", &design.verilog)?;
        write(folder, "pins.sv", &wrapper)?;
        write(folder, "scopes.vlt", &scopes)?;
        verilate(folder, trace)?;
        let (cold, hot) = generated_sources(folder)?;
        if !blocks.is_empty() {
            let traces = cold.iter().filter(|name| name.contains("Trace"));
            let texts: Result<String, _> =
                traces.map(|it| fs::read_to_string(folder.join(it))).collect();
            scopes::check(blocks, &texts.map_err(in_folder(folder))?)?;
        }

        let compiler = Compiler::find()?;
        let mut objects = vec![compiler.runtime(version, &RUNTIME)?];
        if is_fst {
            objects.push(compiler.runtime(version, &["verilated_fst_c.cpp"]).map_err(needs_zlib)?);
        }
        write(folder, "harness.cpp", HARNESS)?;
        write(folder, "cold.cpp", &(guard.to_owned() + &includes(cold)))?;
        write(folder, "hot.cpp", &(includes(["harness.cpp"]) + guard + &includes(hot)))?;
        thread::scope(|scope| {
            let cold = scope.spawn(|| compiler.run(folder, &[COLD, traced, fst, "-c", "cold.cpp"]));
            compiler.run(folder, &[HOT, traced, fst, "-c", "hot.cpp"])?;
            cold.join().expect("running a compiler does not panic")
        })?;
        let objects = Vec::from_iter(objects.iter().map(|object| object.to_string_lossy()));
        let mut link = vec!["-shared", "-o", "board.so", "hot.o", "cold.o"];
        link.extend(objects.iter().map(AsRef::<str>::as_ref).chain(is_fst.then_some("-lz")));
        compiler.run(folder, &link)?;
        Ok("board.so")
    })
}

/// Asked only once, since an event powers up a design for each of its games.
fn verilator_version() -> Result<&'static str, BoardError> {
    static VERSION: OnceLock<String> = OnceLock::new();
    if let Some(version) = VERSION.get() {
        return Ok(version);
    }
    let version = run(command(VERILATOR)?.arg("--version"))?;
    Ok(VERSION.get_or_init(|| version))
}

fn needs_zlib(error: BoardError) -> BoardError {
    match error {
        BoardError::ToolFailed { log, .. } if log.contains("zlib.h") => BoardError::MissingTool {
            tool: "zlib.h".into(),
            cure: "an FST waveform needs it (`apt install zlib1g-dev`), and a .vcd does not",
        },
        other => other,
    }
}

fn verilate(folder: &Path, trace: Option<Format>) -> Result<(), BoardError> {
    let mut command = command(VERILATOR)?;
    command.current_dir(folder).args(VERILATOR_FLAGS.split_whitespace());
    command.args(trace.map(|format| if format == Format::Fst { "--trace-fst" } else { "--trace" }));
    // Plain Verilog may use SystemVerilog's keywords as names, and the reverse, so try each.
    command.args(["--top-module", wrapper::MODULE, "scopes.vlt", "design.v", "pins.sv"]);
    let as_system_verilog = run(&mut command);
    as_system_verilog
        .or_else(|error| run(command.arg("+1364-2005ext+v")).map_err(|_| error))
        .map(drop)
}

/// The files that Verilator wrote: those that run once, and those that run each cycle.
fn generated_sources(folder: &Path) -> Result<(Vec<String>, Vec<String>), BoardError> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(in_folder(folder))? {
        names.push(entry.map_err(in_folder(folder))?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(".cpp") && !name.contains("_vm_classes_"));
    names.sort();
    Ok(names.into_iter().partition(|name| name.ends_with("__Slow.cpp")))
}

/// One translation unit, so that Verilator's headers are read once.
fn includes(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().map(|name| format!("#include \"{}\"\n", name.as_ref())).collect()
}

/// The C++ compiler, with Verilator's headers in reach.
struct Compiler {
    headers: PathBuf,
}

impl Compiler {
    fn find() -> Result<Self, BoardError> {
        let root = run(command(VERILATOR)?.args(["--getenv", "VERILATOR_ROOT"]))?;
        Ok(Compiler { headers: Path::new(&root).join("include") })
    }

    fn run(&self, folder: &Path, arguments: &[&str]) -> Result<(), BoardError> {
        let mut command = compiler();
        command.current_dir(folder).args(COMPILER_FLAGS.split_whitespace());
        command.arg("-I").arg(&self.headers).arg("-I").arg(self.headers.join("vltstd"));
        run(command.args(arguments)).map(drop)
    }

    fn runtime(&self, verilator_version: &str, files: &[&str]) -> Result<PathBuf, BoardError> {
        let version = run(compiler().arg("--version"))?;
        let source = includes(files);
        cached("o", &[verilator_version, &version, COMPILER_FLAGS, &source], |folder| {
            write(folder, "runtime.cpp", &source)?;
            self.run(folder, &[HOT, "-c", "runtime.cpp"])?;
            Ok("runtime.o")
        })
    }
}
