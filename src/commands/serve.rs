use std::process::ExitCode;

use crate::options::Options;

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _options: &Options) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this subcommand is not built yet")
}
