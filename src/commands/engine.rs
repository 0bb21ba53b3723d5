use std::io;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use sixfold_referee::engine;
use sixfold_rules::connect6;

use crate::options::{GameName, Options};
use crate::players::{self, Spec};

/// Be a text engine on standard input and output, for a GUI or another referee
///
/// It speaks the Cloudict (ConnectMore) and SAU protocols, and GTP with --game hex.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'new white\\nmove JJ\\n' | sixfold engine house
  sixfold engine serial:/dev/ttyUSB1")]
pub struct Args {
    /// Who chooses the turns
    #[arg(default_value = "twin")]
    player: Spec,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    ensure!(args.player.kind() != "human", "a person cannot share the terminal with the protocol");
    let seed = options.seed.unwrap_or_else(rand::random);
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    match options.game {
        GameName::Connect6 => {
            let entrant = players::entrant(&args.player, &connect6::Position::default(), None)?;
            engine::serve(&mut entrant.seat()?, seed, input, output)?;
        }
        GameName::Hex => anyhow::bail!("GTP is not built yet"),
    }
    Ok(ExitCode::SUCCESS)
}
