//! `sixfold analyse`: the twin's view of each turn of a game.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use sixfold_rules::record::{AnyRecord, Record, RecordFile};
use sixfold_rules::{Colour, Report, hex};
use sixfold_viewer::analysis::{Lost, Step, steps};
use sixfold_viewer::terminal::{Style, draw};
use sixfold_viewer::{Proven, Study};

use crate::options::{GameName, Options};

/// Go through a game with the twin, and find the turn that lost it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold analyse game-1.sgf
  sixfold analyse first/games.sgf --number 3 --scans 2000000")]
pub struct Args {
    /// A record in any form; - is standard input
    record: PathBuf,
    /// Which of the file's games
    #[arg(long, short, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
    /// The budget for each position: scans, or in Hex playouts [default: 200000]
    #[arg(long, value_name = "N")]
    scans: Option<NonZeroU32>,
    /// With --game hex, the board of a move list
    #[arg(long, default_value_t, value_name = "N")]
    size: hex::Size,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let lists = (options.game == GameName::Hex).then_some(args.size);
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
    match record {
        AnyRecord::Connect6(record) => analyse(&record, &args, options),
        AnyRecord::Hex(record) => analyse(&record, &args, options),
    }
}

fn analyse<G: Study>(record: &Record<G>, args: &Args, options: &Options) -> Result<ExitCode> {
    let budget = args.scans.map_or(G::QUICK_BUDGET, NonZeroU32::get);
    let mut out = io::stdout().lock();
    if options.json {
        let steps: Vec<_> = steps(record, budget).collect();
        let analysis = serde_json::json!({
            "names": record.names,
            "result": record.verdict(),
            "scans": budget,
            "turns": steps,
            "lost": Lost::find(record, &steps),
        });
        writeln!(out, "{analysis}")?;
        return Ok(ExitCode::SUCCESS);
    }

    let named = |colour| format!("{} ({colour})", record.name(colour));
    if record.names.iter().any(|name| !name.is_empty()) {
        write!(out, "{} v {}: ", named(Colour::Dark), named(Colour::Light))?;
    }
    writeln!(out, "{}. Values are for dark, from -1 to +1.\n", record.verdict())?;
    writeln!(out, "turn  side   played  value  engine  proof")?;
    let mut seen = Vec::new();
    for step in steps(record, budget) {
        writeln!(out, "{}", row(&step).trim_end())?;
        seen.push(step);
    }

    let Some(Lost { loser, after_turn, first_after_turn }) = Lost::find(record, &seen) else {
        writeln!(out, "\nNo forced win decided this game, as far as a budget of {budget} shows.")?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut game = record.game.clone();
    while game.turns().len() > after_turn && game.take_back().is_some() {}
    write!(out, "\n{}", draw(&game, Style::of(&out)))?;
    let turn = record.game.turns()[after_turn - 1];
    writeln!(out, "\n{loser} was provably lost after turn {after_turn}, {turn}.")?;
    if let Some(first) = first_after_turn {
        writeln!(
            out,
            "It was also lost after turn {first}, but no proof held through the play that followed."
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn row<T: ToString>(Step { number, colour, played, engine }: &Step<T>) -> String {
    // Rounded as a whole number, so that nothing prints as -0.00.
    let hundredths = (f64::from(engine.value) * 100.0 / f64::from(Report::CERTAIN)).round() as i32;
    let value = f64::from(hundredths) / 100.0;
    let proof = engine.proof.map(|Proven { winner, within }| {
        let line: Vec<_> = engine.line.iter().map(T::to_string).collect();
        let line = if winner == *colour { format!(": {}", line.join(" ")) } else { String::new() };
        format!("{winner} wins in {within}{line}")
    });
    let (played, choice) = (played.as_deref().unwrap_or("-"), engine.turn.to_string());
    format!(
        "{number:4}  {colour:5}  {played:6}  {value:+.2}  {choice:6}  {}",
        proof.unwrap_or_default()
    )
}
