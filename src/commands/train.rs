//! `sixfold train`: generations of self-play, each let in only if it beats the champion.

use std::io::{Write, stdout};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_referee::series::Tally;
use sixfold_sim::train::Games;

use crate::games::Supported;
use crate::options::Options;
use crate::training::{CHAMPION, Coach, Course, Folder, Generation, Terms, hash, progress};

/// Train a network by self-play
///
/// In each generation a network plays itself, and learns from those games in the
/// gateware's own whole numbers. It becomes the champion if it wins a series against it.
/// DIR/weights.toml is always the champion. Run the same command again to resume after a kill.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sixfold train --out training --generations 5 --seed 1
  sixfold match twin,weights=training/weights.toml twin --openings seeded --pairs 20 --out new
  sixfold bitstream --weights training/weights.toml
  sixfold train --game hex --out hex-training --self-play 8000 --positions 1700000")]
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
    /// The budget of a turn, in the duels and in Connect6's self-play [default: 20000; Hex: 200000]
    #[arg(long, value_name = "N")]
    scans: Option<NonZeroU32>,
    /// Positions that a fit learns from, counting each time that it meets one [default: 2000000; Hex: 250000]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroU64>,
    /// Matches against the champion
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = games())]
    duels: u32,
    /// Records in any form, to learn from as well as the self-play
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// The weights to go on from; in Connect6, version 1 starts a new network [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Widen or narrow the network. Connect6's embedded, message, mixed and hidden widths and
    /// its margin are 16,8,16,32,5 as built in; with no margin it sees the whole board. Hex's
    /// channels and hidden units are 32,16 [default: as the generation before]
    #[arg(long, value_name = "WIDTHS")]
    shape: Option<String>,
    /// For Connect6: a wider network's weights. It plays the games, and lends its priors and values
    #[arg(long, value_name = "FILE")]
    teacher: Option<PathBuf>,
    /// Games at once, which does not change the result [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// A hundred thousand games take hours, and their lessons a gigabyte.
fn games() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=100_000)
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    with_game!(options.game, G => train::<<G as Supported>::Coach>(&args, options))
}

fn train<C: Coach>(args: &Args, options: &Options) -> Result<ExitCode> {
    let shape = C::shape(args.shape.as_deref())?;
    let mut coach = C::new(args.games.as_deref())?;
    let teacher = args.teacher.as_deref().map(|file| coach.engage_teacher(file)).transpose()?;
    let teacher = teacher.map(|weights| hash(weights.to_string().as_bytes()));
    let mut folder = Folder::open(&args.out, args.from.as_deref())?;
    folder.check_names(args.generations)?;
    folder.forget_lessons(C::REMEMBERED)?;
    let recorded_lessons = coach.prepare_records(&folder.weights(0)?);
    let last_seed = folder.log.generations.last().map(|generation| generation.terms.seed);
    let terms = Terms {
        seed: options.seed.or(last_seed).unwrap_or(0),
        self_play: args.self_play,
        scans: args.scans.map_or(C::USUAL_SCANS, NonZeroU32::get),
        positions: args.positions.map_or(C::USUAL_POSITIONS, NonZeroU64::get),
        duels: args.duels,
        recorded_lessons,
        shape: shape.map(|shape| shape.to_string()),
        teacher,
    };
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let jobs = args.jobs.map_or(cores, |jobs| jobs.min(cores));

    let show = |generation: &Generation| match options.json {
        true => Ok(()),
        false => writeln!(stdout(), "{generation}"),
    };
    folder.log.generations.iter().try_for_each(show)?;
    while folder.next() <= args.generations {
        folder.begin(&terms)?;
        let generation = generation(&coach, &mut folder, &terms, jobs)?;
        folder.finish(generation.clone())?;
        folder.forget_lessons(C::REMEMBERED)?;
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

/// Does those of the next generation's steps that the folder does not have yet.
fn generation<C: Coach>(
    coach: &C,
    folder: &mut Folder<C::Weights>,
    terms: &Terms,
    jobs: NonZeroUsize,
) -> Result<Generation> {
    let number = folder.next();
    let mut random = ChaCha8Rng::seed_from_u64(terms.seed);
    random.set_stream(number.into());
    let [play_seed, fit_seed, duel_seed]: [u64; 3] = random.random();
    let (lessons, losses) =
        coach.teach(folder, &Course { number, terms, play_seed, fit_seed, jobs })?;

    let bar = progress(number, "playing the champion", terms.duels.into())?;
    let games = Games { budget: terms.scans, seed: duel_seed, jobs, played: &|| bar.inc(1) };
    let matches = games.duel(&folder.weights(number)?, &folder.champion()?, terms.duels);
    let kept = Tally(matches).score() > 0.5;
    Ok(Generation { number, terms: terms.clone(), lessons, losses, matches, kept })
}
