mod file;
mod folder;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use sixfold_referee::contest::Rank;
use sixfold_referee::event::{Format, Results, Runner, Setting};
use sixfold_referee::tournament::Standings;
use sixfold_rules::connect6;

use crate::events::{Billing, Contested, Event, Progress, Terms, Venue, announce, hex_board, save};
use crate::options::{GameName, Options};
use crate::players::{Limit, Spec};

/// A league of this many is some 40,000 games.
const MOST_PLAYERS: usize = 200;

/// Run a whole competition: design verification, leagues and finals
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold tournament examples/fpt2012.toml --out cup
  sixfold tournament entries/ --game hex --out wars")]
pub struct Args {
    /// A tournament file, or a folder of AI Wars entries in C
    file: PathBuf,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    terms: Terms,
}

/// A tournament as its organiser describes it.
struct Tournament {
    title: String,
    game: GameName,
    format: Format,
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

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let read = if args.file.is_dir() { folder::read } else { file::read };
    let mut tournament = read(&args.file, options.game)?;
    let players = tournament.entries.iter().filter(|entry| !entry.examiner).count();
    ensure!(
        (2..=MOST_PLAYERS).contains(&players),
        "a tournament has 2 to {MOST_PLAYERS} players, and {} has {players}",
        args.file.display()
    );
    tournament.seed = options.seed.or(tournament.seed);
    tournament.terms = args.terms.or(tournament.terms);

    let standings = match tournament.terms.setting(tournament.game)? {
        game @ Setting::Connect6 => {
            hold(connect6::Position::default(), game, tournament, &args.venue)
        }
        game @ Setting::Hex { size, swap } => {
            hold(hex_board(size, swap), game, tournament, &args.venue)
        }
    }?;
    let out = &args.venue.out;
    save(&out.join("leagues.csv"), |file| Ok(standings.write_leagues_csv(file)?))?;
    save(&out.join("matches.csv"), |file| Ok(standings.write_matches_csv(file)?))?;
    announce(&standings, &out.join("result"), options.json)?;
    Ok(ExitCode::SUCCESS)
}

fn hold<G: Contested>(
    start: G,
    game: Setting,
    Tournament { title, format, seed, terms, entries, .. }: Tournament,
    venue: &Venue,
) -> Result<Standings> {
    let mut event = Event::new(start, terms)?;
    for entry in entries {
        enter(&mut event, &entry).context(entry.origin)?;
    }
    let billing = Billing { title, game, format, seed };
    event.hold(venue, billing, |runner| play(runner, event.progress()))
}

fn enter<G: Contested>(event: &mut Event<G>, entry: &Entry) -> Result<()> {
    let mut entrant = event.entrant(&entry.spec)?;
    entrant.name = entry.name.clone().unwrap_or(entrant.name);
    entrant.rank = entry.rank.unwrap_or(entrant.rank);
    entrant.limit = entry.time.map_or(entrant.limit, |Limit(limit)| limit);
    if entry.examiner && event.has_player(&entrant.name) {
        entrant.name += " (examiner)";
    }
    event.enter(entrant, &entry.spec)
}

/// Plays stage after stage, for as long as any match is due.
fn play<G: Contested>(runner: &mut Runner<'_, G>, mut progress: Progress) -> Result<Standings> {
    let standings = |results: &Results| Standings::of(results).expect("the plan is a tournament's");
    loop {
        let now = standings(runner.results());
        if now.finished {
            return Ok(now);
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
