//! The subcommands, a file or folder each.

mod analyse;
mod bench;
mod bitstream;
mod board;
mod completions;
mod doctor;
mod engine;
mod flash;
mod play;
mod ports;
mod probe;
mod records;
mod series;
mod serve;
mod starter;
mod tournament;
mod train;
mod tune;
mod verify;
pub mod verilog;

use std::process::ExitCode;

use crate::options::Options;

#[derive(clap::Subcommand)]
pub enum Command {
    Verify(verify::Args),
    Verilog(verilog::Args),
    Bitstream(bitstream::Args),
    Flash(flash::Args),
    Board(board::Args),
    Engine(engine::Args),
    Match(series::Args),
    Tournament(tournament::Args),
    Starter(starter::Args),
    Records(records::Args),
    Probe(probe::Args),
    Bench(bench::Args),
    Train(train::Args),
    Tune(tune::Args),
    Play(play::Args),
    Analyse(analyse::Args),
    Serve(serve::Args),
    Ports(ports::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> anyhow::Result<ExitCode> {
        match self {
            Command::Verify(args) => verify::run(args, options),
            Command::Verilog(args) => verilog::run(args, options),
            Command::Bitstream(args) => bitstream::run(args, options),
            Command::Flash(args) => flash::run(args, options),
            Command::Board(args) => board::run(args, options),
            Command::Engine(args) => engine::run(args, options),
            Command::Match(args) => series::run(args, options),
            Command::Tournament(args) => tournament::run(args, options),
            Command::Starter(args) => starter::run(args, options),
            Command::Records(args) => records::run(args, options),
            Command::Probe(args) => probe::run(args, options),
            Command::Bench(args) => bench::run(args, options),
            Command::Train(args) => train::run(args, options),
            Command::Tune(args) => tune::run(args, options),
            Command::Play(args) => play::run(args, options),
            Command::Analyse(args) => analyse::run(args, options),
            Command::Serve(args) => serve::run(args, options),
            Command::Ports(args) => ports::run(args, options),
            Command::Doctor(args) => doctor::run(args, options),
            Command::Completions(args) => completions::run(args, options),
        }
    }
}
