//! `sixfold completions`: a script that teaches a shell the subcommands and their options.

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::options::Options;

/// Print a script that makes a shell complete sixfold's subcommands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold completions bash > ~/.local/share/bash-completion/completions/sixfold
  sixfold completions fish > ~/.config/fish/completions/sixfold.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    // The generator panics if it cannot write, so it is not given the real output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "sixfold", &mut script);
    if options.json {
        writeln!(stdout(), "{}", serde_json::json!({ "script": String::from_utf8(script)? }))?;
    } else {
        stdout().write_all(&script)?;
    }
    Ok(ExitCode::SUCCESS)
}
