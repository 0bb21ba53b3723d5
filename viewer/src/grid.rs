//! A game as a drawing needs it: a square of cells, whichever the game.

use sixfold_referee::event::Setting;
use sixfold_rules::Colour;
use sixfold_rules::record::Notation;

/// How the rows of a board lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each row lies straight under the one above.
    Square,
    /// Each row starts half a cell to the right of the one above.
    Rhombus,
}

/// A game that can be drawn. Cells are numbered row by row, from `a1`.
pub trait Grid: Notation {
    /// How its rows lie.
    const SHAPE: Shape;

    /// The game and its board.
    fn setting(&self) -> Setting;

    /// Rows, and columns, on the board.
    fn size(&self) -> usize;

    /// The stone in every cell.
    fn cells(&self) -> Vec<Option<Colour>>;

    /// The cells on which the last turn laid a stone.
    fn last_cells(&self) -> Vec<usize>;

    /// The stones that won the game, if it is won.
    fn winning_cells(&self) -> Vec<usize>;
}
