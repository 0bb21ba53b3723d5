//! What a twin thinks of a position, for people: at a budget, or for as long as they like.

mod room;
pub(crate) mod shared;

use serde::Serialize;
use sixfold_rules::record::Record;
use sixfold_rules::{Game, Proof, Report};

pub use self::room::Room;
use crate::Simulable;

/// A game whose twins can rank turns.
pub trait Analysed: Game {
    /// The gateware that plays it.
    type Design: Simulable + 'static;

    /// That design's twin.
    fn analyser(design: &Self::Design) -> Box<dyn Analyser<Self>>;
}

/// The twin of one design, asked for up to `count` turns from where a record stops. The game must
/// be unfinished, and on the design's board. After a half turn they all begin with its stone.
pub trait Analyser<G: Game>: Send + Sync {
    /// The design's own search with this budget. It ends early if `stop` says so.
    fn search(
        &self,
        record: &Record<G>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis<G::Turn>;

    /// The same search in a computer's `room` instead of the chip's. `watch` is shown how it stands
    /// four times a second, and says whether to go on.
    fn go_on(
        &self,
        record: &Record<G>,
        room: Room,
        count: usize,
        watch: &mut dyn FnMut(Analysis<G::Turn>) -> bool,
    ) -> Analysis<G::Turn>;
}

/// How a search stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<T> {
    /// The work that it has done, in the budget's unit.
    pub scans: u64,
    /// The gateware, given the time, would search just so.
    pub is_gatewares: bool,
    /// `None` if more time could tell more.
    pub end: Option<End>,
    /// The best first.
    pub candidates: Vec<Candidate<T>>,
}

/// Why a search can go no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// One side wins by force.
    Proven,
    /// One side wins every line that the search would try.
    Presumed,
    /// The tree has no more room.
    Full,
}

/// One of the best turns in a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<T> {
    /// The turn, and then the play that the search expects of both sides.
    pub line: Vec<T>,
    /// For the side to move, as in a [`Report`].
    pub value: i16,
    /// What is proven of the game after this turn.
    pub proof: Option<Proof>,
    /// The side that the value favours won every line that was tried, which is no proof.
    pub is_presumed: bool,
    /// Zero if the turn is not in the tree.
    pub visits: u64,
    /// The network's share for the turn before any search, where a network ranks it.
    pub prior: Option<f32>,
}

impl<T> Candidate<T> {
    pub(crate) fn new(line: Vec<T>, value: i16, proof: Option<Proof>) -> Candidate<T> {
        let value = match proof {
            Some(Proof::Win(_)) => Report::CERTAIN,
            Some(Proof::Loss(_)) => -Report::CERTAIN,
            None => value,
        };
        Candidate { line, value, proof, is_presumed: false, visits: 0, prior: None }
    }
}

impl<T> Analysis<T> {
    /// It has ended if its best candidate is proven or presumed.
    pub(crate) fn new(scans: u64, candidates: Vec<Candidate<T>>) -> Analysis<T> {
        let end = candidates.first().and_then(|best| match best.proof {
            Some(_) => Some(End::Proven),
            None => best.is_presumed.then_some(End::Presumed),
        });
        Analysis { scans, is_gatewares: false, end, candidates }
    }

    pub(crate) fn full_if(self, is_full: bool) -> Analysis<T> {
        Analysis { end: self.end.or(is_full.then_some(End::Full)), ..self }
    }
}
