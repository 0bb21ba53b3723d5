//! The `sixfold` command.

#[macro_use]
mod games;

mod analyst;
mod commands;
mod events;
#[cfg(test)]
mod examples;
mod options;
mod overwrite;
mod players;
mod printable;
mod probing;
mod training;
mod weights_file;

use std::fs::File;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use env_logger::Target;
use log::LevelFilter;
use rustix::fs::{FileType, fstat};

use printable::Printable;

/// A Connect6 and Hex player in FPGA logic, and the referee that plays it over a serial line.
#[derive(Parser)]
#[command(name = "sixfold", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    options: options::Options,
}

/// Bad usage or input, or a missing tool. A command that ran returns 0, or 1 for a failed check.
const CANNOT_RUN: u8 = 2;

const AS_AN_ENGINE: [&str; 4] = ["sixfold", "engine", "twin,name=sixfold", "--stand-in"];

/// ConnectMore and its kin give an engine no arguments, and speak to it through a pipe.
fn is_started_by_a_gui() -> bool {
    let input = fstat(io::stdin()).map(|stat| FileType::from_raw_mode(stat.st_mode));
    std::env::args_os().len() == 1 && matches!(input, Ok(FileType::Fifo | FileType::Socket))
}

fn start_log(cli: &Cli) -> Result<()> {
    let mut log = env_logger::Builder::new();
    log.filter_level(cli.options.log_level()).format(|out, record| {
        let (level, style) = (record.level(), out.default_level_style(record.level()));
        writeln!(out, "[{style}{level:5}{style:#}] {}", Printable(record.args()))
    });
    if let commands::Command::Engine(engine) = &cli.command
        && let Some(path) = &engine.logfile_name
    {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write the log to {}", path.display()))?;
        log.target(Target::Pipe(Box::new(file)));
        log.filter_level(cli.options.log_level().max(LevelFilter::Info));
    }
    log.parse_default_env().init();
    Ok(())
}

fn main() -> ExitCode {
    let cli = if is_started_by_a_gui() { Cli::parse_from(AS_AN_ENGINE) } else { Cli::parse() };
    start_log(&cli).and_then(|()| cli.command.run(&cli.options)).unwrap_or_else(|error| {
        // Whoever reads the output, such as `head`, has seen enough.
        let closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(closed) && error.chain().len() == 1 {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {}", Printable(format_args!("{error:#}")));
        ExitCode::from(CANNOT_RUN)
    })
}
