//! What the network learns from.

use serde::{Deserialize, Serialize};
use sixfold_hdl::hex::network::shape::VALUE_SHIFT;

use crate::hex::network::Verdict;

/// A key counts eighths of an octave.
pub(super) const KEYS_PER_NAT: f32 = 8.0 / std::f32::consts::LN_2;
/// The value's weights and inputs count in such parts of one.
pub(super) const VALUE_ONE: f32 = (1 << VALUE_SHIFT) as f32;

/// Among a cell's planes: that it is empty, and that it is joined to the top or the left edge.
const EMPTY: u8 = 0b100;
const NEAR_EDGES: u8 = 0b10_1000;

/// A position, and what a search or a record made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lesson {
    /// Each cell's, as the side to move sees them.
    pub planes: Box<[u8]>,
    /// Indices into those, with shares that sum to one.
    pub choices: Box<[(u16, f32)]>,
    /// That the side to move wins.
    pub chance: f32,
}

impl Lesson {
    pub fn size(&self) -> usize {
        self.planes.len().isqrt()
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.planes[cell] & EMPTY != 0
    }

    /// The same lesson turned by half a turn, which exchanges each side's edges.
    pub fn rotated(&self) -> Lesson {
        let exchanged = |&planes: &u8| {
            let differ = (planes ^ planes >> 1) & NEAR_EDGES;
            planes ^ differ ^ differ << 1
        };
        let last = self.planes.len() as u16 - 1;
        Lesson {
            planes: self.planes.iter().rev().map(exchanged).collect(),
            choices: self.choices.iter().map(|&(cell, share)| (last - cell, share)).collect(),
            chance: self.chance,
        }
    }
}

/// In nats, for the side to move.
pub(super) fn log_odds(verdict: &Verdict) -> f32 {
    verdict.odds as f32 / (VALUE_ONE * VALUE_ONE)
}
