//! `sixfold play`: a person against any player, in the terminal.

mod level;
mod save_file;
mod session;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use sixfold_rules::record::RecordFile;
use sixfold_rules::with_record;
use sixfold_rules::{Colour, hex};
use sixfold_viewer::Opponent;

pub use self::level::{Level, PATIENCE};
use self::save_file::SaveFile;
use self::session::Session;
use crate::events::Terms;
use crate::games::Supported;
use crate::options::Options;
use crate::players::human::Console;
use crate::players::{self, Spec};

const UNANSWERED: &str =
    "the input ended before the game began; --size and --side answer in advance";

/// Play a game yourself, in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold play --level beginner
  sixfold play serial:/dev/ttyUSB1 --side light
  sixfold play --game hex")]
pub struct Args {
    /// Your opponent [default: the player of --level]
    player: Option<Spec>,
    /// How strong a built-in opponent to play
    #[arg(long, value_enum, ignore_case = true, default_value_t, conflicts_with = "player")]
    level: Level,
    /// Your side: dark (b) starts, light (w) follows [default: dark; Hex asks]
    #[arg(long, value_parser = side)]
    side: Option<Colour>,
    /// Hex: cells along an edge; with --from, of a move list's board [default: asks]
    #[arg(long, value_name = "N")]
    size: Option<hex::Size>,
    /// Hex: let the second player swap
    #[arg(long, conflicts_with = "from")]
    swap: bool,
    /// Go on from the first game in this file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Where the game is saved after each turn [default: the first free game-N.sgf]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn side(text: &str) -> Result<Colour, String> {
    match text.to_lowercase().as_str() {
        "dark" | "d" | "black" | "b" => Ok(Colour::Dark),
        "light" | "l" | "white" | "w" => Ok(Colour::Light),
        _ => Err("A side is b (dark, which starts) or w (light).".to_owned()),
    }
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut console =
        if options.json { Console::on(io::stderr()) } else { Console::on(io::stdout()) };
    let Some(path) = &args.from else {
        let given = Terms { size: args.size, swap: args.swap, ..Terms::default() };
        return with_game!(options.game, G => {
            let terms = G::ask_terms(&mut console, given)?.context(UNANSWERED)?;
            play(G::start(&terms)?, console, &args, options)
        });
    };
    let lists = with_game!(options.game, G => G::move_list_size(args.size.unwrap_or_default()));
    let first = RecordFile::open(path)?.with_hex_move_lists(lists).games().next();
    let first = first.with_context(|| format!("{} holds no game", path.display()))??;
    super::records::warn_of_caveat(&path.to_string_lossy(), 1, &first);
    with_record!(first, record => play(record.game, console, &args, options))
}

fn play<G: Supported>(
    game: G,
    mut console: Console,
    args: &Args,
    options: &Options,
) -> Result<ExitCode> {
    let side = match (args.side, G::SIDE_PROMPT) {
        (None, Some(prompt)) => console.ask(prompt, side)?.context(UNANSWERED)?,
        (given, _) => given.unwrap_or(game.to_move()),
    };
    ensure!(game.outcome().is_none(), "that game is over; sixfold analyse goes through it");
    let file = SaveFile::new(args.save.as_deref())?;

    let spec = args.player.clone().map_or_else(|| args.level.spec::<G>(), Ok)?;
    let mut start = game.clone();
    while start.take_back().is_some() {}
    let entrant = players::entrant(&spec, &start, Some(PATIENCE))?;
    let opponent = Opponent::seat(&entrant, options.seed.unwrap_or_else(rand::random))?;

    let takes_back = entrant.longest_opening.is_none();
    let summary =
        Session { game, side, opponent, takes_back, console, file, saved: false }.run()?;
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
    }
    Ok(ExitCode::SUCCESS)
}
