//! Where each match starts.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use sixfold_rules::record::{Notation, RecordFile};

use super::{Source, Terms};
use crate::players::Playable;

const SEEDED_TURNS: usize = 3;

/// Any longer, and chance would often hand one side a win.
const MOST_SEEDED_TURNS: usize = 5;

/// The limits on a file of openings, which is held in memory.
const MOST_MIB: u64 = 8;
const MOST_GAMES: usize = 100_000;

/// A game that events can be held in.
pub trait Contested: Playable + Notation {
    /// The contest's own opening on this empty board.
    fn contest_opening(&self, seed: u64) -> Self;

    /// A turn by chance that follows the contest's opening and does not end the game.
    fn chance_turn(&self, rng: &mut impl Rng) -> Option<Self::Turn>;
}

/// An opening for every match.
pub enum Openings<G> {
    Contest(G),
    Seeded(G, usize),
    /// Played in order, and from the top again when they run out.
    Listed(Vec<G>),
}

impl<G: Contested> Openings<G> {
    pub fn new(start: &G, terms: &Terms) -> Result<Self> {
        Ok(match (terms.openings.clone().unwrap_or_default(), terms.opening_turns) {
            (Source::Contest, None) => Openings::Contest(start.clone()),
            (Source::Empty, None) => Openings::Listed(vec![start.clone()]),
            (Source::Contest | Source::Empty, Some(_)) => {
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
                    .context("openings are contest, seeded, empty, or a file of games")?,
            ),
        })
    }

    /// The opening of a stage's match `number`, counted from 1.
    pub fn get(&self, number: u32, seed: u64) -> G {
        match self {
            Openings::Contest(start) => start.contest_opening(seed),
            Openings::Seeded(start, turns) => {
                let mut opening = start.contest_opening(seed);
                let mut rng = ChaCha8Rng::seed_from_u64(!seed);
                while opening.turns().len() < *turns
                    && let Some(turn) = opening.chance_turn(&mut rng)
                {
                    opening.play(turn).expect("a chance turn is legal");
                }
                opening
            }
            Openings::Listed(list) => list[(number as usize - 1) % list.len()].clone(),
        }
    }

    /// The turns in the longest opening.
    pub fn longest(&self) -> usize {
        match self {
            Openings::Contest(start) => start.contest_opening(0).turns().len(),
            Openings::Seeded(_, turns) => *turns,
            Openings::Listed(list) => list.iter().map(|game| game.turns().len()).max().unwrap_or(0),
        }
    }
}

fn read_list<G: Contested>(path: &Path, start: &G, turns: usize) -> Result<Vec<G>> {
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
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let mut fill =
        |source: &mut dyn Read| source.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes);
    let read = match &*name {
        "-" => fill(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| fill(&mut file)),
    };
    let size = read.with_context(|| format!("cannot read {name}"))? as u64;
    ensure!(size <= MOST_MIB << 20, "{name} is over the {MOST_MIB} MiB that openings may take");

    let file = RecordFile::from_bytes(&name, bytes)?.with_hex_move_lists(start.hex_size());
    let read = |(number, record): (usize, Result<_, _>)| {
        ensure!(number <= MOST_GAMES, "{name} holds over {MOST_GAMES} games; keep fewer");
        let place = || format!("{name}, game {number}");
        let record = G::from_any(record?).filter(|it| it.game.hex_size() == start.hex_size());
        let size = start.hex_size().map(|size| format!(" on {size}×{size}")).unwrap_or_default();
        let record = record.with_context(|| format!("{} is not {}{size}", place(), G::NAME))?;
        keep(record.game).with_context(place)
    };
    (1..).zip(file.games()).map(read).collect()
}

/// What the journal keeps, to know these openings again.
impl<G: Contested> fmt::Display for Openings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
