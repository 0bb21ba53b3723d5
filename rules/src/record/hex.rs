//! Hex in SGF.

use super::sgf::{Notation, letter};
use super::{AnyRecord, Record};
use crate::hex::{Position, Size};

/// The form of the SGF standard, which HexGui reads.
impl Notation for Position {
    fn from_any(record: AnyRecord) -> Option<Record<Self>> {
        if let AnyRecord::Hex(record) = record { Some(record) } else { None }
    }

    fn hex_size(&self) -> Option<Size> {
        Some(self.size())
    }

    fn sgf_game(&self) -> String {
        format!("GM[11]SZ[{}]", self.size())
    }

    fn sgf_nodes(record: &Record<Self>) -> String {
        record.turns().map(|(colour, turn)| format!(";{}[{turn}]", letter(colour))).collect()
    }
}
