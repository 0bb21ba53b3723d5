//! `sixfold analyse`: the review of a game, or the candidates of one position.

mod position;
mod review;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;
use sixfold_hdl::ProfileName;
use sixfold_rules::hex;
use sixfold_rules::record::{Record, RecordFile};
use sixfold_rules::with_record;
use sixfold_sim::analysis::Room;
use sixfold_viewer::Analyst;

use self::position::{Effort, Question};
use super::records::warn_of_caveat;
use crate::games::Supported;
use crate::options::Options;
use crate::players::Limit;

/// Find the turn that lost a game and the wins that were missed, or the best turns of a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold analyse game-1.sgf
  sixfold analyse first/games.sgf --number 3 --scans 2000000
  sixfold analyse game-1.sgf --after 4 --then m10
  sixfold analyse game-1.sgf --after 4 --time 60s")]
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
    /// Show only the candidates, after a search of this long on every core; none is until Ctrl-C
    #[arg(long, value_name = "TIME", conflicts_with = "scans")]
    time: Option<Limit>,
    /// With --time, the cores to search on [default: all]
    #[arg(long, value_name = "N", requires = "time")]
    jobs: Option<NonZeroUsize>,
    /// With --time, the most memory for the tree [default: half of what is free]
    #[arg(long, value_name = "MB", requires = "time")]
    memory: Option<NonZeroUsize>,
    /// The design whose twin analyses: small, medium or full
    #[arg(long, default_value_t, value_name = "NAME")]
    profile: ProfileName,
    /// That design's weights [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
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

fn analyse<G: Supported>(record: &Record<G>, args: &Args, options: &Options) -> Result<ExitCode> {
    let analyst = &Analyst::new(&record.game.design(args.profile, args.weights.as_deref())?);
    let budget = args.scans.map_or(G::QUICK_BUDGET, NonZeroU32::get);
    let question = Question {
        analyst,
        record: position::choose(record, args.after, &args.then)?,
        effort: args.time.map_or(Effort::Budget(budget), |time| Effort::Open(room(args, time))),
        count: args.candidates.get(),
    };
    let reviews = args.after.is_none() && args.then.is_empty() && args.time.is_none();
    // A puzzle, or a game that is still going on, asks what to play next.
    let advises = !reviews || record.result.is_none();
    if options.json {
        let mut analysis =
            if reviews { review::to_json(analyst, record, budget) } else { json!({}) };
        if advises {
            analysis["position"] = question.to_json()?;
        }
        writeln!(io::stdout(), "{analysis}")?;
        return Ok(ExitCode::SUCCESS);
    }
    if reviews && !record.game.turns().is_empty() {
        review::print(analyst, record, budget)?;
        writeln!(io::stdout())?;
    }
    if advises || record.game.turns().is_empty() {
        question.print()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn room(args: &Args, Limit(time): Limit) -> Room {
    let Room { threads, bytes, .. } = Room::of_this_computer();
    Room {
        threads: args.jobs.map_or(threads, |jobs| jobs.min(threads)),
        bytes: args.memory.map_or(bytes, |megabytes| megabytes.get().saturating_mul(1 << 20)),
        time,
    }
}
