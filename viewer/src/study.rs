//! What the twin of each game says about a position.

use serde::Serialize;
use sixfold_rules::{Colour, Proof};

use crate::Grid;

/// A game whose positions the twin can search.
pub trait Study: Grid {
    /// A budget that takes about a tenth of a second.
    const QUICK_BUDGET: u32;

    /// `None` if the game is over.
    fn search(&self, budget: u32) -> Option<Finding<Self::Turn>>;
}

/// The result of one search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Finding<T> {
    /// The turn that the twin would play.
    #[serde(serialize_with = "spelt")]
    pub turn: T,
    /// For dark, whoever is to move: from `-Report::CERTAIN` to `Report::CERTAIN`.
    pub value: i16,
    /// A win for either side, if the search proved one.
    pub proof: Option<Proven>,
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
    pub(crate) fn new(
        line: Vec<T>,
        value: i16,
        proof: Option<Proof>,
        searched: Colour,
    ) -> Option<Self> {
        let proof = proof.map(|proof| match proof {
            Proof::Win(within) => Proven { winner: searched, within },
            Proof::Loss(within) => Proven { winner: searched.other(), within },
        });
        Some(Finding { turn: *line.first()?, value: for_dark(value, searched), proof, line })
    }
}
