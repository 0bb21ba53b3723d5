//! A game as a drawing needs it: a square of cells, whichever the game.

use serde::Serialize;
use sixfold_rules::Colour;
use sixfold_rules::record::Notation;

/// How the rows of a board lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Each row lies straight under the one above.
    Square,
    /// Each row starts half a cell to the right of the one above.
    Rhombus,
}

/// All that the page knows of a game; `page/game.js` has the same shape.
#[derive(Serialize)]
pub struct Description {
    pub(crate) name: &'static str,
    /// Its name in a sentence.
    pub title: &'static str,
    /// How its rows lie.
    pub shape: Shape,
    /// The usual size of its board.
    pub(crate) size: usize,
    /// The least size and the greatest, if there is a choice. A move list is read as such a game
    /// once its size is given.
    pub sizes: Option<[usize; 2]>,
    /// In each turn but the first, which has one.
    pub(crate) stones_a_turn: usize,
    /// It may be played with the swap rule.
    pub(crate) swaps: bool,
    /// [`Study::scan`](crate::Study::scan) has something to draw.
    pub(crate) scans: bool,
    /// What dark and light must do, if that differs.
    pub(crate) goals: Option<[&'static str; 2]>,
    /// A paragraph each.
    pub(crate) rules: &'static [&'static str],
}

/// A game that can be drawn. Cells are numbered row by row, from `a1`.
pub trait Grid: Notation {
    /// What is the same in all its positions.
    const DESCRIPTION: Description;

    /// Rows, and columns, on the board.
    fn size(&self) -> usize;

    /// The stone in every cell.
    fn cells(&self) -> Vec<Option<Colour>>;

    /// The cells on which the last turn laid a stone.
    fn last_cells(&self) -> Vec<usize>;

    /// The stones that won the game, if it is won.
    fn winning_cells(&self) -> Vec<usize>;
}
