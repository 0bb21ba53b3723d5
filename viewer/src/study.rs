//! What the twin of each game says about a position.

use serde::Serialize;
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Proof, Report};
use sixfold_sim::analysis::{Analysed, Candidate};

use crate::Grid;

/// A game whose positions the twin can search.
pub trait Study: Grid + Analysed {
    /// A budget that takes about a tenth of a second.
    const QUICK_BUDGET: u32;

    /// What the engine sees before any search, where a record stops.
    fn scan(_record: &Record<Self>) -> Scan {
        Scan::default()
    }
}

/// The marks for the page's overlays.
#[derive(Default, Serialize)]
pub struct Scan {
    pub(crate) threats: Vec<Threat>,
    /// Cells, each with its share of the priors.
    pub(crate) priors: Vec<(usize, f32)>,
}

#[derive(Serialize)]
pub(crate) struct Threat {
    pub colour: Colour,
    pub cells: Vec<usize>,
}

/// The value of a position that is all but certain. Only a proof has more.
pub(crate) const UNPROVEN: i16 = Report::CERTAIN - 1;

/// What a search thinks of one turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Finding<T> {
    /// The turn.
    #[serde(serialize_with = "spelt")]
    pub turn: T,
    /// For dark, whoever is to move: from `-Report::CERTAIN` to `Report::CERTAIN`, which
    /// only a proof reaches.
    pub value: i16,
    /// A win for either side, if the search proved one.
    pub proof: Option<Proven>,
    /// The side that won every line that was tried, where that is no proof.
    pub presumed: Option<Colour>,
    /// Zero if the turn is not in the search's tree.
    pub visits: u64,
    /// The network's share for the turn before any search, where a network ranks it.
    pub prior: Option<f32>,
    /// `turn`, and the turns of both sides that the search expects after it.
    #[serde(serialize_with = "each_spelt")]
    pub line: Vec<T>,
}

/// A side that wins by force within so many of its own turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Proven {
    /// The side that wins.
    pub winner: Colour,
    /// The most turns that it needs.
    pub within: u8,
}

pub(crate) fn spelt<S: serde::Serializer>(turn: &impl ToString, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&turn.to_string())
}

fn each_spelt<S: serde::Serializer>(turns: &[impl ToString], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(turns.iter().map(ToString::to_string))
}

/// A value, which is for the side that searched, as dark sees it.
pub(crate) fn for_dark(value: i16, searched: Colour) -> i16 {
    if searched == Colour::Dark { value } else { value.saturating_neg() }
}

impl<T: Copy> Finding<T> {
    /// From what the side that searched found. `None` if the line is empty.
    pub(crate) fn new(candidate: Candidate<T>, searched: Colour) -> Option<Self> {
        let Candidate { line, value, proof, is_presumed, visits, prior } = candidate;
        let value = if proof.is_some() { value } else { value.clamp(-UNPROVEN, UNPROVEN) };
        let presumed = is_presumed.then_some(if value > 0 { searched } else { searched.other() });
        let proof = proof.map(|proof| match proof {
            Proof::Win(within) => Proven { winner: searched, within },
            Proof::Loss(within) => Proven { winner: searched.other(), within },
        });
        let value = for_dark(value, searched);
        Some(Finding { turn: *line.first()?, value, proof, presumed, visits, prior, line })
    }
}
