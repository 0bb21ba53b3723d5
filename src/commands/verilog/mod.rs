//! `sixfold verilog`: the gateware as one Verilog file.

mod boards;
mod design;

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;
use sixfold_hdl::{Form, Reset};

use crate::options::Options;
use crate::overwrite;
pub use design::Design;

/// Print the gateware as Verilog: for a board, for any FPGA, or as a core
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold verilog --profile small --out top.v
  sixfold verilog --core --reset high --clock 50 --out sixfold_core.v")]
pub struct Args {
    #[command(flatten)]
    design: Design,
    /// For no board: the module `sixfold`, for a design or a vendor's project of your own
    #[arg(long, group = "boardless", conflicts_with = "board")]
    portable: bool,
    /// The engine alone: the module `sixfold_core`, with a parallel port and no UART
    #[arg(long, group = "boardless", conflicts_with_all = ["board", "baud"])]
    core: bool,
    /// The level that resets: low at the port `reset_n`, or high at `reset` [default: low]
    #[arg(long, value_name = "LEVEL", requires = "boardless")]
    reset: Option<Level>,
    /// Write to this file instead
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    Low,
    High,
}

impl Args {
    fn form(&self) -> Form {
        let reset =
            if let Some(Level::High) = self.reset { Reset::ActiveHigh } else { Reset::ActiveLow };
        match (self.portable, self.core) {
            (true, _) => Form::Portable(reset),
            (_, true) => Form::Core(reset),
            _ => Form::Board,
        }
    }
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let board = args.design.board()?;
    let clock_mhz = args.design.clock_mhz(board.clock_mhz);
    let verilog = args.design.verilog(options.game, &board, clock_mhz, args.form())?;
    if let Some(path) = &args.out {
        overwrite::only_if(path, is_generated)?;
        fs::write(path, &verilog).with_context(|| format!("cannot write {}", path.display()))?;
    }
    match (args.out, options.json) {
        (None, false) => write!(stdout(), "{verilog}")?,
        (None, true) => writeln!(stdout(), "{}", json!({ "verilog": verilog }))?,
        (Some(path), true) => writeln!(stdout(), "{}", json!({ "file": path.to_string_lossy() }))?,
        (Some(_), false) => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether Verilog is from rust-hdl, which heads each module's ports with this comment.
fn is_generated(verilog: &str) -> bool {
    verilog.starts_with("module ") && verilog.contains("    // Module arguments")
}
