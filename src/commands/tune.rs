//! `sixfold tune`: fits the weights that the gateware and the twin are built from.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde::Serialize;
use sixfold_hdl::connect6::Weights;
use sixfold_rules::connect6::Position;
use sixfold_sim::connect6::tune::{Fit, SelfPlay, fit_order, fit_value};
use sixfold_sim::train::Games;

use crate::games::GameName;
use crate::games::connect6::won_games;
use crate::options::Options;
use crate::{events, overwrite, weights_file};

/// Fit the weights of the Connect6 designs that have no network
///
/// The same options and seed give the same file. Play it as twin,profile=small,weights=FILE. The
/// network is copied as it is; `train` fits that.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sixfold tune --openings experts.sgf --duels 2000 --self-play 4000 --out weights.toml")]
pub struct Args {
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Records in any form. The order of stones is fitted to their winners' turns, which is only a
    /// start for --duels, and self-play starts from their openings
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Records that give self-play its openings, and nothing else
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Matches of self-play to tune the order of stones by; it takes a thousand or more to gain
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = count())]
    duels: u32,
    /// Games of self-play to fit the value to, in each round; 0 leaves the value as it is
    #[arg(long, default_value_t = 2000, value_name = "N", value_parser = count())]
    self_play: u32,
    /// Rounds of self-play and fitting. Each round keeps the games of those before it
    #[arg(long, default_value = "1", value_name = "N")]
    rounds: NonZeroU32,
    /// The budget of a turn in self-play
    #[arg(long, default_value = "14000", value_name = "N")]
    scans: NonZeroU32,
    /// The weights to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// A million games take hours, and their positions gigabytes.
fn count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(..=1_000_000)
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    ensure!(options.game == GameName::Connect6, "only Connect6 has weights to tune");
    ensure!(
        args.games.is_some() || args.duels > 0 || args.self_play > 0,
        "there is nothing to fit without --games, --duels or --self-play"
    );
    let seed = options.seed.unwrap_or(0);
    let mut weights: Weights = weights_file::read(args.from.as_deref())?;
    let games = args.games.as_deref().map_or(Ok(Vec::new()), won_games)?;
    let openings: Vec<_> = match &args.openings {
        Some(path) => events::read_openings(path, &Position::default(), Ok)?,
        None => games.iter().map(|(game, _)| game.clone()).collect(),
    };
    overwrite::only_if(&args.out, |text| text.parse::<Weights>().is_ok())?;
    let cannot_write = || format!("cannot write {}", args.out.display());
    // Written after each step, so that a stopped run loses little.
    let save =
        |weights: &Weights| fs::write(&args.out, weights.to_string()).with_context(cannot_write);
    // A bad path shows at once, but a file that is there stays until a step has finished.
    match args.out.exists() {
        true => drop(File::options().append(true).open(&args.out).with_context(cannot_write)?),
        false => save(&weights)?,
    }

    let mut fits = Vec::new();
    if !games.is_empty() {
        let [first, second] = fit_order(&mut weights.quiet, &games, seed)
            .context("cannot fit the order of stones; give --games more games")?;
        fits.push(Fitted { part: "first stone", fit: first });
        fits.push(Fitted { part: "second stone", fit: second });
        save(&weights)?;
    }
    let (budget, jobs) =
        (args.scans.get(), thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    if args.duels > 0 {
        let progress = ProgressBar::new(args.duels.into());
        let games = Games { budget, seed, jobs, played: &|| progress.inc(1) };
        weights.quiet = SelfPlay { weights: &weights, openings: &openings, games }.duel(args.duels);
        progress.finish_and_clear();
        save(&weights)?;
    }
    let mut lessons = Vec::new();
    for round in (0..args.rounds.get()).filter(|_| args.self_play > 0) {
        let seed = seed.wrapping_add(u64::from(round) << 32);
        let progress = ProgressBar::new(args.self_play.into());
        let games = Games { budget, seed, jobs, played: &|| progress.inc(1) };
        lessons.extend(
            SelfPlay { weights: &weights, openings: &openings, games }.play(args.self_play),
        );
        progress.finish_and_clear();
        let fit = fit_value(&mut weights, &lessons, seed)
            .context("cannot fit the value; raise --self-play")?;
        fits.push(Fitted { part: "value", fit });
        save(&weights)?;
    }

    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", serde_json::json!({ "fits": fits, "duels": args.duels }))?;
    } else {
        fits.iter().try_for_each(|fit| writeln!(out, "{fit}"))?;
        if args.duels > 0 {
            writeln!(out, "order of stones: tuned; matches played: {}", args.duels)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A part of the weights, and how well it fits.
#[derive(Serialize)]
struct Fitted {
    part: &'static str,
    #[serde(flatten)]
    fit: Fit,
}

impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fitted { part, fit: Fit { examples, loss_before, loss_after, kept } } = self;
        write!(f, "{part}: {examples} examples; the loss on a tenth held out ")?;
        write!(f, "went from {loss_before:.4} to {loss_after:.4}")?;
        if !kept {
            write!(f, ", so the old weights stay; raise --self-play")?;
        }
        Ok(())
    }
}
