use std::fmt;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use sixfold_referee::event::{Format, Results};
use sixfold_referee::series::{Elo, Hypothesis, Series, Sprt};

use crate::events::{Billing, Contested, Event, Folder, Terms, Venue};
use crate::games::Supported;
use crate::options::Options;
use crate::players::{Kind, Spec};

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
    let game = start.setting();
    let mut event = Event::new(start, args.terms.clone(), Folder::check(&args.venue.out, &[])?)?;
    let [mut first, mut second] = [event.entrant(&args.first)?, event.entrant(&args.second)?];
    if first.name == second.name {
        first.name += " A";
        second.name += " B";
    }
    let title = format!("{} v {}", first.name, second.name);
    for (entrant, spec) in [(first, &args.first), (second, &args.second)] {
        // Any other player that is not there is found out by its first game.
        if spec.kind() == Kind::Verilog {
            let cannot_play = || format!("{} cannot play", entrant.name);
            event.roll_call(&entrant, spec).with_context(cannot_play)?;
        }
        event.enter(entrant, spec)?;
    }

    let billing = Billing { title, game, format: Format::Series, seed: options.seed };
    let summary = event.hold(args.venue.jobs(), billing, |runner| {
        let mut progress = event.progress();
        let mut series = Series::default();
        let mut watch = |results: &Results| {
            let over = series.catch_up(results, args.pairs, args.sprt);
            progress.show(results.games(), 2 * args.pairs as usize, || brief(&series, args.sprt));
            if over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if watch(runner.results()).is_continue() {
            runner.play(Series::fixtures(args.pairs), watch)?;
        }
        // The journal may hold more: games in progress when a test stopped, or of a longer run.
        let counted = runner.results().only(|bout| bout.number <= series.tally.pairs());
        let summary = Summary::new(&event, &counted, series, args.sprt)?;
        Ok((counted, summary))
    })?;
    event.folder.announce(&summary, options.json)?;
    let unproven = summary.sprt.is_some_and(|test| test.accepted != Some(Hypothesis::H1));
    Ok(if unproven { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn brief(series: &Series, sprt: Option<Sprt>) -> String {
    let Series { won, drawn, lost, tally, .. } = series;
    let ratio = sprt.map(|test| format!(", LLR {:+.2}", test.log_likelihood_ratio(*tally)));
    format!("+{won} ={drawn} -{lost}, Elo {}{}", tally.elo(), ratio.unwrap_or_default())
}

/// The result, from the first player's side.
#[derive(Serialize)]
struct Summary {
    players: [String; 2],
    seed: u64,
    pairs: u32,
    #[serde(flatten)]
    series: Series,
    score: f64,
    score_interval: [f64; 2],
    elo: Elo,
    sprt: Option<Test>,
    turn_seconds: [Pace; 2],
}

#[derive(Serialize)]
struct Test {
    #[serde(flatten)]
    between: Sprt,
    llr: f64,
    accepted: Option<Hypothesis>,
}

/// A player's time for a turn, by its own clock, over every game that counts.
#[derive(Clone, Copy, Default, Serialize)]
struct Pace {
    mean: f64,
    longest: f64,
    #[serde(skip)]
    turns: f64,
}

impl Summary {
    fn new<G: Contested>(
        event: &Event<G>,
        results: &Results,
        series: Series,
        sprt: Option<Sprt>,
    ) -> Result<Summary> {
        let players = [0, 1].map(|player| results.plan().players[player].name.clone());
        let mut turn_seconds = [Pace::default(); 2];
        for game in event.games(results)? {
            let (_, played) = game?;
            for (turn, thought) in (played.opening_turns()..).zip(&played.thoughts) {
                let player = usize::from(played.names[turn % 2] != players[0]);
                turn_seconds[player].add(thought.time.as_secs_f64());
            }
        }
        let tally = series.tally;
        let test = |between: Sprt| Test {
            between,
            llr: between.log_likelihood_ratio(tally),
            accepted: between.accepts(tally),
        };
        Ok(Summary {
            players,
            seed: results.plan().seed,
            pairs: tally.pairs(),
            series,
            score: tally.score(),
            score_interval: tally.score_interval(),
            elo: tally.elo(),
            sprt: sprt.map(test),
            turn_seconds,
        })
    }
}

impl Pace {
    fn add(&mut self, seconds: f64) {
        self.turns += 1.0;
        self.mean += (seconds - self.mean) / self.turns;
        self.longest = self.longest.max(seconds);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { players: [first, second], seed, pairs, elo, .. } = self;
        let Series { won, drawn, lost, forfeits, tally } = self.series;
        let [low, high] = self.score_interval.map(|score| 100.0 * score);
        writeln!(f, "{first} v {second}: {} games, seed {seed}", 2 * pairs)?;
        writeln!(f, "games   {won} won, {drawn} drawn, {lost} lost")?;
        writeln!(f, "pairs   {:?} with 0, 0.5, 1, 1.5 and 2 points", tally.0)?;
        writeln!(f, "score   {:.1}% ({low:.1}% to {high:.1}%)", 100.0 * self.score)?;
        write!(f, "Elo     {elo}, with 95% confidence")?;
        if let Some(Test { between: Sprt { elo0, elo1 }, llr, accepted }) = self.sprt {
            let verdict = match accepted {
                Some(Hypothesis::H0) => format!("{elo0:+} accepted, {elo1:+} rejected"),
                Some(Hypothesis::H1) => format!("{elo1:+} accepted, {elo0:+} rejected"),
                None => "undecided; raise --pairs to go on".to_owned(),
            };
            write!(f, "\nSPRT    LLR {llr:+.2} of ±{:.2}: {verdict}", Sprt::bound())?;
        }
        for ((name, pace), forfeits) in self.players.iter().zip(self.turn_seconds).zip(forfeits) {
            let [mean, longest] = [pace.mean, pace.longest].map(Duration::from_secs_f64);
            write!(f, "\n{name}: {mean:.1?} a turn, {longest:.1?} at most, {forfeits} forfeited")?;
        }
        Ok(())
    }
}
