//! What is held in memory of each finished game.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::AddAssign;

use sixfold_rules::Setting;
use sixfold_rules::connect6::{Point, Turn};

use super::{Entry, Plan};
use crate::contest::Score;

/// All that a standing needs to know of a game. Each pair holds dark's, then light's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Synopsis {
    /// Places in [`Plan::players`].
    pub players: [usize; 2],
    pub score: Score,
    /// The same for two games if one repeats the other.
    pub shape: u64,
    pub paces: [Pace; 2],
}

/// How long one player's turns took, by its own clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    /// The turns that it played.
    pub turns: u64,
    /// Those that the wall clock cut short.
    pub cut_short: u64,
    /// The time of them all.
    pub total_micros: u64,
    /// The time of the slowest.
    pub longest_micros: u64,
}

impl Synopsis {
    /// `None` if a player has been mended since, so that the game no longer counts.
    pub fn of(entry: &Entry, plan: &Plan) -> Option<Synopsis> {
        let player = |seat: usize| {
            let place = plan.place_of(&entry.names[seat])?;
            (plan.players[place].revision == entry.revisions[seat]).then_some(place)
        };
        let (opening, mut paces) = (entry.opening_turns(), [Pace::default(); 2]);
        for (turn, &micros) in entry.micros.iter().enumerate() {
            let cut_short = entry.cut_short.contains(&turn).into();
            paces[(opening + turn) % 2] +=
                Pace { turns: 1, cut_short, total_micros: micros, longest_micros: micros };
        }
        let (players, score) = ([player(0)?, player(1)?], entry.score());
        Some(Synopsis { players, score, shape: shape(entry, plan.game), paces })
    }
}

impl AddAssign for Pace {
    fn add_assign(&mut self, more: Pace) {
        self.turns += more.turns;
        self.cut_short += more.cut_short;
        self.total_micros = self.total_micros.saturating_add(more.total_micros);
        self.longest_micros = self.longest_micros.max(more.longest_micros);
    }
}

/// A digest of the turns and the winner. Connect6's board is much the same everywhere, so its
/// stones are measured from the first: a game that is only shifted across the board is a repeat.
fn shape(entry: &Entry, game: Setting) -> u64 {
    let mut digest = DefaultHasher::new();
    entry.ending.winner().map(|winner| winner.index()).hash(&mut digest);
    match game {
        Setting::Connect6 => {
            let mut origin = None;
            for turn in entry.moves.split_whitespace().flat_map(str::parse::<Turn>) {
                let origin: Point = *origin.get_or_insert(turn.first());
                let offset = |stone: Point| {
                    let rows = stone.row().wrapping_sub(origin.row());
                    (rows, stone.column().wrapping_sub(origin.column()))
                };
                let (first, second) = (Some(offset(turn.first())), turn.second().map(offset));
                (first.min(second), first.max(second)).hash(&mut digest);
            }
        }
        _ => entry.moves.hash(&mut digest),
    }
    digest.finish()
}
