//! What `match` and `tournament` share: the terms of play, the openings, and the output folder.

mod conduct;
mod folder;
mod openings;
mod progress;
mod publisher;
mod roll_call;
mod terms;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use sixfold_referee::contest::Entrant;
use sixfold_referee::event::{
    Competitor, EventError, Fixture, Format, Journal, Plan, Results, Runner,
};
use sixfold_referee::standing::Standing;
use sixfold_viewer::Grid;

pub use openings::{Contested, read_list, read_openings};
pub use roll_call::is_players_fault;
pub use terms::{Source, Terms};

use crate::options::Options;
use crate::players::{Kind, Spec};
use conduct::Conductor;
use folder::Folder;
use openings::Openings;
use progress::Progress;
use publisher::Publisher;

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
    kinds: Vec<Kind>,
    folder: Folder,
    /// What the folder's journal holds already, if it has a game.
    held: Option<Results>,
    /// It gains each player that is entered. The command fills in what only it knows.
    pub plan: Plan,
}

impl<G: Contested + Grid> Event<G> {
    /// An event with no players yet, on the board of `start`. Without a seed, a resumed event
    /// keeps its own and a new one draws one.
    pub fn new(
        start: G,
        terms: Terms,
        format: Format,
        seed: Option<u64>,
        out: &Path,
    ) -> Result<Self> {
        let folder = Folder::check(out, format)?;
        let held = Results::read(out).ok();
        // A short seed is easy to type again, and exact in every reader of JSON.
        let drawn = || rand::random::<u32>().into();
        let seed = seed.or(held.as_ref().map(|held| held.plan().seed)).unwrap_or_else(drawn);
        let held = held.filter(Results::has_begun);

        let keeps_to_contest = matches!(format, Format::Fpt { .. })
            || held.as_ref().is_some_and(|held| held.plan().openings == "contest");
        let usual = if keeps_to_contest { Source::Contest } else { Source::Varied };
        let openings = Openings::new(&start, &terms, usual)?;
        let plan = Plan {
            openings: openings.to_string(),
            illegal_loses_turn: terms.illegal_loses_turn,
            ..Plan::new(start.setting(), format, seed, Vec::new())
        };
        let (entrants, kinds) = Default::default();
        Ok(Event { start, terms, openings, entrants, kinds, folder, held, plan })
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

    /// The names under which the journal knows this player.
    pub fn held_names(&self, spec: &Spec) -> impl Iterator<Item = &str> {
        let (players, text) =
            (self.held.iter().flat_map(|it| &it.plan().players), spec.to_string());
        players.filter(move |it| it.player == text).map(|it| it.name.as_str())
    }

    /// Whether the player of this name has a game in the journal; `None` if it is not known there.
    pub fn has_played(&self, name: &str) -> Option<bool> {
        let held = self.held.as_ref()?;
        Some(held.has_games(held.plan().place_of(name)?))
    }

    /// Checks that a program starts, or that a design builds and answers.
    pub fn roll_call(&self, entrant: &Entrant<G>, spec: &Spec) -> Result<()> {
        roll_call::roll_call(entrant, spec.kind(), &self.start)
    }

    pub fn enter(&mut self, mut entrant: Entrant<G>, spec: &Spec) -> Result<()> {
        let name = &entrant.name;
        check_name(name)?;
        ensure!(
            self.plan.place_of(name).is_none(),
            "two players are named {name:?}; give one another name"
        );
        if let Some(most) = entrant.longest_opening.filter(|&most| most < self.openings.longest()) {
            let cure = if most == 0 { "empty" } else { "varied" };
            bail!("{name} cannot be told these openings; play with --openings {cure}");
        }
        // Boards can take turns at a cable, but nothing else can be shared.
        if let Some(needed) = entrant.exclusive.clone().filter(|_| spec.kind() != Kind::Serial)
            && let Some(rival) = self.entrants.iter().find(|it| it.exclusive == entrant.exclusive)
        {
            bail!(EventError::Shared(rival.name.clone(), name.clone(), needed));
        }
        self.plan.players.push(Competitor {
            rank: entrant.rank,
            limit_micros: entrant.limit.map(|limit| limit.as_micros() as u64),
            fingerprint: entrant.fingerprint.clone(),
            ..Competitor::new(name, &spec.to_string())
        });
        entrant.simulated = spec.kind().is_simulated();
        self.entrants.push(entrant);
        self.kinds.push(spec.kind());
        Ok(())
    }

    /// Begins or resumes the event, plays it, and prints its result. However the run ends, the
    /// folder is left with the standing so far.
    pub fn hold(&self, jobs: NonZeroUsize, options: &Options) -> Result<Standing> {
        self.plan.check().map_err(anyhow::Error::msg)?;
        let journal = Journal::open(&self.folder.path, self.plan.clone())?;
        self.folder.begin()?;
        if let games @ 1.. = journal.results().games() {
            eprintln!("resuming after game {games}");
        }
        self.tell_of_changes(journal.results().plan());
        self.warn_if_crowded(jobs);

        let mended = self.plan.players.iter().filter(|player| player.mended);
        let mended = mended.filter_map(|player| journal.results().plan().place_of(&player.name));
        let mended = Vec::from_iter(mended);
        let opening = |fixture: Fixture, plan: &Plan| {
            let [first, second] = fixture.players.map(|it| self.sure_to_take(&plan.players[it]));
            self.openings.get(fixture, plan.seed, first.min(second))
        };
        let runner = Runner::new(&self.entrants, &self.start, &opening, jobs, journal);
        let publisher = Publisher::new(&self.folder, &self.start);
        let standing = publisher.guard(runner.halt_flag(), || {
            let is_attended =
                self.kinds.contains(&Kind::Human) || self.entrants.iter().any(|it| it.attended);
            let progress = Progress::new(!is_attended);
            let mut conductor = Conductor { runner, publisher: &publisher, progress };
            let played = conductor.play(&mended);
            let Conductor { runner, .. } = conductor;
            self.warn_if_unmended(runner.results().plan());
            match played {
                Ok(()) => publisher.publish(runner.results()),
                Err(why) => {
                    if runner.results().has_begun() && publisher.publish(runner.results()).is_ok() {
                        eprintln!("the standings so far are in {}", self.folder.path.display());
                    }
                    Err(why)
                }
            }
        })?;
        publisher::print(&standing, options.json, &mut io::stdout())?;
        Ok(standing)
    }

    /// The most turns of an opening that this player can surely be told.
    fn sure_to_take(&self, player: &Competitor) -> usize {
        let entrant = self.entrants.iter().find(|entrant| entrant.name == player.name);
        let most = entrant.and_then(|it| it.longest_opening.or(it.may_be_plain.then_some(1)));
        most.unwrap_or(usize::MAX)
    }

    /// The player of this name as the journal knew it before this run.
    fn as_held(&self, name: &str) -> Option<&Competitor> {
        self.held.as_ref()?.plan().players.iter().find(|player| player.name == name)
    }

    fn tell_of_changes(&self, amended: &Plan) {
        for now in amended.players.iter().filter(|_| self.held.is_some()) {
            let change = match self.as_held(&now.name) {
                None => "joins",
                Some(was) if was.revision != now.revision => "has changed, and plays anew",
                Some(was) if was.withdrawn == now.withdrawn => continue,
                Some(_) if now.withdrawn => "is withdrawn",
                Some(_) => "is back",
            };
            eprintln!("{} {change}", now.name);
        }
    }

    fn warn_if_unmended(&self, amended: &Plan) {
        for Competitor { name, .. } in self.plan.players.iter().filter(|player| player.mended) {
            let now = amended.place_of(name).map(|place| amended.players[place].revision);
            if now == Some(0) && self.has_played(name) == Some(true) {
                log::warn!(
                    "{name} shows no change, so its games stand; to have it play them again, give \
                     it a new name"
                );
            }
        }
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
