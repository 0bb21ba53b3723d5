//! Hex in SGF.

use super::Record;
use super::sgf::{Notation, letter};
use crate::hex::Position;

/// The form of the SGF standard, which HexGui reads.
impl Notation for Position {
    fn players_swapped(&self) -> bool {
        self.sides_swapped()
    }

    fn sgf_game(&self) -> String {
        format!("GM[11]SZ[{}]", self.size())
    }

    fn sgf_nodes(record: &Record<Self>) -> String {
        record.turns().map(|(colour, turn)| format!(";{}[{turn}]", letter(colour))).collect()
    }
}
