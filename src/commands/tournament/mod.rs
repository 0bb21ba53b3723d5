mod admission;
mod file;
mod folder;
mod outcome;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::players::Kind;
use anyhow::{Context, Result, ensure};
use sixfold_referee::contest::Rank;
use sixfold_referee::event::{Format, Results, Runner, Setting};
use sixfold_referee::tournament::{Ratings, Standings};

use crate::events::{Billing, Contested, Event, Folder, Progress, Terms, Venue};
use crate::games::{GameName, Supported};
use crate::options::Options;
use crate::players::{Limit, Spec};
use admission::LeftOut;
use outcome::Outcome;
use sixfold_viewer::Grid;

/// A league of this many is some 40,000 games.
const MOST_PLAYERS: usize = 200;
/// The most that a round robin may have, however often it is played over.
const MOST_MATCHES: usize = 500_000;

/// From this many players, two leagues are the default.
const MANY_PLAYERS: usize = 12;

/// Run a whole competition, or rate a class's entries
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold tournament examples/fpt2012.toml --out cup
  sixfold tournament class/ --rules rating --anchor house --out marks
  sixfold tournament entries/ --game hex --out wars")]
pub struct Args {
    /// A tournament file, or a folder of entries: Verilog files and subfolders, or C files for Hex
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
    rules: Rules,
    /// To the journal, a round robin for ratings is one by the rules of AI Wars.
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
        tournament.rules == Rules::Rating || args.anchor.is_none() && args.pairs.is_none(),
        "--anchor and --pairs are for --rules rating"
    );
    tournament.anchor = args.anchor.or(tournament.anchor);
    tournament.pairs = args.pairs.or(tournament.pairs);
    tournament.seed = options.seed.or(tournament.seed);
    tournament.terms = args.terms.or(tournament.terms);

    with_game!(tournament.game, G => {
        let start = G::start(&tournament.terms)?;
        hold(start.clone(), start.setting(), tournament, &args.venue, options)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn hold<G: Contested>(
    start: G,
    game: Setting,
    Tournament { title, rules, format, anchor, pairs, seed, terms, entries, .. }: Tournament,
    venue: &Venue,
    options: &Options,
) -> Result<()> {
    let folder = Folder::check(&venue.out, Outcome::tables(rules))?;
    let mut event = Event::new(start, terms, folder)?;
    let left_out = admission::admit(&mut event, &entries, venue.jobs())?;
    let anchor = anchor.map(|name| seat_anchor(&mut event, &name, &left_out)).transpose()?;
    let players = event.players() - entries.iter().filter(|entry| entry.examiner).count();
    ensure!(players >= 2, "a tournament has 2 to {MOST_PLAYERS} players, and {players} can play");

    let billing = Billing { title, game, format, seed };
    let (standings, ratings) = event.hold(venue.jobs(), billing, |runner| {
        let (counted, ratings) = if rules == Rules::Rating {
            let (counted, ratings) = rate(runner, pairs.unwrap_or(1), anchor, event.progress())?;
            (counted, Some(ratings))
        } else {
            play(runner, event.progress())?;
            (runner.results().clone(), None)
        };
        let standings = standings(&counted);
        Ok((counted, (standings, ratings)))
    })?;
    Outcome { standings, ratings, left_out }.publish(&event.folder, options.json)
}

/// The anchor's place among the players. One that is no entry is a PLAYER, and joins them.
fn seat_anchor<G: Contested>(
    event: &mut Event<G>,
    name: &str,
    left_out: &[LeftOut],
) -> Result<usize> {
    ensure!(left_out.iter().all(|entry| entry.name != name), "the anchor {name} cannot play");
    if let Some(place) = event.place_of(name) {
        return Ok(place);
    }
    let mut join = || {
        let spec: Spec = name.parse()?;
        let entrant = event.entrant(&spec)?;
        event.roll_call(&entrant, &spec)?;
        event.enter(entrant, &spec)
    };
    join().with_context(|| {
        format!("no entry is named {name:?}, so the anchor is taken as a PLAYER")
    })?;
    Ok(event.players() - 1)
}

/// Plays the round robin `pairs` times over. Gives the games that count, and their ratings.
fn rate<G: Contested>(
    runner: &mut Runner<'_, G>,
    pairs: u32,
    anchor: Option<usize>,
    mut progress: Progress,
) -> Result<(Results, Ratings)> {
    let players = runner.results().plan().players.len();
    let matches = players * (players - 1) / 2 * pairs as usize;
    ensure!(matches <= MOST_MATCHES, "that is over {MOST_MATCHES} matches; give fewer --pairs");
    let mut watch = |results: &Results| {
        let so_far = || format!("\n{}", Ratings::of(results, pairs, anchor));
        progress.show(results.games(), 2 * matches, so_far);
        ControlFlow::Continue(())
    };
    let _ = watch(runner.results());
    runner.play(Ratings::fixtures(players, pairs), watch)?;
    let counted = runner.results().only(|bout| bout.number as usize <= matches);
    let ratings = Ratings::of(&counted, pairs, anchor);
    Ok((counted, ratings))
}

fn standings(results: &Results) -> Standings {
    Standings::of(results).expect("the plan is a tournament's")
}

/// Plays stage after stage, for as long as any match is due.
fn play<G: Contested>(runner: &mut Runner<'_, G>, mut progress: Progress) -> Result<()> {
    loop {
        let now = standings(runner.results());
        if now.finished {
            return Ok(());
        }
        let known_games = 2 * now.matches().count();
        let mut watch = |results: &Results| {
            progress.show(results.games(), known_games, || live(&standings(results)));
            ControlFlow::Continue(())
        };
        let _ = watch(runner.results());
        runner.play(now.due(), watch)?;
    }
}

/// The standings in few enough lines for a terminal.
fn live(standings: &Standings) -> String {
    if standings.leagues.is_empty() {
        return format!("design verification, {} failed", standings.failed_verification.len());
    }
    let tables = standings.leagues.iter().map(|league| format!("\n{league:#}"));
    let bracket = standings.bracket().map(|played| format!("\n{played}"));
    tables.chain(bracket).collect()
}

/// Whether the game's contest takes C files under the AI Wars rules, and not designs.
fn takes_c(game: GameName) -> bool {
    with_game!(game, G => G::ENTRIES == Kind::C)
}
