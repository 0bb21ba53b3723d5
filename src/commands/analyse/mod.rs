//! `sixfold analyse`: the review of a game, or the candidates of one position.

mod position;
mod review;
mod words;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;
use sixfold_rules::hex;
use sixfold_rules::record::{Record, RecordFile};
use sixfold_viewer::Candidates;

use super::records::warn_of_caveat;
use crate::games::Supported;
use crate::options::Options;

/// Find the turn that lost a game and the wins that were missed, or the best turns of a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold analyse game-1.sgf
  sixfold analyse first/games.sgf --number 3 --scans 2000000
  sixfold analyse game-1.sgf --after 4 --then m10")]
pub struct Args {
    /// A record in any form; - is standard input
    record: PathBuf,
    /// Which of the file's games
    #[arg(long, short, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
    /// Show only the candidates after so many turns of the game; 0 is its start
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// Try these turns first, and show only the candidates; the last may be one stone of two
    #[arg(long, value_name = "TURNS")]
    then: Vec<String>,
    /// How many candidates to show
    #[arg(long, value_name = "N", default_value = "5")]
    candidates: NonZeroUsize,
    /// The budget for each position [default: 200000]
    #[arg(long, value_name = "N")]
    scans: Option<NonZeroU32>,
    /// With --game hex, the board of a move list
    #[arg(long, default_value_t, value_name = "N")]
    size: hex::Size,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let lists = with_game!(options.game, G => G::move_list_size(args.size));
    let file = RecordFile::open(&args.record)?.with_hex_move_lists(lists);
    let mut games = file.games();
    let missing = || {
        let (name, count) = (args.record.display(), file.games().count());
        format!("{name} has no game {}; its last is game {count}", args.number)
    };
    let record = games.nth(args.number.get() - 1).with_context(missing)??;
    if args.number.get() == 1 && games.next().is_some() {
        eprintln!("This is the first of the file's games; --number chooses another.");
    }
    warn_of_caveat(&args.record.to_string_lossy(), args.number.get(), &record);
    with_record!(record, record => analyse(&record, &args, options))
}

fn analyse<G: Candidates>(record: &Record<G>, args: &Args, options: &Options) -> Result<ExitCode> {
    let (budget, count) =
        (args.scans.map_or(G::QUICK_BUDGET, NonZeroU32::get), args.candidates.get());
    let chosen = position::choose(record, args.after, &args.then)?;
    let reviews = args.after.is_none() && args.then.is_empty();
    // A puzzle, or a game that is still going on, asks what to play next.
    let advises = !reviews || record.result.is_none();
    if options.json {
        let mut analysis = if reviews { review::to_json(record, budget) } else { json!({}) };
        if advises {
            analysis["position"] = position::to_json(&chosen, budget, count);
        }
        writeln!(io::stdout(), "{analysis}")?;
        return Ok(ExitCode::SUCCESS);
    }
    if reviews && !record.game.turns().is_empty() {
        review::print(record, budget)?;
        writeln!(io::stdout())?;
    }
    if advises || record.game.turns().is_empty() {
        position::print(&chosen, budget, count)?;
    }
    Ok(ExitCode::SUCCESS)
}
