//! `sixfold bench`: the gateware's speed.

mod summary;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use sixfold_hdl::{Gateware, ProfileName};
use sixfold_rules::wire::FramedGame;
use sixfold_sim::Job;
use sixfold_sim::bench::{Bench, Benched, Trace};

use crate::events::{Contested, Terms, read_list};
use crate::games::Supported;
use crate::options::Options;
use crate::overwrite;
use summary::Summary;

/// The budget of a search in Verilator, which takes about ten seconds.
const USUAL_SCANS: u32 = 60_000;
/// A trace takes about 100 bytes a scan.
const MOST_TRACED_SCANS: u32 = 2_000_000;

/// Count the gateware's speed in Verilator, beside the twin's on one core
///
/// Exits with 1 if the twin's answer differs from the gateware's, or the deadline fires.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold bench
  sixfold bench --profile small --scans 1000000 --positions 3
  sixfold bench --game hex
  sixfold bench --model --openings games.sgf --opening-turns 8
  sixfold bench --model --positions 1 --trace search.json")]
pub struct Args {
    /// The size of the engine: small, medium or full
    #[arg(long, default_value_t, value_name = "NAME")]
    profile: ProfileName,
    /// Weights from `train` or `tune` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The budget of each search [default: 60000; with --model and no --trace, the board's]
    #[arg(long, value_name = "N")]
    scans: Option<NonZeroU32>,
    /// Search the last position of each game in this file [default: some fixed positions]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Cut each of those games short after N turns
    #[arg(long, value_name = "N", requires = "openings")]
    opening_turns: Option<usize>,
    /// Use only the first N positions
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
    /// Count the cycles by a timing model on the twin, which is quick enough for whole turns
    #[arg(long)]
    model: bool,
    /// Write what each unit does in the first search, by that model, as JSON that Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    with_game!(options.game, G => bench(G::start(&Terms::default())?, &args, options))
}

fn bench<G>(start: G, args: &Args, options: &Options) -> Result<ExitCode>
where
    G: Contested<Design: Benched> + FramedGame,
{
    let design = start.design(args.profile, args.weights.as_deref())?;
    let name = design.to_string();
    let is_whole = args.model && args.trace.is_none();
    let usual = if is_whole { design.link().budget } else { USUAL_SCANS };
    let budget = args.scans.map_or(usual, NonZeroU32::get);
    let mut searches = match &args.openings {
        Some(path) => Vec::from_iter(
            read_list(path, &start, args.opening_turns.unwrap_or(usize::MAX))?
                .iter()
                .map(|game| game.to_search(0, budget)),
        ),
        None => design.searches(budget),
    };
    searches.truncate(args.positions.map_or(usize::MAX, NonZeroUsize::get));

    if let (Some(path), Some(&search)) = (&args.trace, searches.first()) {
        write_trace(&design, &search.into(), path)?;
    }

    let mut bench = if args.model { Bench::modelled(design) } else { Bench::new(design, budget)? };
    let activities = if args.model { &[] } else { Bench::<G::Design>::ACTIVITIES };
    let mut summary = Summary { name, activities, timings: Vec::new() };
    eprintln!("stones      scans      cycles  cycles each");
    for search in searches {
        let timing = bench.time(&search.into())?;
        let (stones, scans, cycles) = (timing.stones, timing.scans, timing.spent.cycles);
        eprintln!("{stones:6} {scans:10} {cycles:11} {:12.2}", summary::cycles_a_scan(&timing));
        summary.timings.push(timing);
    }
    match options.json {
        true => writeln!(io::stdout(), "{}", summary.json())?,
        false => summary.write(&mut io::stdout().lock())?,
    }
    Ok(if summary.faults() == [0, 0] { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write_trace(design: &impl Benched, job: &Job, path: &Path) -> Result<()> {
    ensure!(job.budget <= MOST_TRACED_SCANS, "a trace has at most {MOST_TRACED_SCANS} --scans");
    let trace = design.trace(job).context("only Connect6's engine has lanes to trace")?;
    overwrite::only_if(path, |text| text.starts_with(Trace::OPENING))?;
    let write = || trace.write(BufWriter::new(File::create(path)?));
    write().with_context(|| format!("cannot write {}", path.display()))
}
