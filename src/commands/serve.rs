//! `sixfold serve`: the local page.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use sixfold_rules::record::Notation;
use sixfold_rules::{Game, hex};
use sixfold_viewer::server::{Analysts, Offer, Server, Site};

use super::play::{Level, PATIENCE};
use crate::analyst;
use crate::events::Terms;
use crate::games::{GameName, Supported};
use crate::options::Options;
use crate::players::{self, Spec};

/// Play, study games and watch a match or tournament, in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold serve
  sixfold serve twin serial:/dev/ttyUSB1
  sixfold serve --watch results")]
pub struct Args {
    /// The only opponents that the page may use; the first twin, rtl or netlist among them also
    /// analyses [default: the built-in levels of both games]
    #[arg(value_name = "PLAYER")]
    players: Vec<Spec>,
    /// Follow the match or tournament that has this folder as its --out
    #[arg(long, value_name = "DIR")]
    watch: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 6066)]
    port: u16,
    /// The budget of a hint, and of each position in a review; candidates deepen to 25 times as
    /// much. [default: 200000]
    #[arg(long, value_name = "N")]
    scans: Option<NonZeroU32>,
    /// Hex: the board that the page starts with [default: 14]
    #[arg(long, value_name = "N")]
    size: Option<hex::Size>,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let terms = Terms { size: args.size, ..Terms::default() };
    let setting = with_game!(options.game, G => G::start(&terms)?.setting());
    let mut site = Site::new(setting, args.watch.clone());
    for game in GameName::value_variants() {
        with_game!(game, G => site.offer(offers::<G>(&args, options)?, analysts(&args, options)));
    }
    let server = Server::bind(args.port)
        .with_context(|| format!("cannot listen on port {}; give another --port", args.port))?;
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::json!({ "url": server.url() }))?;
    } else {
        writeln!(io::stdout(), "{}", server.url())?;
        eprintln!("Open that address in a browser. Ctrl-C stops the server.");
    }
    server.run(site).context("cannot serve the page")?;
    Ok(ExitCode::SUCCESS)
}

/// The players on the command line play only `--game`.
fn named<G: Supported>(args: &Args, options: &Options) -> Vec<Spec> {
    let is_theirs = with_game!(options.game, Named => Named::NAME == G::NAME);
    if is_theirs { args.players.clone() } else { Vec::new() }
}

fn analysts<G: Supported>(args: &Args, options: &Options) -> Analysts<G> {
    let players = named::<G>(args, options);
    Analysts::new(args.scans.map(NonZeroU32::get), move |game| {
        analyst::of_players(&players, game).map_err(|why| format!("{why:#}"))
    })
}

/// The players for one of the games.
fn offers<G: Supported>(args: &Args, options: &Options) -> Result<Vec<Offer<G>>> {
    let start = &G::start(&Terms { size: args.size.filter(|_| G::HAS_SIZES), ..Terms::default() })?;
    let specs = if args.players.is_empty() {
        Level::value_variants().iter().map(|level| level.spec::<G>()).collect::<Result<_>>()?
    } else {
        named::<G>(args, options)
    };
    let offer = |spec: Spec| {
        ensure!(
            spec.kind() != players::Kind::Human,
            "the human is whoever opens the page; name only opponents"
        );
        let name = players::entrant(&spec, start, Some(PATIENCE))?.name;
        Ok(Offer::new(&name, options.seed.unwrap_or_else(rand::random), move |start| {
            players::entrant(&spec, start, Some(PATIENCE)).map_err(|why| format!("{why:#}"))
        }))
    };
    specs.into_iter().map(offer).collect()
}
