use std::io;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use sixfold_referee::engine;
use sixfold_rules::{connect6, hex};

use crate::events::hex_board;
use crate::options::{GameName, Options};
use crate::players::{self, Kind, Spec, stand_in};

/// Be a text engine on standard input and output, for a GUI or another referee
///
/// It speaks the Cloudict (ConnectMore) and SAU protocols, and GTP with --game hex. Started through
/// a pipe with no arguments at all, as a GUI starts it, sixfold is this engine with the twin.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'new white\\nmove JJ\\n' | sixfold engine house
  sixfold engine serial:/dev/ttyUSB1
  sixfold engine --game hex")]
pub struct Args {
    /// Who chooses the turns
    #[arg(default_value = "twin")]
    player: Spec,
    /// Connect6: let `house` play any turn that the player cannot, for a GUI that would wait for ever
    #[arg(long)]
    stand_in: bool,
    /// Hex: cells along an edge, until `boardsize` says otherwise [default: 14]
    #[arg(long, value_name = "N")]
    size: Option<hex::Size>,
    /// Hex: let the player swap
    #[arg(long)]
    swap: bool,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    ensure!(
        args.player.kind() != Kind::Human,
        "a person cannot share the terminal with the protocol"
    );
    let seed = options.seed.unwrap_or_else(rand::random);
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    match options.game {
        GameName::Connect6 => {
            ensure!(args.size.is_none() && !args.swap, "size and swap are for Hex; add --game hex");
            let entrant = players::entrant(&args.player, &connect6::Position::default(), None);
            let seat = entrant.and_then(|entrant| Ok(entrant.seat()?));
            let mut seat = if args.stand_in { stand_in::behind(seat)? } else { seat? };
            engine::serve(&mut seat, seed, input, output)?;
        }
        GameName::Hex => {
            ensure!(!args.stand_in, "--stand-in is for Connect6; GTP has its own way to fail");
            let mut seat = |start: &hex::Position| {
                let entrant = players::entrant(&args.player, start, None);
                entrant.and_then(|entrant| Ok(entrant.seat()?)).map_err(|why| format!("{why:#}"))
            };
            let start = hex_board(args.size.unwrap_or_default(), args.swap);
            sixfold_referee::hex::serve(&start, &mut seat, seed, input, output)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
