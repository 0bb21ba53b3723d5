//! Where each match starts.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use sixfold_referee::contest::derive_seed;
use sixfold_referee::event::{Fixture, Rematch};
use sixfold_rules::record::{Notation, Record, RecordFile};

use super::{Source, Terms};
use crate::players::Playable;

const SEEDED_TURNS: usize = 3;

/// Any longer, and chance would often hand one side a win.
const MOST_SEEDED_TURNS: usize = 5;

/// The limit on a file of openings, which is held in memory.
const MOST_GAMES: usize = 100_000;

/// A game that events can be held in.
pub trait Contested: Playable + Notation {
    /// How many different openings the contest has.
    const CONTEST_OPENINGS: usize;

    /// The contest's own opening on this empty board.
    fn contest_opening(&self, seed: u64) -> Self;

    /// A turn by chance that follows the contest's opening and does not end the game.
    fn chance_turn(&self, rng: &mut impl Rng) -> Option<Self::Turn>;
}

/// An opening for every match.
pub enum Openings<G> {
    /// The contest's when two players first meet, and one that is new to them after that.
    Varied(G),
    Contest(G),
    Seeded(G, usize),
    /// Played in order, and from the top again when they run out.
    Listed(Vec<G>),
}

impl<G: Contested> Openings<G> {
    /// `usual` stands in if the terms name no openings.
    pub fn new(start: &G, terms: &Terms, usual: Source) -> Result<Self> {
        Ok(match (terms.openings.clone().unwrap_or(usual), terms.opening_turns) {
            (Source::Varied, None) => Openings::Varied(start.clone()),
            (Source::Contest, None) => Openings::Contest(start.clone()),
            (Source::Empty, None) => Openings::Listed(vec![start.clone()]),
            (Source::Varied | Source::Contest | Source::Empty, Some(_)) => {
                bail!("opening-turns is for seeded or listed openings; add --openings seeded")
            }
            (Source::Seeded, turns) => {
                let turns = turns.unwrap_or(SEEDED_TURNS);
                let fits = (1..=MOST_SEEDED_TURNS).contains(&turns);
                ensure!(fits, "a seeded opening has 1 to {MOST_SEEDED_TURNS} turns");
                Openings::Seeded(start.clone(), turns)
            }
            (Source::Listed(path), turns) => Openings::Listed(
                read_list(&path, start, turns.unwrap_or(usize::MAX))
                    .context("openings are varied, contest, seeded, empty, or a file of games")?,
            ),
        })
    }

    /// A match's opening. `most` is the most turns that both its players are sure to take.
    pub fn get(&self, Fixture { bout, rematch, .. }: Fixture, event_seed: u64, most: usize) -> G {
        let seed = bout.seed(event_seed);
        match (self, rematch) {
            (Openings::Contest(start), _) | (Openings::Varied(start), None) => {
                start.contest_opening(seed)
            }
            (Openings::Varied(start), Some(_)) if most >= SEEDED_TURNS => {
                seeded(start, SEEDED_TURNS, seed)
            }
            (Openings::Varied(start), Some(Rematch { first, earlier })) => {
                dealt(start, first.seed(event_seed), earlier as usize)
            }
            (Openings::Seeded(start, turns), _) => seeded(start, *turns, seed),
            (Openings::Listed(list), _) => list[(bout.number as usize - 1) % list.len()].clone(),
        }
    }

    /// The turns in the longest opening that every player must take.
    pub fn longest(&self) -> usize {
        match self {
            Openings::Varied(start) | Openings::Contest(start) => {
                start.contest_opening(0).turns().len()
            }
            Openings::Seeded(_, turns) => *turns,
            Openings::Listed(list) => list.iter().map(|game| game.turns().len()).max().unwrap_or(0),
        }
    }
}

/// The contest's opening, with turns by chance until it has `turns`.
fn seeded<G: Contested>(start: &G, turns: usize, seed: u64) -> G {
    let mut opening = start.contest_opening(seed);
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    while opening.turns().len() < turns
        && let Some(turn) = opening.chance_turn(&mut rng)
    {
        opening.play(turn).expect("a chance turn is legal");
    }
    opening
}

/// The contest's openings dealt like cards, from the one that `seed` gives: the one after
/// `earlier` others. None comes again until all have come.
fn dealt<G: Contested>(start: &G, seed: u64, earlier: usize) -> G {
    let seeds = [seed].into_iter().chain((0..).map(|draw| derive_seed(!seed, draw)));
    let mut seen = Vec::new();
    let is_new = |opening: &G| {
        let is_new = !seen.contains(&opening.turns().to_vec());
        seen.extend(is_new.then(|| opening.turns().to_vec()));
        is_new
    };
    let mut deck = seeds.map(|seed| start.contest_opening(seed)).filter(is_new);
    deck.nth(earlier % G::CONTEST_OPENINGS).expect("the seeds do not end")
}

/// The games in a file, each cut short after so many turns. None may be over by then.
pub fn read_list<G: Contested>(path: &Path, start: &G, turns: usize) -> Result<Vec<G>> {
    let cut = |game: G| {
        let mut opening = start.clone();
        for &turn in game.turns().iter().take(turns) {
            opening.play(turn)?;
        }
        let open = opening.outcome().is_none();
        ensure!(open, "it is already over; cut the games short with --opening-turns");
        Ok(opening)
    };
    let list = read_openings(path, start, cut)?;
    ensure!(!list.is_empty(), "{} holds no game", path.display());
    Ok(list)
}

/// What `keep` makes of each game in a file, all of which must be played on the board of `start`.
pub fn read_openings<G: Notation>(
    path: &Path,
    start: &G,
    keep: impl Fn(G) -> Result<G>,
) -> Result<Vec<G>> {
    let name = path.display();
    let read = |(number, record): (usize, Result<Record<G>, _>)| {
        ensure!(number <= MOST_GAMES, "{name} holds over {MOST_GAMES} games; keep fewer");
        keep(record?.game).with_context(|| format!("{name}, game {number}"))
    };
    (1..).zip(RecordFile::open_openings(path)?.games_on(start)).map(read).collect()
}

/// What the journal keeps, to know these openings again.
impl<G: Contested> fmt::Display for Openings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Openings::Varied(_) => write!(f, "varied"),
            Openings::Contest(_) => write!(f, "contest"),
            Openings::Seeded(_, turns) => write!(f, "seeded, {turns} turns"),
            Openings::Listed(_) if self.longest() == 0 => write!(f, "empty"),
            Openings::Listed(list) => {
                let mut digest = Sha256::new();
                for opening in list {
                    opening.turns().iter().for_each(|turn| digest.update(format!("{turn} ")));
                    digest.update("\n");
                }
                write!(f, "{} listed, sha256 {:.16x}", list.len(), digest.finalize())
            }
        }
    }
}
