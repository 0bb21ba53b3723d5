//! Move lists: a game a line.

use super::Record;
use crate::Game;

impl<G: Game> Record<G> {
    /// The turns on one line, as in `j10 i9k9 k10l10`.
    pub fn to_moves(&self) -> String {
        self.turns().map(|(_, turn)| turn.to_string()).collect::<Vec<_>>().join(" ")
    }
}
