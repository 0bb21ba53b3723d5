//! Finding, installing and missing the outside tools, on a machine that has only mocks of them.

mod flash;
mod installer;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::{Desk, Ran, run};

fn run_bare(desk: &Desk, arguments: &str) -> Ran {
    let mut command = desk.command(arguments);
    command.env("PATH", desk.path("bin")).env("SIXFOLD_CACHE", desk.path("cache"));
    run(&mut command)
}

fn mock(desk: &Desk, path: &str, script: &str) {
    desk.write(path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.path(path), Permissions::from_mode(0o755)).unwrap();
}

/// Puts one of this machine's programs on the bare machine's PATH.
fn lend(desk: &Desk, name: &str) {
    let places = ["/usr/bin", "/bin"].map(|folder| Path::new(folder).join(name));
    fs::create_dir_all(desk.path("bin")).unwrap();
    symlink(places.iter().find(|path| path.exists()).unwrap(), desk.path("bin").join(name))
        .unwrap();
}

#[test]
fn doctor_prefers_the_path_to_the_cache_and_names_the_cure() {
    let desk = Desk::new();
    mock(&desk, "bin/yosys", "echo Yosys 0.23");
    mock(&desk, "cache/tools/bin/yosys", "echo Yosys 0.66");
    mock(&desk, "cache/tools/bin/verilator", "echo Verilator 5.048 2026-04-26");
    let tools = &run_bare(&desk, "doctor --json").json()["tools"];
    assert_eq!([&tools[0]["version"], &tools[1]["version"]], ["5.048", "0.23"]);
    assert!(tools[2]["path"].is_null());
    let text = run_bare(&desk, "doctor").out;
    assert!(
        text.contains("tried with 0.66") && text.contains("--install xilinx ecp5 flash\n"),
        "{text}"
    );
}

#[test]
fn a_missing_tool_stops_a_build_before_it_starts() {
    let desk = Desk::new();
    desk.write("top.v", "");
    run_bare(&desk, "bitstream --verilog top.v").assert_fails(2, "sixfold doctor --install xilinx");
}

#[test]
fn without_apt_the_installer_says_what_to_install() {
    let desk = Desk::new();
    mock(&desk, "bin/yosys", "");
    for name in ["bash", "cat", "dirname", "mkdir"] {
        lend(&desk, name);
    }
    run_bare(&desk, "doctor --install ecp5").assert_fails(2, "from here: nextpnr-ecp5 ecppack\n");
}

#[test]
fn bash_completes_a_subcommand_and_an_option() {
    let desk = Desk::new();
    desk.write("completions", &desk.run("completions bash", "").out);
    let complete = "source completions
        COMP_WORDS=(sixfold bit) COMP_CWORD=1; _sixfold sixfold bit sixfold; echo $COMPREPLY
        COMP_WORDS=(sixfold flash --t) COMP_CWORD=2; _sixfold sixfold --t flash; echo $COMPREPLY";
    let mut bash = Command::new("bash");
    bash.args(["-c", complete]).current_dir(desk.path(""));
    assert_eq!(run(&mut bash).out, "bitstream\n--to\n");
}
