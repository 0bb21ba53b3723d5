mod admission;
mod file;
mod folder;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use sixfold_referee::contest::Rank;
use sixfold_referee::event::Format;

use crate::events::{Event, Terms, Venue};
use crate::games::{GameName, Supported};
use crate::options::Options;
use crate::players::{Kind, Limit, Spec};

/// A league of this many is some 40,000 games.
const MOST_PLAYERS: usize = 200;

/// From this many players, two leagues are the default.
const MANY_PLAYERS: usize = 12;

/// Run a whole competition, or rate a class's entries
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold tournament examples/fpt2012.toml --out cup
  sixfold tournament class/ --rules rating --anchor house --out marks
  sixfold tournament entries/ --game hex --out wars
  sixfold tournament class/ --anchor house --withdraw ada --mended bob --out marks")]
pub struct Args {
    /// A tournament file, or a folder of entries: crates, Verilog files and subfolders, or C files for Hex
    file: PathBuf,
    /// Who plays whom, and how they are placed [default: the file's; for a folder, rating, or
    /// ai-wars in Hex]
    #[arg(long)]
    rules: Option<Rules>,
    /// Rating: the entry that is rated 0, or a PLAYER to add as that [default: the mean is 0]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// Rating: matches between each two players [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pairs: Option<u32>,
    /// Options for every entry of a folder, such as clock=50,reset=rst
    #[arg(long, value_name = "OPTIONS")]
    each: Option<String>,
    /// Go on without this entry, and keep the other games
    #[arg(long, value_name = "NAME")]
    withdraw: Vec<String>,
    /// Let this entry in though it has changed, and play its games again
    #[arg(long, value_name = "NAME")]
    mended: Vec<String>,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    terms: Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Rules {
    /// FPT 2012: design verification, leagues and finals
    Fpt,
    /// A round robin, in order of games won
    AiWars,
    /// A round robin, with an Elo for each player
    Rating,
}

/// A tournament as its organiser describes it.
struct Tournament {
    title: String,
    game: GameName,
    format: Format,
    anchor: Option<String>,
    pairs: Option<u32>,
    seed: Option<u64>,
    terms: Terms,
    /// The examiner comes last, if there is one.
    entries: Vec<Entry>,
}

struct Entry {
    /// Where it was entered, for messages.
    origin: String,
    spec: Spec,
    name: Option<String>,
    rank: Option<Rank>,
    time: Option<Limit>,
    examiner: bool,
}

impl Entry {
    fn new(origin: String, spec: Spec) -> Entry {
        Entry { origin, spec, name: None, rank: None, time: None, examiner: false }
    }

    /// The player that entrants must beat, if none is named.
    fn usual_examiner(game: GameName) -> Result<Entry> {
        let spec = with_game!(game, G => G::EXAMINER).parse()?;
        Ok(Entry { examiner: true, ..Entry::new("the examiner".to_owned(), spec) })
    }
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut tournament = if args.file.is_dir() {
        folder::read(&args, options.game)?
    } else {
        ensure!(args.each.is_none(), "--each is for a folder; a file gives each entry its options");
        file::read(&args.file, options.game, args.rules)?
    };
    let players = tournament.entries.iter().filter(|entry| !entry.examiner).count();
    ensure!(
        players <= MOST_PLAYERS,
        "a tournament has 2 to {MOST_PLAYERS} players, and {} has {players}",
        args.file.display()
    );
    ensure!(
        tournament.format == Format::Rating || args.anchor.is_none() && args.pairs.is_none(),
        "--anchor and --pairs are for --rules rating"
    );
    tournament.anchor = args.anchor.clone().or(tournament.anchor);
    tournament.pairs = args.pairs.or(tournament.pairs);
    tournament.seed = options.seed.or(tournament.seed);
    tournament.terms = args.terms.clone().or(tournament.terms);

    with_game!(tournament.game, G => hold::<G>(tournament, &args, options))?;
    Ok(ExitCode::SUCCESS)
}

fn hold<G: Supported>(
    Tournament { title, format, anchor, pairs, seed, terms, entries, .. }: Tournament,
    Args { venue, withdraw, mended, .. }: &Args,
    options: &Options,
) -> Result<()> {
    let mut event = Event::new(G::start(&terms)?, terms, format, seed, &venue.out)?;
    event.plan.title = title;
    event.plan.pairs = pairs.unwrap_or(1);
    admission::admit(&mut event, &entries, withdraw, venue.jobs())?;
    if let Some(name) = anchor {
        let is_left_out = event.plan.left_out.iter().any(|entry| entry.name == name);
        ensure!(!is_left_out && !withdraw.contains(&name), "the anchor {name} cannot play");
        event.plan.anchor = Some(seat_anchor(&mut event, name)?);
    }
    for name in mended {
        let place = event.plan.place_of(name);
        let place = place.with_context(|| format!("--mended: no player is named {name:?}"))?;
        event.plan.players[place].mended = true;
    }
    let players = event.plan.players.len() - entries.iter().filter(|entry| entry.examiner).count();
    ensure!(players >= 2, "a tournament has 2 to {MOST_PLAYERS} players, and {players} can play");
    event.hold(venue.jobs(), options).map(drop)
}

/// The anchor's name among the players. One that is no entry is a PLAYER, and joins them.
fn seat_anchor<G: Supported>(event: &mut Event<G>, name: String) -> Result<String> {
    if event.plan.place_of(&name).is_some() {
        return Ok(name);
    }
    let mut join = || {
        let spec: Spec = name.parse()?;
        let entrant = event.entrant(&spec)?;
        let joined = entrant.name.clone();
        event.roll_call(&entrant, &spec)?;
        event.enter(entrant, &spec).map(|()| joined)
    };
    join()
        .with_context(|| format!("no entry is named {name:?}, so the anchor is taken as a PLAYER"))
}

/// Whether the game's contest takes C files under the AI Wars rules, and not designs.
fn takes_c(game: GameName) -> bool {
    with_game!(game, G => G::ENTRIES == Kind::C)
}
