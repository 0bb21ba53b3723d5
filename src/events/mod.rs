//! What `match` and `tournament` share: the terms of play, the openings, and the output folder.

mod folder;
mod openings;
mod progress;
mod roll_call;
mod terms;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sixfold_referee::contest::{Entrant, Played};
use sixfold_referee::event::{Bout, Competitor, Format, Journal, Plan, Results, Runner, Setting};
use sixfold_viewer::report;

pub use folder::Folder;
pub use openings::{Contested, read_openings};
pub use progress::Progress;
pub use roll_call::is_players_fault;
pub use terms::{Source, Terms};

use crate::players::{Kind, Spec};
use openings::Openings;

/// The longest name of a player, in characters.
pub const LONGEST_NAME: usize = 128;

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

impl Venue {
    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(cores)
    }
}

fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// An event as it is put together, before any game.
pub struct Event<G: Contested> {
    start: G,
    terms: Terms,
    openings: Openings<G>,
    entrants: Vec<Entrant<G>>,
    competitors: Vec<Competitor>,
    kinds: Vec<Kind>,
    pub folder: Folder,
    /// What the folder's journal holds already.
    held: Option<Results>,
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
    pub fn new(start: G, terms: Terms, folder: Folder) -> Result<Self> {
        let openings = Openings::new(&start, &terms)?;
        let held = Results::read(&folder.path).ok();
        let (entrants, competitors, kinds) = Default::default();
        Ok(Event { start, terms, openings, entrants, competitors, kinds, folder, held })
    }

    /// The entrant that `spec` names, on this event's terms.
    pub fn entrant(&self, spec: &Spec) -> Result<Entrant<G>> {
        let mut entrant = crate::players::entrant(spec, &self.start, self.terms.time)?;
        // An earlier sixfold named a design after its top module, and its events must resume.
        if spec.kind() == Kind::Verilog && spec.peek("name").is_none() {
            let former = spec.peek("top").filter(|&top| top != "top").unwrap_or("verilog");
            let is_former =
                |name: &str| matches!(name.strip_prefix(former), Some("" | " A" | " B"));
            if self.held_names(spec).any(is_former) {
                entrant.name = former.to_owned();
            }
        }
        Ok(entrant)
    }

    /// The names under which the journal has games of this player.
    pub fn held_names(&self, spec: &Spec) -> impl Iterator<Item = &str> {
        let (held, text) = (self.held.iter().filter(|held| held.games() > 0), spec.to_string());
        let players = held.flat_map(|held| &held.plan().players);
        players.filter(move |it| it.player == text).map(|it| it.name.as_str())
    }

    /// Checks that a program starts, or that a design builds and answers.
    pub fn roll_call(&self, entrant: &Entrant<G>, spec: &Spec) -> Result<()> {
        roll_call::roll_call(entrant, spec.kind(), &self.start)
    }

    pub fn enter(&mut self, entrant: Entrant<G>, spec: &Spec) -> Result<()> {
        let name = &entrant.name;
        check_name(name)?;
        ensure!(
            self.place_of(name).is_none(),
            "two players are named {name:?}; give one another name"
        );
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
        self.kinds.push(spec.kind());
        Ok(())
    }

    /// Where the player of this name stands among those entered.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.name == name)
    }

    pub fn players(&self) -> usize {
        self.entrants.len()
    }

    /// A display of progress, unless a person at the terminal is playing.
    pub fn progress(&self) -> Progress {
        Progress::new(!self.kinds.contains(&Kind::Human))
    }

    /// Begins or resumes the event, and has `play` run it. That gives the games which count, and
    /// they are saved.
    pub fn hold<T>(
        &self,
        jobs: NonZeroUsize,
        Billing { title, game, format, seed }: Billing,
        play: impl FnOnce(&mut Runner<'_, G>) -> Result<(Results, T)>,
    ) -> Result<T> {
        let held = || Some(self.held.as_ref()?.plan().seed);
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
        let journal = Journal::open(&self.folder.path, plan)?;
        self.folder.begin()?;
        if let games @ 1.. = journal.results().games() {
            eprintln!("resuming after game {games}");
        }
        self.warn_if_crowded(jobs);
        let opening = |bout: Bout, seed| self.openings.get(bout.number, seed);
        let mut runner = Runner::new(&self.entrants, &opening, jobs, journal)?;
        let (counted, outcome) = play(&mut runner)?;
        self.save_games(&counted)?;
        self.folder.save("report.html", |file| Ok(report::write(&counted, file)?))?;
        Ok(outcome)
    }

    /// With more games than cores, a player's clock runs while it waits for one.
    fn warn_if_crowded(&self, jobs: NonZeroUsize) {
        let mut players = self.entrants.iter().zip(&self.kinds);
        let timed = players.find(|(entrant, kind)| entrant.limit.is_some() && kind.needs_a_core());
        if let Some((Entrant { name, .. }, _)) = timed.filter(|_| jobs > cores()) {
            log::warn!(
                "{jobs} games at once must share {0} cores, so {name} may lose on time through no \
                 fault of its own; give --jobs {0}, or the player a margin=",
                cores()
            );
        }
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

    fn save_games(&self, results: &Results) -> Result<()> {
        self.folder.save("games.sgf", |file| {
            self.games(results)?.try_for_each(|game| {
                let (bout, played) = game?;
                let mut record = played.record();
                record.event = format!("{}, {bout}", results.plan().title);
                Ok(writeln!(file, "{}", record.to_sgf())?)
            })
        })
    }
}

fn check_name(name: &str) -> Result<()> {
    ensure!(
        !name.trim().is_empty()
            && name.chars().count() <= LONGEST_NAME
            && !name.contains(char::is_control),
        "a name is one line of 1 to {LONGEST_NAME} characters"
    );
    Ok(())
}
