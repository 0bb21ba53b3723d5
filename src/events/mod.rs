//! What `match` and `tournament` share: the terms of play, the openings, and the output folder.

mod openings;
mod progress;
mod terms;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sixfold_referee::contest::{Entrant, Played};
use sixfold_referee::event::{Bout, Competitor, Format, Journal, Plan, Results, Runner, Setting};
use sixfold_viewer::report;

pub use openings::{Contested, Source};
pub use progress::Progress;
pub use terms::{Terms, hex_board};

use crate::players::Spec;
use openings::Openings;

/// The longest name of a player, in characters.
const LONGEST_NAME: usize = 128;

/// Where an event is kept, and how fast it is played.
#[derive(clap::Args)]
pub struct Venue {
    /// The folder for the journal and the results; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Games to play at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// An event as it is put together, before any game.
pub struct Event<G: Contested> {
    start: G,
    terms: Terms,
    openings: Openings<G>,
    entrants: Vec<Entrant<G>>,
    competitors: Vec<Competitor>,
}

/// What only the command knows of the plan.
pub struct Billing {
    pub title: String,
    pub game: Setting,
    pub format: Format,
    /// Without one, a resumed event keeps its seed and a new one draws its own.
    pub seed: Option<u64>,
}

impl<G: Contested> Event<G> {
    /// An event with no players yet, on the board of `start`.
    pub fn new(start: G, terms: Terms) -> Result<Self> {
        let openings = Openings::new(&start, &terms)?;
        Ok(Event { start, terms, openings, entrants: Vec::new(), competitors: Vec::new() })
    }

    /// The entrant that `spec` names, on this event's terms.
    pub fn entrant(&self, spec: &Spec) -> Result<Entrant<G>> {
        crate::players::entrant(spec, &self.start, self.terms.time)
    }

    pub fn enter(&mut self, entrant: Entrant<G>, spec: &Spec) -> Result<()> {
        let name = &entrant.name;
        ensure!(
            !name.trim().is_empty()
                && name.chars().count() <= LONGEST_NAME
                && !name.contains(char::is_control),
            "a name is one line of 1 to {LONGEST_NAME} characters"
        );
        ensure!(!self.has_player(name), "two players are named {name:?}; give one another name");
        if let Some(most) = entrant.longest_opening.filter(|&most| most < self.openings.longest()) {
            let cure = if most == 0 { "empty" } else { "contest" };
            anyhow::bail!("{name} cannot be told these openings; play with --openings {cure}");
        }
        self.competitors.push(Competitor {
            name: name.clone(),
            player: spec.to_string(),
            rank: entrant.rank,
            limit_micros: entrant.limit.map(|limit| limit.as_micros() as u64),
        });
        self.entrants.push(entrant);
        Ok(())
    }

    pub fn has_player(&self, name: &str) -> bool {
        self.entrants.iter().any(|entrant| entrant.name == name)
    }

    /// A display of progress, unless a person at the terminal is playing.
    pub fn progress(&self) -> Progress {
        let at_terminal = |player: &Competitor| player.player.to_lowercase().starts_with("human");
        Progress::new(!self.competitors.iter().any(at_terminal))
    }

    /// Begins or resumes the event, has `play` run it, and saves its games.
    pub fn hold<T>(
        &self,
        venue: &Venue,
        Billing { title, game, format, seed }: Billing,
        play: impl FnOnce(&mut Runner<'_, G>) -> Result<T>,
    ) -> Result<T> {
        let held = || Some(Results::read(&venue.out).ok()?.plan().seed);
        // A short seed is easy to type again, and exact in every reader of JSON.
        let seed = seed.or_else(held).unwrap_or_else(|| rand::random::<u32>().into());
        let plan = Plan {
            title,
            game,
            format,
            seed,
            openings: self.openings.to_string(),
            illegal_loses_turn: self.terms.illegal_loses_turn,
            players: self.competitors.clone(),
        };
        let journal = Journal::open(&venue.out, plan)?;
        if let games @ 1.. = journal.results().games() {
            eprintln!("resuming after game {games}");
        }
        let jobs = venue.jobs.or_else(|| std::thread::available_parallelism().ok());
        let opening = |bout: Bout, seed| self.openings.get(bout.number, seed);
        let mut runner =
            Runner::new(&self.entrants, &opening, jobs.unwrap_or(NonZeroUsize::MIN), journal)?;
        let outcome = play(&mut runner)?;
        self.save_games(runner.results(), &venue.out)?;
        save(&venue.out.join("report.html"), |file| Ok(report::write(runner.results(), file)?))?;
        Ok(outcome)
    }

    /// Reads back the finished games, each with its match.
    pub fn games<'a>(
        &'a self,
        results: &'a Results,
    ) -> Result<impl Iterator<Item = Result<(Bout, Played<G>)>> + 'a> {
        Ok(results.entries()?.map(|entry| {
            let entry = entry?;
            let played = entry.replay(&self.start);
            Ok((
                entry.bout,
                played.with_context(|| format!("the journal's {} is illegal", entry.bout))?,
            ))
        }))
    }

    fn save_games(&self, results: &Results, folder: &Path) -> Result<()> {
        save(&folder.join("games.sgf"), |file| {
            self.games(results)?.try_for_each(|game| {
                let (bout, played) = game?;
                let mut record = played.record();
                record.event = format!("{}, {bout}", results.plan().title);
                Ok(writeln!(file, "{}", record.to_sgf())?)
            })
        })
    }
}

/// Writes one of an event's results. All can be made again from the journal.
pub fn save(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
    let attempt = || {
        let mut file = BufWriter::new(File::create(path)?);
        write(&mut file)?;
        anyhow::Ok(file.flush()?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Saves a result as `NAME.txt` and `NAME.json`, and prints one of the two.
pub fn announce(
    result: &(impl std::fmt::Display + serde::Serialize),
    stem: &Path,
    json: bool,
) -> Result<()> {
    let forms = [("txt", result.to_string()), ("json", serde_json::to_string_pretty(result)?)];
    for (extension, text) in &forms {
        save(&stem.with_extension(extension), |file| Ok(writeln!(file, "{text}")?))?;
    }
    Ok(writeln!(std::io::stdout(), "{}", forms[usize::from(json)].1)?)
}
