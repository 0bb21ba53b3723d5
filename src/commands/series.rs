use std::process::ExitCode;

use anyhow::{Context, Result};
use sixfold_referee::event::Format;
use sixfold_referee::series::{Hypothesis, Sprt, Summary};
use sixfold_referee::standing::Table;

use crate::events::{Event, Terms, Venue};
use crate::games::Supported;
use crate::options::Options;
use crate::players::Spec;

/// Play a series of matches between two players, and give the difference in Elo
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold match house random --pairs 10 --out first
  sixfold match twin,scans=40000 twin,scans=20000 --openings seeded --sprt 0,50 --pairs 500 --out more")]
pub struct Args {
    /// The player whose score is given
    #[arg(value_name = "A")]
    first: Box<Spec>,
    /// Its opponent
    #[arg(value_name = "B")]
    second: Box<Spec>,
    /// Matches to play, each of two games from one opening with the colours swapped
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    #[arg(default_value_t = 1)]
    pairs: u32,
    /// Stop once A is shown to be ELO0 or ELO1 stronger; exit 1 unless it is ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    with_game!(options.game, G => hold(G::start(&args.terms)?, &args, options))
}

fn hold<G: Supported>(start: G, args: &Args, options: &Options) -> Result<ExitCode> {
    let Args { venue, terms, .. } = args;
    let mut event = Event::new(start, terms.clone(), Format::Series, options.seed, &venue.out)?;
    let [mut first, mut second] = [event.entrant(&args.first)?, event.entrant(&args.second)?];
    if first.name == second.name {
        first.name += " A";
        second.name += " B";
    }
    event.plan.title = format!("{} v {}", first.name, second.name);
    event.plan.pairs = args.pairs;
    event.plan.sprt = args.sprt;
    for (entrant, spec) in [(first, &args.first), (second, &args.second)] {
        // Any other player that is not there is found out by its first game.
        if spec.kind().is_source() {
            let cannot_play = || format!("{} cannot play", entrant.name);
            event.roll_call(&entrant, spec).with_context(cannot_play)?;
        }
        event.enter(entrant, spec)?;
    }

    Ok(match event.hold(venue.jobs(), options)?.table {
        Table::Series(Summary { sprt: Some(test), .. })
            if test.accepted != Some(Hypothesis::H1) =>
        {
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    })
}
