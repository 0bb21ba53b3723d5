//! `sixfold train`: generations of self-play, each let in only if it beats the champion.

mod folder;

use std::io::{Write, stdout};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_referee::series::Tally;
use sixfold_sim::connect6::train::{Games, Lessons, fit, losses};

use super::tune::won_games;
use crate::options::{GameName, Options};
use folder::{CHAMPION, Folder, Generation, Terms};

/// A fit learns from the lessons of so many generations.
const REMEMBERED: u32 = 8;

/// Train the Connect6 network by self-play
///
/// In each generation the champion plays itself, a network is fitted to those games in the
/// gateware's own whole numbers, and it becomes the champion if it wins a series against it.
/// DIR/weights.toml is always the champion. Run the same command again to resume after a kill.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sixfold train --out training --generations 5 --seed 1
  sixfold match twin,weights=training/weights.toml twin --openings seeded --pairs 20 --out new
  sixfold bitstream --weights training/weights.toml")]
pub struct Args {
    /// The folder for the run: new, empty, or one to resume
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop when the folder has so many generations
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    generations: u32,
    /// Games of self-play in a generation
    #[arg(long, default_value_t = 2000, value_name = "N", value_parser = games())]
    self_play: u32,
    /// The budget of a turn, in self-play and in the duels
    #[arg(long, default_value = "20000", value_name = "N")]
    scans: NonZeroU32,
    /// Positions that a fit learns from, counting each time that it meets one
    #[arg(long, default_value = "2000000", value_name = "N")]
    positions: NonZeroU64,
    /// Matches against the champion
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = games())]
    duels: u32,
    /// Records in any form, whose winners' turns are taught beside the self-play
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// The weights to start from; version 1 starts a new network [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Games at once, which does not change the result [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// A hundred thousand games take hours, and their lessons a gigabyte.
fn games() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=100_000)
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    ensure!(options.game == GameName::Connect6, "only Connect6 has a network to train");
    let records = args.games.as_deref().map_or(Ok(Vec::new()), won_games)?;
    let mut folder = Folder::open(&args.out, args.from.as_deref())?;
    let recorded = Lessons::of_winners(&records, &folder.weights(0)?);
    let last_seed = folder.log.generations.last().map(|generation| generation.terms.seed);
    let terms = Terms {
        seed: options.seed.or(last_seed).unwrap_or(0),
        self_play: args.self_play,
        scans: args.scans.get(),
        positions: args.positions.get(),
        duels: args.duels,
        recorded_lessons: recorded.count(),
    };
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let jobs = args.jobs.map_or(cores, |jobs| jobs.min(cores));

    let show = |generation: &Generation| match options.json {
        true => Ok(()),
        false => writeln!(stdout(), "{generation}"),
    };
    folder.log.generations.iter().try_for_each(show)?;
    while folder.next() <= args.generations {
        folder.begin(terms)?;
        let generation = generation(&folder, terms, &recorded, jobs)?;
        folder.finish(generation.clone())?;
        show(&generation)?;
    }

    let champion = args.out.join(CHAMPION);
    if options.json {
        let (generations, weights) = (&folder.log.generations, champion.to_string_lossy());
        writeln!(
            stdout(),
            "{}",
            serde_json::json!({ "generations": generations, "weights": weights })
        )?;
    } else {
        writeln!(stdout(), "The champion is {}", champion.display())?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Does those of the next generation's three steps that the folder does not have yet.
fn generation(
    folder: &Folder,
    terms: Terms,
    recorded: &Lessons,
    jobs: NonZeroUsize,
) -> Result<Generation> {
    let (number, champion) = (folder.next(), folder.champion()?);
    let mut random = ChaCha8Rng::seed_from_u64(terms.seed);
    random.set_stream(number.into());
    let [play_seed, fit_seed, duel_seed]: [u64; 3] = random.random();

    let newest = match folder.lessons(number)? {
        Some(lessons) => lessons,
        None => {
            let bar = progress(number, "playing itself", terms.self_play.into())?;
            let games =
                Games { budget: terms.scans, seed: play_seed, jobs, played: &|| bar.inc(1) };
            let lessons = games.self_play(&champion, terms.self_play);
            folder.save_lessons(number, &lessons)?;
            lessons
        }
    };

    if !folder.has_weights(number) {
        let earlier = (number.saturating_sub(REMEMBERED) + 1..number).map(|at| folder.lessons(at));
        let earlier: Vec<_> = earlier.filter_map(Result::transpose).collect::<Result<_>>()?;
        // A generation that lost has still learnt something, so the next goes on from it.
        let mut weights = folder.weights(number - 1)?;
        let bar = progress(number, "fitting", terms.positions)?;
        let lessons = Vec::from_iter([recorded].into_iter().chain(&earlier).chain([&newest]));
        let start = weights.network.as_ref();
        weights.network =
            Some(fit(start, &lessons, terms.positions, fit_seed, &|count| bar.inc(count)));
        folder.save_weights(number, &weights)?;
    }

    let challenger = folder.weights(number)?;
    let bar = progress(number, "playing the champion", 2 * u64::from(terms.duels))?;
    let games = Games { budget: terms.scans, seed: duel_seed, jobs, played: &|| bar.inc(1) };
    let matches = games.duel(&challenger, &champion, terms.duels);
    let losses = challenger.network.map(|network| losses(&network, &newest)).unwrap_or_default();
    let kept = Tally(matches).score() > 0.5;
    Ok(Generation { number, terms, lessons: newest.count(), losses, matches, kept })
}

/// A bar for one step or, away from a terminal, a line as it starts.
fn progress(generation: u32, step: &str, length: u64) -> Result<ProgressBar> {
    let message = format!("generation {generation}: {step}");
    let style = ProgressStyle::with_template("{bar:30} {msg}, {eta} left")?;
    let bar = ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear);
    if bar.is_hidden() {
        eprintln!("{message}");
    }
    Ok(bar.with_message(message))
}
