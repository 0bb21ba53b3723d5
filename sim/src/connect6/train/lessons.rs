//! What the network learns from, and how that is stored.

use serde::{Deserialize, Serialize};

use crate::connect6::cell::{Cell, Side};
use crate::connect6::stones::Stones;
use crate::stored::{self, LessonsError};

const HEADING: &[u8] = b"sixfold lessons\n";

/// A quiet position, and what a search made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lesson {
    /// The cells of the side to move, and the other side's.
    pub stones: [Box<[u16]>; 2],
    /// The side to move has laid its turn's first stone.
    pub second: bool,
    /// The stones that the search went on with, each with its visits. It has none if they all lose.
    pub choices: Box<[(u16, u16)]>,
    /// Only the root of a search has one. Other nodes were visited because they looked good, so
    /// their values would teach the network its own mistakes.
    pub verdict: Option<Verdict>,
}

/// How the game stands for a side that is about to start its turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Verdict {
    pub tension: u8,
    pub chance: f32,
}

impl Lesson {
    pub fn board(&self) -> Stones {
        let mut board = Stones::default();
        for (cells, side) in self.stones.iter().zip([Side::Us, Side::Them]) {
            cells.iter().for_each(|&cell| board.set(Cell(cell), Some(side)));
        }
        board
    }
}

/// The positions of many games, each labelled by the search that met it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lessons(pub(super) Vec<Lesson>);

impl Lessons {
    /// How many positions there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The stored form, which ends in a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::to_bytes(HEADING, &self.0)
    }

    /// Reads what [`Lessons::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Lessons, LessonsError> {
        stored::from_bytes(HEADING, bytes).map(Lessons)
    }
}
