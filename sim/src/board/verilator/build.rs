//! Turns a design into a shared library.
//!
//! The C++ is compiled here, not by Verilator's makefile: its run-time library is then built once
//! for all designs, and neither make nor Python is needed.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use super::Design;
use crate::board::BoardError;
use crate::board::tools::{Tool, cached, in_folder, write};

const HARNESS: &str = include_str!("harness.cpp");

const VERILATOR_FLAGS: &str = "--cc --prefix Vboard --Mdir . -O3 --x-assign fast --x-initial 0 \
    --no-timing --timescale-override 1ps/1ps --output-split-cfuncs 2000 \
    -Wno-fatal -Wno-lint -Wno-style";

/// The `VL_USER` switches leave three functions to the harness. A design's `$display` goes to
/// standard error, since standard output is for results.
const COMPILER_FLAGS: &str = "-std=gnu++17 -w -fPIC -fvisibility=hidden -pthread -I. \
    -DVL_USER_FATAL -DVL_USER_STOP -DVL_USER_FINISH -DVL_PRINTF(...)=fprintf(stderr,__VA_ARGS__)";

/// For the code that runs each cycle. Higher levels compile much longer and run no faster.
const HOT: &str = "-O1";
const COLD: &str = "-O0";

const RUNTIME: [&str; 3] = ["verilated.cpp", "verilated_threads.cpp", "verilated_vcd_c.cpp"];

/// The library for a design, from the cache if it was built before.
pub(super) fn library(design: &Design, traced: bool) -> Result<PathBuf, BoardError> {
    let wrapper = design.wrapper()?;
    let version = Tool::Verilator.run(Tool::Verilator.command().arg("--version"))?;
    let trace = format!("-DVM_TRACE={}", u8::from(traced));
    let recipe = [&version, VERILATOR_FLAGS, COMPILER_FLAGS, HOT, HARNESS, &trace].join("\n");
    cached("so", &[&recipe, &wrapper, &design.verilog], |folder| {
        log::warn!("compiling the design with {version}; later runs use the cached result");
        write(folder, "design.v", &design.verilog)?;
        write(folder, "pins.v", &wrapper)?;
        verilate(folder, traced)?;

        let compiler = Compiler::find()?;
        let runtime = compiler.runtime(&version)?;
        let (cold, hot) = generated_sources(folder)?;
        write(folder, "cold.cpp", &includes(cold))?;
        write(folder, "hot.cpp", &(includes(hot) + HARNESS))?;
        thread::scope(|scope| {
            let cold = scope.spawn(|| compiler.run(folder, &[COLD, &trace, "-c", "cold.cpp"]));
            compiler.run(folder, &[HOT, &trace, "-c", "hot.cpp"])?;
            cold.join().expect("running a compiler does not panic")
        })?;
        let runtime = runtime.to_string_lossy();
        compiler.run(folder, &["-shared", "hot.o", "cold.o", &runtime, "-o", "board.so"])?;
        Ok("board.so")
    })
}

fn verilate(folder: &Path, traced: bool) -> Result<(), BoardError> {
    let mut command = Tool::Verilator.command();
    command.current_dir(folder).args(VERILATOR_FLAGS.split_whitespace());
    command.args(traced.then_some("--trace"));
    // Plain Verilog may use SystemVerilog's keywords as names, and the reverse, so try each.
    command.args(["--top-module", Design::WRAPPER, "design.v", "pins.v"]);
    let as_system_verilog = Tool::Verilator.run(&mut command);
    as_system_verilog
        .or_else(|error| Tool::Verilator.run(command.arg("+1364-2005ext+v")).map_err(|_| error))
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
        let root =
            Tool::Verilator.run(Tool::Verilator.command().args(["--getenv", "VERILATOR_ROOT"]))?;
        Ok(Compiler { headers: Path::new(&root).join("include") })
    }

    fn run(&self, folder: &Path, arguments: &[&str]) -> Result<(), BoardError> {
        let mut command = Tool::Compiler.command();
        command.current_dir(folder).args(COMPILER_FLAGS.split_whitespace());
        command.arg("-I").arg(&self.headers).arg("-I").arg(self.headers.join("vltstd"));
        Tool::Compiler.run(command.args(arguments)).map(drop)
    }

    fn runtime(&self, verilator_version: &str) -> Result<PathBuf, BoardError> {
        let version = Tool::Compiler.run(Tool::Compiler.command().arg("--version"))?;
        let source = includes(RUNTIME);
        cached("o", &[verilator_version, &version, COMPILER_FLAGS, &source], |folder| {
            write(folder, "runtime.cpp", &source)?;
            self.run(folder, &[HOT, "-c", "runtime.cpp"])?;
            Ok("runtime.o")
        })
    }
}
