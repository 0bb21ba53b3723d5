//! The design verification match.

mod candidate;
mod panel;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use sixfold_referee::contest::{Event, Judge, Played, Seating, derive_seed};
use sixfold_rules::Seat;
use sixfold_viewer::Grid;
use sixfold_viewer::terminal::Style;

use crate::games::{Supported, Trial};
use crate::options::Options;
use crate::overwrite;
use crate::players::{self, Limit, Spec};
use candidate::Candidate;
use panel::Panel;
use summary::Summary;

/// Play the design verification match over a serial port
///
/// The player meets the referee's own player twice from the same first stone, once with each
/// colour, over the contest's plain protocol, and passes by winning both games. A simulated board
/// sits behind a pseudo-terminal. Exits with 0 for a pass and 1 for a failure.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold verify                        the gateware, in Verilator
  sixfold verify twin                   its software twin; needs no other tool
  sixfold verify serial:/dev/ttyUSB1    a real board")]
pub struct Args {
    /// The player to verify
    #[arg(default_value = "rtl")]
    player: Spec,
    /// The folder for the games and the wire log
    #[arg(long, value_name = "DIR", default_value = "verification")]
    out: PathBuf,
}

/// A seed that is drawn for the user is short enough to type again.
const DRAWN_SEEDS: u64 = 1_000_000;

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let seed = options.seed.unwrap_or_else(|| rand::random_range(0..DRAWN_SEEDS));
    with_game!(options.game, G => verify::<G>(&args, options, seed))
}

fn verify<G: Supported>(args: &Args, options: &Options, seed: u64) -> Result<ExitCode> {
    let trial = &G::TRIAL;
    let file =
        |ending| args.out.join(format!("{}-{}-{seed}.{ending}", G::NAME, args.player.kind()));
    overwrite::only_if(&file("sgf"), |text| text.contains(trial.title))?;
    overwrite::only_if(&file("log"), is_wire_log)?;
    let Candidate { mut seat, board, mut opening, lays_first_stone } =
        Candidate::seat(&args.player, trial, seed, &file("log"))?;
    // The opponent has no time limit, lest a busy machine hand the candidate a game.
    let opponent = players::entrant(&trial.opponent.parse()?, &opening, Some(Limit(None)))?;
    let mut opponent = opponent.seat()?;
    let mut summary = Summary::new(trial, &seat, board, seed, file("sgf"));

    let mut out: Box<dyn Write> =
        if options.json { Box::new(io::sink()) } else { Box::new(io::stdout()) };
    let style = Style::of(&io::stdout());
    writeln!(out, "{}", summary.heading(trial))?;
    if lays_first_stone {
        opening.take_back();
    }
    let mut records = String::new();
    for (number, seating) in (1..).zip(Seating::BOTH) {
        let seats = seating.by_colour([&mut seat, &mut opponent]);
        let played = watch(seats, &opening, number, derive_seed(seed, number));
        let mut record = played.record();
        record.event = trial.title.into();
        records += &(record.to_sgf() + "\n");
        save(&summary.saved, &records)?;
        writeln!(out, "{}", Panel::of(number, &played).draw(style, Some(&played.ending)))?;
        summary.add(seating, &played);
        // Both games start from the same stone, even if the board laid it.
        if lays_first_stone
            && seating == Seating::FirstIsDark
            && let Some(&stone) = played.game.turns().first()
        {
            opening.play(stone)?;
        }
    }

    writeln!(out, "{}", summary.verdict(style))?;
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
    }
    Ok(if summary.passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Plays one game, and shows it as it goes if standard error is a terminal.
fn watch<G: Grid>(seats: [&mut Seat<G>; 2], opening: &G, number: u64, seed: u64) -> Played<G> {
    let names = seats.each_ref().map(|seat| seat.name.clone());
    let look = ProgressStyle::with_template("{msg}{spinner} {prefix}").expect("a sound template");
    let live = ProgressBar::new_spinner().with_style(look);
    live.enable_steady_tick(Duration::from_millis(200));
    let mut thoughts = Vec::new();
    let played = Judge::default().play(seats, opening, seed, &mut |event| {
        let game = match event {
            Event::Started { game } => game,
            Event::Turn { game, thought, .. } => {
                thoughts.push(thought);
                game
            }
        };
        let panel = Panel { number, names: &names, game, thoughts: &thoughts };
        live.set_message(panel.draw(Style::of(&io::stderr()), None));
        live.set_prefix(format!("{} is thinking", names[game.to_move().index()]));
    });
    live.finish_and_clear();
    played
}

/// Whether a text begins as a wire log does: with a time, and the way that some bytes went.
fn is_wire_log(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|time| time.parse::<f64>().is_ok())
        && matches!(words.next(), Some("<" | ">"))
}

/// Writes a file, and makes its folder if need be.
fn save(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, text)).with_context(|| {
        format!("cannot write {}; choose another folder with --out", path.display())
    })
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
